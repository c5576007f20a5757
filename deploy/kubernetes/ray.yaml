apiVersion: v1
kind: ConfigMap
metadata:
  name: loremaster
data:
  LOREMASTER_NATS_URL: nats://nats:4222
  LOREMASTER_WORKSPACE: /data/workspace
  # For TLS, with a tls:// URL:
  # LOREMASTER_NATS_CA: /etc/nats-tls/ca.crt
---
# The workspace is SQLite: use a storage class with block or local volumes, never NFS.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: loremaster-head
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 20Gi}
---
# No autoscaler: the actors ask for no CPUs, so it would never add a worker.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: loremaster
spec:
  rayVersion: 2.61.0
  headGroupSpec:
    rayStartParams:
      dashboard-host: 0.0.0.0
      metrics-export-port: "8080"
      object-store-memory: "268435456"
    template:
      spec:
        automountServiceAccountToken: false
        securityContext:
          runAsNonRoot: true
          fsGroup: 1000
          fsGroupChangePolicy: OnRootMismatch
          seccompProfile: {type: RuntimeDefault}
        containers:
          - name: head
            image: loremaster
            # Named here too, for the init container that KubeRay derives from a worker's `env`.
            env: &ray-token
              - name: RAY_AUTH_TOKEN
                valueFrom:
                  secretKeyRef: {name: loremaster, key: RAY_AUTH_TOKEN}
            envFrom: &settings
              - configMapRef: {name: loremaster}
              - secretRef: {name: loremaster}
            ports:
              - {name: gcs-server, containerPort: 6379}
              - {name: dashboard, containerPort: 8265}
              - {name: metrics, containerPort: 8080}
            resources:
              requests: {cpu: "2", memory: 4Gi}
              limits: {cpu: "2", memory: 4Gi}
            securityContext: &unprivileged
              allowPrivilegeEscalation: false
              capabilities: {drop: [ALL]}
            volumeMounts:
              - {name: data, mountPath: /data}
              - {name: nats-ca, mountPath: /etc/nats-tls}
        volumes:
          - name: data
            persistentVolumeClaim: {claimName: loremaster-head}
          - &nats-ca
            name: nats-ca
            secret:
              secretName: nats-tls
              optional: true
              items: [{key: ca.crt, path: ca.crt}]
  workerGroupSpecs:
    - groupName: workers
      replicas: 2 # up.yaml waits for this many.
      minReplicas: 0
      maxReplicas: 100
      rayStartParams:
        metrics-export-port: "8080"
        object-store-memory: "268435456"
      template:
        spec:
          automountServiceAccountToken: false
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: worker
              image: loremaster
              env: *ray-token
              envFrom: *settings
              ports:
                - {name: metrics, containerPort: 8080}
              resources:
                requests: {cpu: "2", memory: 4Gi}
                limits: {cpu: "2", memory: 4Gi}
              securityContext: *unprivileged
              volumeMounts:
                - {name: nats-ca, mountPath: /etc/nats-tls}
          volumes: [*nats-ca]
