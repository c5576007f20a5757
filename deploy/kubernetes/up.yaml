# Runs `loremaster up` on the head, as a Ray job, with the head's environment.
apiVersion: batch/v1
kind: Job
metadata:
  name: loremaster-up
spec:
  backoffLimit: 6
  activeDeadlineSeconds: 3600
  # Once it is gone, the next `kubectl apply` runs it again.
  ttlSecondsAfterFinished: 600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: up
          image: loremaster
          command: [sh, -c]
          args:
            - |
              until wget -q -T 5 -t 1 -O /dev/null "$DASHBOARD/api/gcs_healthz"; do
                echo "Waiting for the Ray head."
                sleep 5
              done
              exec ray job submit --address="$DASHBOARD" -- loremaster-up "$WORKERS" --replicas="$REPLICAS"
          env:
            - {name: DASHBOARD, value: "http://loremaster-head-svc:8265"}
            - {name: WORKERS, value: "2"}
            - {name: REPLICAS, value: "2"}
            - name: RAY_AUTH_TOKEN
              valueFrom:
                secretKeyRef: {name: loremaster, key: RAY_AUTH_TOKEN}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
