# The two public ports, on one host. An overlay names the host.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: baton
spec:
  tls:
    - hosts: [baton.example.com]
      secretName: baton-tls
  rules:
    - host: baton.example.com
      http:
        paths:
          - path: /line
            pathType: Prefix
            backend: { service: { name: webhook-gateway, port: { name: http } } }
          - path: /chatwoot
            pathType: Prefix
            backend: { service: { name: webhook-gateway, port: { name: http } } }
          - path: /
            pathType: Prefix
            backend: { service: { name: scheduler, port: { name: http } } }
