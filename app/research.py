"""`loremaster research`: builds the job, hosts a fleet for it, and writes what comes back."""

import asyncio
import signal
import time
import uuid
from argparse import Namespace
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from types import FrameType

from ..actors.client import Client
from ..actors.workspace import Workspace, WorkspaceBusy
from ..contracts.errors import UsageError
from ..contracts.events import JobFinished, ZoneCompleted, ZoneFailed
from ..contracts.jobs import ResearchJob
from ..contracts.names import fold
from ..sources.source import SAMPLE, source_file
from . import settings
from .progress import Display
from .results import Results
from .terminal import complain


def run(flags: Namespace) -> int:
    config = settings.load(flags)
    job, workspace = _job(config, flags), Workspace(Path(config.workspace))
    results = Results(job, Path(config.out), as_json=flags.json)
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) is signal.SIG_DFL:
            signal.signal(stop, _as_interrupt)
    told = False
    while True:
        try:
            workspace.lock().close()  # Cheaper than starting Ray to find out.
            _host(job, workspace, results, on_ray=bool(flags.ray))
            return results.report()
        except WorkspaceBusy as busy:
            if not told:
                complain(f"{busy} Waiting for it; --workspace names another.")
            told = True
            time.sleep(0.3)


def _as_interrupt(number: int, frame: FrameType | None) -> None:
    """Stops as for Ctrl-C, even in a background job, where Ctrl-C itself is ignored."""
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


def _host(job: ResearchJob, workspace: Workspace, results: Results, *, on_ray: bool) -> None:
    with Display() as display:
        if on_ray:
            from ..actors.on_ray import local_fleet

            display.waiting("Starting Ray, NATS and 13 actors")
            with local_fleet(workspace) as fleet:
                asyncio.run(_follow(fleet.client(), job, display, results))
        else:
            from ..actors.in_process import in_process

            asyncio.run(_follow(in_process(workspace), job, display, results))


def _job(config: settings.Config, flags: Namespace) -> ResearchJob:
    listed = settings.read_text(Path(flags.zones_file)).split("\n") if flags.zones_file else []
    names = [*flags.zones, *(line for line in listed if not line.lstrip().startswith("#"))]
    zones = [" ".join(name.split()) for name in names if name.strip()]
    if not zones:
        raise UsageError("Name a zone, as in: loremaster research Westfall --source sample")
    if not config.sources:
        raise UsageError("Name a wiki with --source: a MediaWiki export, or `sample`.")
    if flags.depth < 0:
        raise UsageError("--depth can't be negative.")
    if both := set(map(fold, flags.include)) & set(map(fold, flags.exclude)):
        raise UsageError(f'"{min(both)}" is both included and excluded.')
    return ResearchJob(
        id=uuid.uuid4().hex,
        model=settings.model(config, flags),
        profile=settings.profile(config, flags),
        sources=[name if name == SAMPLE else str(source_file(name)) for name in config.sources],
        budget=config.budget,
        zones=zones,
        depth=flags.depth,
        include=flags.include,
        exclude=flags.exclude,
        forget=flags.forget,
        dry_run=flags.dry_run,
        out=str(Path(config.out).resolve()),
    )


async def _follow(
    fleet: AbstractAsyncContextManager[Client], job: ResearchJob, display: Display, results: Results
) -> None:
    async with fleet as client:
        display.waiting("Opening the sources (an export is indexed on first use)")
        async for event in client.run(job):
            display.show(event)
            if isinstance(event, ZoneCompleted):
                results.add(event, await client.package(event))
            elif isinstance(event, ZoneFailed):
                results.fail(event.zone, event.failure)
            elif isinstance(event, JobFinished) and event.failure:
                results.fail(None, event.failure)
