# For a Prometheus that is on the compose file's `baton_public` network. In Kubernetes, discover the pods instead.
rule_files: [alerts.yaml]

scrape_configs:
  - job_name: baton
    scrape_interval: 15s
    static_configs:
      - targets: [webhook-gateway:9080, worker:9081, scheduler:9082]
