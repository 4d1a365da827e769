apiVersion: apps/v1
kind: Deployment
metadata:
  name: webhook-gateway
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: webhook-gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/name: webhook-gateway, app.kubernetes.io/part-of: baton }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9080" }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: webhook-gateway }
      containers:
        - name: webhook-gateway
          image: baton
          command: [webhook-gateway]
          ports:
            - { name: http, containerPort: 8080 }
            - { name: ops, containerPort: 9080 }
          envFrom:
            - configMapRef: { name: servers }
          env:
            - { name: OPS_ADDR, value: ":9080" }
            - name: REDIS_URL
              valueFrom: { secretKeyRef: { name: baton, key: REDIS_URL } }
            - name: NATS_URL
              valueFrom: { secretKeyRef: { name: baton, key: NATS_URL } }
          # Requests keep coming until every proxy has heard that the pod is going.
          lifecycle:
            preStop: { sleep: { seconds: 5 } }
          resources:
            requests: { cpu: 250m, memory: 64Mi }
            # Room for all the connections that it keeps, each with a full buffer.
            limits: { cpu: "1", memory: 768Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: webhook-gateway
spec:
  selector: { app.kubernetes.io/name: webhook-gateway }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: webhook-gateway
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: webhook-gateway }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: webhook-gateway
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: webhook-gateway }
  minReplicas: 2
  maxReplicas: 8
  metrics:
    # Half of the one core that a gateway can use.
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: 500m }
