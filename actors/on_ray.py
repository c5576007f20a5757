"""Hosts the thirteen actors on Ray, with NATS between them."""

import asyncio
import os
import tempfile
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, cast

from ..contracts.errors import FleetError, LoremasterError
from ..contracts.events import Stage
from ..contracts.handles import Pages, Tokens
from ..jobs.registry import LANES
from .client import Client
from .local_nats import LocalNats, local_nats
from .local_ray import local_ray
from .nats_bus import NatsAddress, NatsBus
from .worker import NAMES, Worker
from .workspace import Workspace

_RESTARTS = 3
_LONGEST_TEMP_FOLDER = 24
"""Ray's sockets live under it, and a socket's path may have only about 100 bytes."""


class Handle:
    """Makes an actor on Ray look like the object that it hosts."""

    def __init__(self, actor: Any):
        self.actor = actor

    def __getattr__(self, method: str) -> Callable[..., Awaitable[Any]]:
        if method.startswith("_"):
            raise AttributeError(method)
        return partial(self._call, method)

    async def _call(self, method: str, *arguments: object) -> Any:
        result = await self.actor.call.remote(method, *arguments)
        if isinstance(result, LoremasterError):
            raise result
        return result


class Hosted:
    """What Ray runs. A restart reruns the constructor, which builds and starts the actor anew."""

    def __init__(self, build: Callable[[], Awaitable[Any]], home: str, folder: str):
        os.environ["HOME"] = home
        # An empty folder of its own: whatever an actor needs must reach it by handle or by event.
        os.chdir(tempfile.mkdtemp(dir=folder, prefix="actor-"))
        self._actor = asyncio.ensure_future(self._start(build))

    async def _start(self, build: Callable[[], Awaitable[Any]]) -> Any:
        actor = await build()
        await actor.start()
        return actor

    async def call(self, method: str, *arguments: object) -> Any:
        """Returns an expected error, which Ray would otherwise wrap in a traceback."""
        try:
            actor = await asyncio.shield(self._actor)
            return None if method == "ready" else await getattr(actor, method)(*arguments)
        except LoremasterError as error:
            return error


async def _coordinator(workspace: Workspace, nats: NatsAddress, fleet: str) -> object:
    from .coordinator import Coordinator

    return Coordinator(workspace, await NatsBus.connect(nats), fleet)


async def _crawl_cache(workspace: Workspace) -> object:
    from .crawl_cache import CrawlCache

    return CrawlCache(workspace)


async def _worker(stage: Stage, lane: str, nats: NatsAddress) -> object:
    import ray

    # By name: a handle among the constructor's arguments would not outlive a restart.
    cache, ledger = (Handle(ray.get_actor(name)) for name in ("crawl-cache", "coordinator"))
    bus = await NatsBus.connect(nats)
    return Worker(stage, lane, bus, cast(Pages, cache), cast(Tokens, ledger))


@dataclass(frozen=True)
class LocalFleet:
    nats: LocalNats
    actors: dict[str, Handle]
    """By name."""

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client]:
        """Waits until every actor is listening."""
        await self.check()
        bus = await NatsBus.connect(self.nats.address)
        try:
            yield Client(bus, self.check)
        finally:
            await bus.close()

    async def check(self) -> None:
        from ray.exceptions import RayError

        if self.nats.process.poll() is not None:
            raise FleetError("nats-server stopped unexpectedly.")
        for name, actor in self.actors.items():
            try:
                await (actor.check() if name == "coordinator" else actor.ready())
            except RayError as error:
                reason = str(error).strip().rpartition("\n")[2]
                raise FleetError(f"The actor {name} stopped for good: {reason}") from error


@contextmanager
def local_fleet(workspace: Workspace) -> Iterator[LocalFleet]:
    """Starts NATS, Ray and the actors on loopback. Enter it on the main thread."""
    parent = tempfile.gettempdir()
    with (
        tempfile.TemporaryDirectory(
            prefix="lm-",
            dir=parent if len(parent) <= _LONGEST_TEMP_FOLDER else "/tmp",
            ignore_cleanup_errors=True,
        ) as folder,
        local_nats(Path(folder)) as nats,
        local_ray(Path(folder)),
    ):
        yield LocalFleet(nats, _spawn(Workspace(workspace.folder.resolve()), nats.address, folder))


def _spawn(workspace: Workspace, nats: NatsAddress, folder: str) -> dict[str, Handle]:
    import ray

    hosted: Any = ray.remote(Hosted)
    actors: dict[str, Handle] = {}

    def spawn(name: str, build: Callable[[], Awaitable[object]]) -> None:
        options = {"num_cpus": 0, "max_restarts": _RESTARTS, "max_task_retries": _RESTARTS}
        actor = hosted.options(name=name, **options).remote(build, str(Path.home()), folder)
        actors[name] = Handle(actor)

    spawn("coordinator", partial(_coordinator, workspace, nats, uuid.uuid4().hex))
    spawn("crawl-cache", partial(_crawl_cache, workspace))
    for stage, lane in LANES:
        name = NAMES[stage] if lane == "all" else f"{NAMES[stage]}-{lane}"
        spawn(name, partial(_worker, stage, lane, nats))
    return actors
