# Baton with one Redis, one NATS and one PostgreSQL of its own, to try it out. deploy/secrets.sh makes the Secret.
# It runs the image `baton:trial`, which you build and load into the cluster.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: baton

resources:
  - ../base
  - redis.yaml
  - nats.yaml
  - postgres.yaml
  - network.yaml

# components:
#   - ../work

images:
  - { name: baton, newTag: trial }
  - { name: baton-work, newTag: trial }

configMapGenerator:
  - name: nats
    files: [nats.conf]
