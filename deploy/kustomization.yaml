# kubectl apply -k deploy, once the Secrets exist. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: loremaster

resources:
  - kubernetes/nats.yaml
  - kubernetes/ray.yaml
  - kubernetes/up.yaml
  # With the Prometheus Operator:
  # - kubernetes/podmonitor.yaml

images:
  - name: loremaster
    newName: registry.example.com/loremaster # Where you pushed the image.
    newTag: 0.1.0

configMapGenerator:
  - name: nats
    files: [nats/nats.conf, nats/nats-tls.conf]
