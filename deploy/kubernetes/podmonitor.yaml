# Needs the Prometheus Operator, and whichever labels your Prometheus selects PodMonitors by.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: loremaster
spec:
  selector:
    matchLabels: {ray.io/cluster: loremaster}
  podMetricsEndpoints:
    - port: metrics
      interval: 15s
      authorization:
        credentials: {name: loremaster, key: RAY_AUTH_TOKEN}
      relabelings:
        # The alert rules know the nodes by this name.
        - {action: replace, targetLabel: job, replacement: ray}
