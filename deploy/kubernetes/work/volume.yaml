# The workspaces. Every worker and scheduler mounts it, and its file system must support ID-mapped mounts, as NFS does not.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: work
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 50Gi }
