"""Submits a job and follows it. A client needs the bus and nothing else."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass

import msgspec

from ..contracts import subjects
from ..contracts.errors import FleetError
from ..contracts.events import JobFinished, PublicEvent, ZoneCompleted
from ..contracts.jobs import AnyJob
from .bus import Bus

_CHECK_EVERY = 2.0


@dataclass(frozen=True)
class Client:
    bus: Bus
    check: Callable[[], Awaitable[None]] | None = None
    """Raises if the fleet has stopped working. Whoever started the fleet can tell."""

    async def run(self, job: AnyJob) -> AsyncIterator[PublicEvent]:
        """Yields the job's public events. The last is `JobFinished`."""
        inbox: asyncio.Queue[bytes] = asyncio.Queue()
        await self.bus.follow(inbox.put)
        await self.bus.publish(subjects.SUBMIT, msgspec.json.encode(job), job.id)
        while True:
            try:
                async with asyncio.timeout(_CHECK_EVERY):
                    data = await inbox.get()
            except TimeoutError:
                if self.check:
                    await self.check()
                continue
            event = msgspec.json.decode(data, type=PublicEvent)
            if event.job_id == job.id:
                yield event
                if isinstance(event, JobFinished):
                    return

    async def package(self, event: ZoneCompleted) -> bytes:
        data = await self.bus.get_blob(event.package)
        if data is None:
            raise FleetError(f"The package for {event.zone} is missing from the object store.")
        return data
