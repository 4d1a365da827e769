# docs/operations.md says what to do for each.
groups:
  - name: baton-processes
    rules:
      - alert: BatonMissing
        expr: >-
          absent(baton_build_info{binary="webhook-gateway"}) or absent(baton_build_info{binary="worker"})
          or absent(baton_build_info{binary="scheduler"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No {{ $labels.binary }} is running.

      - alert: BatonNotReady
        expr: baton_ready == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach a server that it needs."

      - alert: BatonGaugesStale
        expr: max(baton_census_ok) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: No scheduler can read the queue's and the database's gauges.

  - name: baton-line
    rules:
      - alert: BatonEventsRefused
        expr: sum(increase(baton_gateway_requests_total{answer="not_stored"}[5m])) > 0
        labels: { severity: critical }
        annotations:
          summary: The gateway has answered 503 to events that it could not store.

      - alert: BatonQueueLagging
        expr: max(baton_queue_oldest_seconds) > 60
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: An event has waited {{ $value | humanizeDuration }} for a worker.

      - alert: BatonQueueFilling
        expr: max(baton_queue_bytes / baton_queue_max_bytes) > 0.5
        labels: { severity: critical }
        annotations:
          summary: The queue is {{ $value | humanizePercentage }} full.

      - alert: BatonPartitionsUnowned
        expr: min(baton_partitions_unowned) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value }} of the queue's partitions have no worker."

      - alert: BatonDeliveriesFailing
        expr: max(baton_deliveries_failing_seconds) > 900
        labels: { severity: warning }
        annotations:
          summary: A delivery has been failing for {{ $value | humanizeDuration }}.

      - alert: BatonDeadLetters
        # The count stops at 100,000, and from there it cannot tell.
        expr: max(baton_deliveries_dead) > clamp_max(min(min_over_time(baton_deliveries_dead[1h])), 99999)
        labels: { severity: warning }
        annotations:
          summary: Deliveries have become dead letters in the last hour. There are {{ $value }} in all.

      - alert: BatonAccountFaults
        expr: max(baton_account_faults) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: LINE accounts have {{ $value }} faults that only their owners can fix.

  - name: baton-automations
    rules:
      - alert: BatonTickLate
        expr: max(baton_tick_lag_seconds) > 180
        labels: { severity: critical }
        annotations:
          summary: An automation was due {{ $value | humanizeDuration }} ago, and has not fired.

      - alert: BatonJobsLagging
        expr: max(baton_job_lag_seconds) > 600
        labels: { severity: warning }
        annotations:
          summary: A job has waited {{ $value | humanizeDuration }} for a worker.

      - alert: BatonRunsFailing
        expr: >-
          sum(increase(baton_runs_ended_total{status="failed"}[30m])) >= 5
          and sum(increase(baton_runs_ended_total{status="failed"}[30m])) / sum(increase(baton_runs_ended_total[30m])) > 0.25
        labels: { severity: warning }
        annotations:
          summary: Over a quarter of the last half hour's runs have failed.

      - alert: BatonApiErrors
        expr: sum(rate(baton_api_requests_total{status=~"500|503"}[5m])) / sum(rate(baton_api_requests_total[5m])) > 0.02
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the API's requests are failing."
