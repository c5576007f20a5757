"""Hosts a fleet for the length of a command, and follows its jobs."""

import asyncio
import signal
import time
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from types import FrameType
from typing import Protocol

from ..actors.client import Client
from ..actors.workspace import Workspace, WorkspaceBusy
from ..contracts.events import Failure, JobFinished, ZoneCompleted, ZoneFailed
from ..contracts.jobs import AnyJob
from .progress import Display
from .terminal import complain


class Receiver(Protocol):
    def add(self, event: ZoneCompleted, data: bytes) -> None: ...

    def fail(self, zone: str | None, failure: Failure) -> None: ...


def run(
    jobs: Sequence[AnyJob], workspace: Workspace, receiver: Receiver, *, on_ray: bool = False
) -> None:
    """Waits for any other command that has the workspace."""
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) is signal.SIG_DFL:
            signal.signal(stop, _as_interrupt)
    told = False
    while True:
        try:
            workspace.lock().close()  # Cheaper than starting Ray to find out.
            _host(jobs, workspace, receiver, on_ray=on_ray)
            return
        except WorkspaceBusy as busy:
            if not told:
                complain(f"{busy} Waiting for it; --workspace names another.")
            told = True
            time.sleep(0.3)


def _as_interrupt(number: int, frame: FrameType | None) -> None:
    """Stops as for Ctrl-C, even in a background job, where Ctrl-C itself is ignored."""
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


def _host(
    jobs: Sequence[AnyJob], workspace: Workspace, receiver: Receiver, *, on_ray: bool
) -> None:
    with Display() as display:
        if on_ray:
            from ..actors.on_ray import local_fleet

            display.waiting("Starting Ray, NATS and 13 actors")
            with local_fleet(workspace) as fleet:
                asyncio.run(_follow(fleet.client(), jobs, display, receiver))
        else:
            from ..actors.in_process import in_process

            asyncio.run(_follow(in_process(workspace), jobs, display, receiver))


async def _follow(
    fleet: AbstractAsyncContextManager[Client],
    jobs: Sequence[AnyJob],
    display: Display,
    receiver: Receiver,
) -> None:
    async with fleet as client:
        for job in jobs:
            if job.sources:
                display.waiting("Opening the sources (that takes longest the first time)")
            async for event in client.run(job):
                display.show(event)
                if isinstance(event, ZoneCompleted):
                    receiver.add(event, await client.package(event))
                elif isinstance(event, ZoneFailed):
                    receiver.fail(event.zone, event.failure)
                elif isinstance(event, JobFinished) and event.failure:
                    receiver.fail(None, event.failure)
