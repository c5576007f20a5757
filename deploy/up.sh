#!/bin/sh
# Runs `loremaster up` once WORKERS Ray workers have joined. Run it on the head.
# Ray never moves a live actor, so a fleet that is started too early stays on the head.
set -eu
case "${1:-}" in
    '' | *[!0-9]*) echo "Usage: $0 WORKERS [flags of loremaster up]" >&2; exit 2 ;;
esac
: "${LOREMASTER_NATS_URL:?is not set on the head}"

python - "$1" "${WAIT_SECONDS:-600}" <<'PYTHON'
import sys
import time

import ray

wanted, deadline = int(sys.argv[1]), time.monotonic() + float(sys.argv[2])
ray.init(address="auto", logging_level="ERROR", log_to_driver=False)
while (joined := sum(node["Alive"] for node in ray.nodes()) - 1) < wanted:
    if time.monotonic() >= deadline:
        sys.exit(f"Only {joined} of {wanted} Ray workers joined. See their logs, or ask for fewer.")
    time.sleep(1)
PYTHON

shift
exec loremaster up --ray auto --nats "$LOREMASTER_NATS_URL" "$@"
