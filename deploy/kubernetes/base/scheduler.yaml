apiVersion: apps/v1
kind: Deployment
metadata:
  name: scheduler
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: scheduler }
  template:
    metadata:
      labels: { app.kubernetes.io/name: scheduler, app.kubernetes.io/part-of: baton }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9082" }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: scheduler }
      containers:
        - name: scheduler
          image: baton
          command: [scheduler]
          ports:
            - { name: http, containerPort: 8082 }
            - { name: ops, containerPort: 9082 }
          envFrom:
            - configMapRef: { name: servers }
            - configMapRef: { name: backend }
            - configMapRef: { name: api }
          env:
            - { name: OPS_ADDR, value: ":9082" }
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
          # Requests keep coming until every proxy has heard that the pod is going.
          lifecycle:
            preStop: { sleep: { seconds: 5 } }
          resources:
            requests: { cpu: 100m, memory: 64Mi }
            limits: { cpu: "2", memory: 512Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: scheduler
spec:
  selector: { app.kubernetes.io/name: scheduler }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: scheduler
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: scheduler }
