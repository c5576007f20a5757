global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # Each Ray node exports the metrics of the actors on it.
  - job_name: ray
    # With token authentication on, Ray's metrics port asks for the token too.
    authorization:
      credentials_file: /run/secrets/ray-token
    # Under Compose, a service's name resolves to all of its containers.
    dns_sd_configs:
      - names: [head, worker]
        type: A
        port: 8080
    # On the head of ray_cluster.yaml, use Ray's own list of nodes instead:
    # file_sd_configs:
    #   - files: [/tmp/ray/prom_metrics_service_discovery.json]
