# For Redis, PostgreSQL and a NATS cluster that you already run. The Secret `baton` holds their URLs.
# Put in your own domain, three times, and your own images.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: baton

resources:
  - ../base

# components:
#   - ../work

images:
  - { name: baton, newName: registry.example.com/baton, newTag: 0.1.0 }
  - { name: baton-work, newName: registry.example.com/baton, newTag: 0.1.0-work }

configMapGenerator:
  - name: servers
    behavior: merge
    literals:
      - NATS_REPLICAS=3
  - name: backend
    behavior: merge
    literals:
      - LLM_BASE_URL=
      - LLM_MODEL=
  - name: api
    behavior: merge
    literals:
      - PUBLIC_URL=https://baton.example.com

patches:
  - target: { kind: Ingress }
    patch: |
      - { op: replace, path: /spec/rules/0/host, value: baton.example.com }
      - { op: replace, path: /spec/tls/0/hosts/0, value: baton.example.com }
