# A sandbox is a user namespace with its own mounts and /proc, which the default profiles forbid.
# The worker is still not root, has no capability, and cannot write to its image.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  template:
    spec:
      # Kubernetes unmasks /proc only for a pod in a user namespace.
      hostUsers: false
      # The pod's own first process then reaps what a killed sandbox leaves behind.
      shareProcessNamespace: true
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: Unconfined }
        appArmorProfile: { type: Unconfined }
      containers:
        - name: worker
          image: baton-work
          securityContext:
            procMount: Unmasked
          # Commands count toward these: WORK_SANDBOXES of them, 3, with 2 GiB each by default.
          resources:
            requests: { memory: 1Gi }
            limits: { cpu: "4", memory: 7Gi }
          volumeMounts:
            - { name: work, mountPath: /var/lib/baton/work }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: work, persistentVolumeClaim: { claimName: work } }
        - { name: tmp, emptyDir: { sizeLimit: 64Mi } }
