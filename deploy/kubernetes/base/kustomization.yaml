# Baton's three Deployments. An overlay says where the servers are; the Secret `baton` is never in a manifest.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: baton

resources:
  - namespace.yaml
  - webhook-gateway.yaml
  - worker.yaml
  - scheduler.yaml
  - ingress.yaml
  - network.yaml

patches:
  - path: pod.yaml
    target: { kind: Deployment }

# A change to one of these restarts the pods that read it. An overlay adds to them with `behavior: merge`.
configMapGenerator:
  # For all three binaries.
  - name: servers
    literals:
      - REDIS_NAMESPACE=LINE_MANAGEMENT
  # For the worker and the scheduler.
  - name: backend
    literals:
      - TZ=UTC
  # For the scheduler.
  - name: api
    literals:
      # Narrow this to your ingress controller's addresses.
      - TRUSTED_PROXIES=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
