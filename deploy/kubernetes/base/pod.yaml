# What the three Deployments have in common. Each has one container, with a port named `ops`.
- op: add
  path: /spec/strategy
  value:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
- op: add
  path: /spec/template/spec/automountServiceAccountToken
  value: false
- op: add
  path: /spec/template/spec/enableServiceLinks
  value: false
# Five seconds to leave the Service, and twenty to drain.
- op: add
  path: /spec/template/spec/terminationGracePeriodSeconds
  value: 30
- op: add
  path: /spec/template/spec/securityContext
  value:
    runAsNonRoot: true
    runAsUser: 65532
    runAsGroup: 65532
    seccompProfile: { type: RuntimeDefault }
- op: add
  path: /spec/template/spec/containers/0/securityContext
  value:
    readOnlyRootFilesystem: true
    allowPrivilegeEscalation: false
    capabilities: { drop: [ALL] }
# The certificates of private CAs, if there are any.
- op: add
  path: /spec/template/spec/volumes
  value: [{ name: ca, configMap: { name: baton-ca, optional: true } }]
- op: add
  path: /spec/template/spec/containers/0/volumeMounts
  value: [{ name: ca, mountPath: /etc/baton/ca, readOnly: true }]
- op: add
  path: /spec/template/spec/containers/0/livenessProbe
  value:
    httpGet: { path: /healthz, port: ops }
    periodSeconds: 10
    timeoutSeconds: 3
- op: add
  path: /spec/template/spec/containers/0/readinessProbe
  value:
    httpGet: { path: /readyz, port: ops }
    periodSeconds: 2
    timeoutSeconds: 2
