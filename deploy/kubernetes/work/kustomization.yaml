# Turns Work on. Its sandbox needs more than the restricted Pod Security level allows: see worker.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - volume.yaml

patches:
  - path: worker.yaml
  - path: scheduler.yaml
  # No level but this one admits an unconfined pod. The namespace still warns of whatever is not restricted.
  - target: { kind: Namespace }
    patch: |
      - { op: replace, path: /metadata/labels/pod-security.kubernetes.io~1enforce, value: privileged }
