apiVersion: v1
kind: Service
metadata:
  name: nats
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: nats}
  ports:
    - {name: client, port: 4222}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
spec:
  serviceName: nats
  # The configuration has no routes: a second replica would be a separate server.
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: nats}
  template:
    metadata:
      labels: {app.kubernetes.io/name: nats}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: nats
          image: nats:2.12-alpine
          command: [sh, -c]
          # With an empty token, NATS would let everyone in.
          args:
            - ': "${LOREMASTER_NATS_TOKEN:?is empty}"; exec nats-server --config "$NATS_CONFIG"'
          env:
            - {name: NATS_CONFIG, value: /etc/nats/nats.conf} # Or nats-tls.conf.
            - name: LOREMASTER_NATS_TOKEN
              valueFrom:
                secretKeyRef: {name: loremaster, key: LOREMASTER_NATS_TOKEN}
            - {name: NATS_STORE_DIR, value: /data}
            - {name: NATS_TLS_CERT, value: /etc/nats-tls/tls.crt}
            - {name: NATS_TLS_KEY, value: /etc/nats-tls/tls.key}
          ports:
            - {name: client, containerPort: 4222}
          readinessProbe:
            exec:
              command: [wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/nats}
            - {name: tls, mountPath: /etc/nats-tls}
            - {name: data, mountPath: /data}
      volumes:
        - name: config
          configMap: {name: nats}
        - name: tls
          secret: {secretName: nats-tls, optional: true}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
