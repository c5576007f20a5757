"""Hosts the thirteen actors in this process, on the in-memory bus."""

import uuid
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from ..jobs.registry import LANES
from .client import Client
from .coordinator import Coordinator
from .crawl_cache import CrawlCache
from .memory_bus import MemoryBus
from .worker import Worker
from .workspace import Workspace


@asynccontextmanager
async def in_process(workspace: Workspace) -> AsyncIterator[Client]:
    bus = MemoryBus()
    coordinator, cache = Coordinator(workspace, bus, uuid.uuid4().hex), CrawlCache(workspace)
    workers = [Worker(stage, lane, bus, cache, coordinator) for stage, lane in LANES]
    async with AsyncExitStack() as running:
        for actor in (coordinator, cache, *workers):
            await actor.start()
            running.push_async_callback(actor.stop)
        running.push_async_callback(bus.close)
        yield Client(bus, coordinator.check)
