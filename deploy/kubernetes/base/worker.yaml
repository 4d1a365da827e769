apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: worker, app.kubernetes.io/part-of: baton }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9081" }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: worker }
      containers:
        - name: worker
          image: baton
          command: [worker]
          ports:
            - { name: ops, containerPort: 9081 }
          envFrom:
            - configMapRef: { name: servers }
            - configMapRef: { name: backend }
          env:
            - { name: OPS_ADDR, value: ":9081" }
            - name: REDIS_URL
              valueFrom: { secretKeyRef: { name: baton, key: REDIS_URL } }
            - name: NATS_URL
              valueFrom: { secretKeyRef: { name: baton, key: NATS_URL } }
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: baton, key: DATABASE_URL } }
            - name: ENCRYPTION_KEY
              valueFrom: { secretKeyRef: { name: baton, key: ENCRYPTION_KEY } }
            - name: LLM_API_KEY
              valueFrom: { secretKeyRef: { name: baton, key: LLM_API_KEY, optional: true } }
          resources:
            requests: { cpu: 250m, memory: 128Mi }
            limits: { cpu: "2", memory: 512Mi }
---
# It takes no requests. This only lets Prometheus find its pods by name.
apiVersion: v1
kind: Service
metadata:
  name: worker
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: worker }
  ports:
    - { name: ops, port: 9081, targetPort: ops }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: worker }
