# Every alert is silent for ten healthy minutes, and fires once its trouble has lasted. Run with `promtool test rules`.
rule_files: [alerts.yaml]

tests:
  - interval: 1m
    input_series:
      - { series: 'baton_build_info{binary="webhook-gateway"}', values: 1x40 }
      - { series: 'baton_build_info{binary="scheduler"}', values: 1x40 }
      - { series: 'baton_build_info{binary="worker"}', values: 1x10 stale }
      - { series: baton_ready, values: 1x10 0x30 }
      - { series: baton_census_ok, values: 1x10 0x30 }
      - { series: 'baton_gateway_requests_total{answer="not_stored"}', values: 7x10 8+1x30 }
      - { series: baton_queue_oldest_seconds, values: 2x10 60+60x30 }
      - { series: baton_queue_bytes, values: 10x10 60x30 }
      - { series: baton_queue_max_bytes, values: 100x40 }
      # A handover leaves a partition without an owner for a moment.
      - { series: baton_partitions_unowned, values: 0x8 4 0 8x30 }
      - { series: baton_deliveries_failing_seconds, values: 30x10 60+60x30 }
      # Old dead letters are no news.
      - { series: baton_deliveries_dead, values: 3x10 4x30 }
      - { series: baton_account_faults, values: 0x10 1x30 }
      # An occurrence may wait for the next tick.
      - { series: baton_tick_lag_seconds, values: 59x10 60+60x30 }
      - { series: baton_job_lag_seconds, values: 5x10 60+60x30 }
      - { series: 'baton_runs_ended_total{status="succeeded"}', values: 0+10x40 }
      - { series: 'baton_runs_ended_total{status="failed"}', values: 0+1x10 20+10x30 }
      - { series: 'baton_api_requests_total{status="200"}', values: 0+100x40 }
      - { series: 'baton_api_requests_total{status="500"}', values: 0x10 10+10x30 }
    promql_expr_test:
      - expr: ALERTS{alertstate="firing"}
        eval_time: 10m
        exp_samples: []
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples: [{ labels: "{}", value: 14 }]
