# A cluster's nodes. Bring PostgreSQL, Redis, an ingress and the image, and name the first two in a secret:
# kubectl create secret generic kabal --from-literal=KABAL_DATABASE=… --from-literal=KABAL_REDIS=…
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kabal
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: kabal }
  template:
    metadata:
      labels: { app: kabal }
    spec:
      # Or Kubernetes would set KABAL_PORT to the service's address.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 15
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: kabal
          image: kabal:1.1.0
          ports: [{ name: http, containerPort: 8765 }]
          envFrom: [{ secretRef: { name: kabal } }]
          env:
            - { name: KABAL_LOG_JSON, value: "1" }
            - { name: KABAL_PROXIES, value: 10.0.0.0/8 } # The ingress's addresses.
          resources:
            requests: { cpu: "1", memory: 512Mi }
            limits: { memory: 1Gi }
          startupProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 1, failureThreshold: 60 }
          livenessProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 5, timeoutSeconds: 3 }
          # Not /readyz: when the database fails it fails on every node, and players must still reach one to be told.
          readinessProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 2, timeoutSeconds: 2 }
          lifecycle:
            # So that the ingress has stopped sending players here before they are told to reconnect.
            preStop: { exec: { command: [sleep, "3"] } }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts: [{ name: tmp, mountPath: /tmp }]
      volumes: [{ name: tmp, emptyDir: {} }]
---
apiVersion: v1
kind: Service
metadata:
  name: kabal
spec:
  selector: { app: kabal }
  ports: [{ name: http, port: 80, targetPort: http }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kabal
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: kabal }
