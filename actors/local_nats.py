"""Runs a private nats-server on loopback."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..contracts.errors import FleetError
from .nats_bus import NatsAddress

BINARY_VARIABLE = "LOREMASTER_NATS_SERVER"
_START_TIMEOUT = 30

# Runs the server, and ends it when standard input closes: that is, when we do, even by SIGKILL.
_TETHER = (
    'exec 3<&0; "$@" </dev/null 3<&- & server=$!; (read -r _ <&3; kill $server) & wait $server'
)


@dataclass(frozen=True)
class LocalNats:
    address: NatsAddress
    process: subprocess.Popen[bytes]


def find_binary() -> str:
    if named := os.environ.get(BINARY_VARIABLE):
        found = shutil.which(named)
    else:
        folders = [os.environ.get("PATH", ""), str(Path(sys.executable).parent), "/usr/sbin"]
        found = shutil.which("nats-server", path=os.pathsep.join(folders))
    if not found:
        raise FleetError(
            f"nats-server was not found{f' at {named}' if named else ''}. Install it (apt install "
            f"nats-server, brew install nats-server), set {BINARY_VARIABLE}, or leave out --ray."
        )
    return found


@contextmanager
def local_nats(folder: Path) -> Iterator[LocalNats]:
    """`folder` must be private: the server's token is written there."""
    token = secrets.token_hex(24)
    settings = {
        "listen": "127.0.0.1:-1",
        "ports_file_dir": str(folder),
        "jetstream": {"store_dir": str(folder)},
        "authorization": {"token": token},
    }
    config, log = folder / "nats.conf", folder / "nats.log"
    config.write_text(json.dumps(settings, ensure_ascii=False), encoding="utf-8")
    command = ["/bin/sh", "-c", _TETHER, "sh", find_binary(), "-c", str(config)]
    with (
        log.open("wb") as output,
        # Its own session, so that Ctrl-C reaches us first and we stop things in order.
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=output, stderr=output, start_new_session=True
        ) as process,
    ):
        yield LocalNats(NatsAddress(_url(folder, process, log), token), process)


def _url(folder: Path, process: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + _START_TIMEOUT
    while process.poll() is None and time.monotonic() < deadline:
        for ports in folder.glob("*.ports"):
            if text := ports.read_text():
                return json.loads(text)["nats"][0]
        time.sleep(0.02)
    said = log.read_text(errors="replace").strip().rpartition("\n")[2]
    raise FleetError(f"nats-server did not start: {said or 'it printed nothing'}")
