"""Runs a private Ray on loopback, and leaves none of its processes behind."""

import contextlib
import logging
import os
import secrets
import signal
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path

import psutil

from ..contracts.errors import FleetError

_MARK = "LOREMASTER_RAY"
"""Every process of this Ray inherits it, which finds them even after their parents are gone."""
_OBJECT_STORE_BYTES = 200 << 20
_SETTINGS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Binds every port to loopback.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # Or, under `uv run`, Ray uploads the working folder.
    "RAY_AUTH_MODE": "token",
    "RAY_worker_maximum_startup_concurrency": "13",  # The actors all start at once.
    "RAY_ACCEL_ENV_VAR_OVERRIDE_ON_ZERO": "0",
}


@contextlib.contextmanager
def local_ray(folder: Path) -> Iterator[None]:
    """For the main thread: Ray ties its processes to the life of the thread that starts it."""
    mark = uuid.uuid4().hex
    # Without this file in HOME, a Ray head asks cloud metadata addresses where it is running,
    # even with usage statistics off.
    (folder / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    with _environment({**_SETTINGS, "RAY_AUTH_TOKEN": secrets.token_hex(24)}):
        import ray

        try:
            with _environment({"HOME": str(folder), _MARK: mark}):
                _start(folder)
            yield
        finally:
            ours = _processes(mark)
            try:
                ray.shutdown()
            finally:
                _kill(ours | _processes(mark))


def _start(folder: Path) -> None:
    import ray

    on_terminate = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(
            address="local",
            num_cpus=1,
            num_gpus=0,
            include_dashboard=False,
            object_store_memory=_OBJECT_STORE_BYTES,
            logging_level=logging.ERROR,
            log_to_driver=False,
            _node_ip_address="127.0.0.1",
            _temp_dir=str(folder),
        )
    except Exception as error:
        raise FleetError(f"Ray did not start: {' '.join(str(error).split())[:300]}") from error
    # Ray's own handler prints a stack dump, and would take the place of the caller's.
    if callable(on_terminate):
        signal.signal(signal.SIGTERM, on_terminate)


@contextlib.contextmanager
def _environment(values: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in values}
    os.environ.update(values)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value


def _processes(mark: str) -> set[psutil.Process]:
    """Workers overwrite their environment when they rename themselves, so children count too."""
    ours: set[psutil.Process] = set()
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.pid != os.getpid() and process.environ().get(_MARK) == mark:
                ours.update([process, *process.children(recursive=True)])
    return ours


def _kill(processes: set[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(processes, timeout=3)
