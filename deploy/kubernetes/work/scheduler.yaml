# The scheduler reads and writes a task's files for the API. It runs no command, and stays restricted.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scheduler
spec:
  template:
    spec:
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
      containers:
        - name: scheduler
          volumeMounts:
            - { name: work, mountPath: /var/lib/baton/work }
      volumes:
        - { name: work, persistentVolumeClaim: { claimName: work } }
