# A Ray cluster on machines that you reach by SSH. See docs/deployment.md. From this folder:
#   mkdir -p dist && git archive --output dist/loremaster.tar HEAD
#   ray up ray_cluster.yaml --disable-usage-stats
#   ray exec ray_cluster.yaml '~/loremaster/src/deploy/up.sh 2 --replicas 2'
cluster_name: loremaster

provider:
  type: local
  # Replace these with your machines' private addresses.
  head_ip: 192.0.2.10
  worker_ips: [192.0.2.11, 192.0.2.12]

auth:
  ssh_user: loremaster
  # The launcher copies this key to the head, which sets up the workers: make one for the cluster.
  ssh_private_key: ~/.ssh/loremaster

# The launcher gives every node this machine's Ray token.
auth_mode: token

# An archive, not the folder, so that no untracked key or workspace is copied to the nodes.
file_mounts:
  ~/loremaster/loremaster.tar: dist/loremaster.tar

setup_commands:
  - test -x ~/loremaster/uv/bin/pip || python3 -m venv ~/loremaster/uv
  - ~/loremaster/uv/bin/pip install --quiet uv==0.13.15
  - rm -rf ~/loremaster/src && mkdir ~/loremaster/src
  - tar -xf ~/loremaster/loremaster.tar -C ~/loremaster/src
  # uv's own Python, because Ray refuses a node whose Python differs from the head's.
  - >-
    UV_PROJECT_ENVIRONMENT=$HOME/loremaster/venv ~/loremaster/uv/bin/uv sync
    --project ~/loremaster/src --frozen --no-dev --no-editable --compile-bytecode
    --managed-python --python 3.11 --reinstall-package loremaster
  # The launcher reads ~/.bashrc before each command.
  - >-
    grep -qs loremaster/venv/bin ~/.bashrc ||
    echo 'export PATH="$HOME/loremaster/venv/bin:$PATH"' >> ~/.bashrc

head_setup_commands:
  - >-
    grep -qs LOREMASTER_WORKSPACE ~/.bashrc ||
    echo 'export LOREMASTER_WORKSPACE="${LOREMASTER_WORKSPACE:-$HOME/loremaster/workspace}"' >> ~/.bashrc

# The launcher writes ~/ray_bootstrap_config.yaml. Without it, a head asks cloud metadata addresses
# where it is running. With statistics off, Ray still posts one report: "off" sends it nowhere.
head_start_ray_commands:
  - test -f ~/ray_bootstrap_config.yaml
  - ': "${LOREMASTER_NATS_URL:?is not set in the login environment of this node}"'
  - ray stop
  - >-
    ulimit -n 65536;
    RAY_USAGE_STATS_ENABLED=0 RAY_USAGE_STATS_REPORT_URL=off
    ray start --head --port=6379 --autoscaling-config=~/ray_bootstrap_config.yaml
    --metrics-export-port=8080 --object-store-memory=268435456

worker_start_ray_commands:
  - ': "${LOREMASTER_NATS_URL:?is not set in the login environment of this node}"'
  - ray stop
  - >-
    ulimit -n 65536;
    ray start --address=$RAY_HEAD_IP:6379
    --metrics-export-port=8080 --object-store-memory=268435456
