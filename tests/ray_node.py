"""A further Ray node on this machine, started as Ray's own `cluster_utils` starts one.

`ray start --address` needs the setting that binds Ray to loopback turned off, and it stays on here.
"""

import signal
import sys

from ray._private.node import Node
from ray._private.parameter import RayParams

signal.signal(signal.SIGTERM, lambda *_: sys.exit())
settings = RayParams(
    gcs_address=sys.argv[1], node_ip_address="127.0.0.1", num_cpus=0, num_gpus=0,
    object_store_memory=100 << 20, dashboard_agent_listen_port=0, min_worker_port=0,
    max_worker_port=0,
)  # fmt: skip
node = Node(settings, head=False)
print("Ray runtime started", flush=True)
signal.pause()
