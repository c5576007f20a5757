groups:
  - name: loremaster
    rules:
      - alert: LoremasterFleetDown
        expr: absent(ray_loremaster_workers) or max(ray_loremaster_workers) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No coordinator reports, or it hears from no worker.
          description: Run `loremaster doctor`. After a restart of the Ray head, run `loremaster up`.

      - alert: LoremasterNodeDown
        expr: up{job="ray"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The Ray node {{ $labels.instance }} does not answer.
          description: See the node in the Ray dashboard.

      - alert: LoremasterStalled
        expr: >
          sum(ray_loremaster_zones_running) > 0
          unless sum(increase(ray_loremaster_task_seconds_count[15m])) > 0
          unless sum(increase(ray_loremaster_calls_total[15m])) > 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: Zones are running, but no task or model call ends.
          description: Run `loremaster status`, and check the model server and the sources.

      # Ray exports a counter only once it is above 0, so increase() misses the first failure.
      # The second half of the expression finds series that are new.
      - alert: LoremasterZonesFailing
        expr: >
          sum(increase(ray_loremaster_zones_total{outcome="failed"}[15m])) > 0
          or sum(ray_loremaster_zones_total{outcome="failed"}
            unless ray_loremaster_zones_total{outcome="failed"} offset 15m) > 0
        labels: {severity: warning}
        annotations:
          summary: A zone failed in the last 15 minutes.
          description: Its `failed` event gives the reason.

      - alert: LoremasterTokensLost
        expr: >
          sum(rate(ray_loremaster_tokens_total{status="lost"}[30m]))
          / sum(rate(ray_loremaster_tokens_total[30m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: '{{ $value | humanizePercentage }} of the tokens charged bought no answer.'
          description: Model calls time out, or workers die during them.

      - alert: LoremasterRateLimited
        expr: sum(increase(ray_loremaster_rate_limits_total[5m])) > 5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The model provider keeps answering 429.
          description: Lower the concurrency, or raise the limit with the provider.
