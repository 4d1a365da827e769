# Nothing in the namespace sends or receives anything that is not allowed below.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: baton
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/part-of: baton }
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: http }]
    - ports: [{ port: ops }]
      from:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: monitoring }
  egress:
    # DNS, then Redis and NATS.
    - ports: [{ port: 53, protocol: UDP }, { port: 53 }]
    - ports: [{ port: 6379, endPort: 6380 }, { port: 4222 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: backend
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/name, operator: In, values: [worker, scheduler] }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 5432 }]
    # LINE, bots, Chatwoot and models. One on a private address needs a policy of its own, and OUTBOUND_ALLOW.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: "2000::/3" }
