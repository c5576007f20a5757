"""The coordinator: turns events into steps of the jobs' machines, and guards the budget."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import Iterator

import msgspec

from ..contracts import events, subjects
from ..contracts.errors import WorkspaceError
from ..contracts.handles import Grant, Reservation, Settlement
from ..contracts.jobs import AnyJob, JobId
from .bus import Bus
from .database import open_database
from .ledger import Ledger
from .runs import Runs
from .schema import MIGRATIONS
from .worker import CRASHED, HEARTBEAT
from .workspace import Workspace

MOST_ATTEMPTS = 4

_log = logging.getLogger(__name__)


class _Identified(msgspec.Struct):
    id: JobId


class Coordinator:
    """Implements `Tokens`. Publishing tasks again is the one retry mechanism, on either bus."""

    def __init__(
        self, workspace: Workspace, bus: Bus, fleet: str, overdue_after: float = 6 * HEARTBEAT
    ):
        self._workspace, self._bus, self._fleet = workspace, bus, fleet
        self._overdue_after = overdue_after
        self._due: dict[str, float] = {}
        """When each published task becomes overdue. Empty after a restart, so all go out again."""
        self._wake = asyncio.Event()
        self._broken: WorkspaceError | None = None
        self._resources = contextlib.ExitStack()

    async def start(self) -> None:
        with contextlib.ExitStack() as resources:
            resources.enter_context(self._workspace.lock())
            db = open_database(self._workspace.database, MIGRATIONS)
            resources.callback(db.close)
            self._resources = resources.pop_all()
        self._ledger = Ledger(db)
        self._ledger.write_off(self._fleet)
        self._runs = Runs(db, self._ledger, self._fleet)
        await self._bus.consume(subjects.SUBMIT, self._on_submit)
        await self._bus.consume(subjects.COMPLETED, self._on_completed)
        await self._bus.consume(subjects.ALIVE, self._on_alive)
        self._publisher = asyncio.create_task(self._publish_forever())

    async def stop(self) -> None:
        self._publisher.cancel()
        await asyncio.gather(self._publisher, return_exceptions=True)
        self._resources.close()

    async def check(self) -> None:
        """Raises if the coordinator can no longer record its work, as on a full disk."""
        if self._broken:
            raise self._broken

    async def reserve(self, reservation: Reservation) -> Grant:
        return await self._ledger.reserve(reservation)

    async def settle(self, settlement: Settlement) -> None:
        await self._ledger.settle(settlement)

    @contextlib.contextmanager
    def _recording(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            self._broken = WorkspaceError(f"{self._workspace.database} can't be written: {error}.")
        self._wake.set()

    async def _on_submit(self, data: bytes) -> None:
        try:
            job = msgspec.json.decode(data, type=AnyJob)
        except msgspec.DecodeError as error:
            await self._turn_down(data, f"The job is malformed: {error}.")
            return
        with self._recording():
            self._runs.submit(job)

    async def _turn_down(self, data: bytes, message: str) -> None:
        """Tells the client, if the job has an id to tell it by."""
        try:
            job_id = msgspec.json.decode(data, type=_Identified).id
        except msgspec.DecodeError:
            _log.warning("%s", message)
            return
        event = events.JobFinished(job_id=job_id, failure=events.Failure("usage", message))
        await self._bus.publish(subjects.public(event), msgspec.json.encode(event))

    async def _on_completed(self, data: bytes) -> None:
        done = msgspec.json.decode(data, type=events.TaskCompleted)
        with self._recording():
            crashed = done.failure and done.failure.code == CRASHED
            if not crashed or self._runs.open_tasks().get(done.task_id, 0) >= MOST_ATTEMPTS:
                self._runs.complete(done)
            self._due.pop(done.task_id, None)

    async def _on_alive(self, data: bytes) -> None:
        for task_id in msgspec.json.decode(data, type=events.TasksAlive).task_ids:
            if task_id in self._due:
                self._due[task_id] = time.monotonic() + self._overdue_after

    async def _publish_forever(self) -> None:
        while True:
            try:
                self._wake.clear()
                await self._publish_events()
                await self._publish_tasks()
            except Exception:
                _log.exception("Publishing failed, and will be tried again")
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min(1, self._overdue_after / 2)):
                    await self._wake.wait()

    async def _publish_events(self) -> None:
        for number, event in self._runs.unpublished():
            if isinstance(event, events.ZoneCompleted):
                await self._bus.put_blob(event.package, self._runs.delivery(event.run_id))
            data, message_id = msgspec.json.encode(event), f"{self._fleet}-{number}"
            await self._bus.publish(subjects.public(event), data, message_id)
            self._runs.mark_published(number)

    async def _publish_tasks(self) -> None:
        open_tasks, now = self._runs.open_tasks(), time.monotonic()
        self._due = {task_id: due for task_id, due in self._due.items() if task_id in open_tasks}
        for task_id, attempts in open_tasks.items():
            if self._due.get(task_id, now) > now:
                continue
            if attempts >= MOST_ATTEMPTS:
                failure = events.Failure(
                    "fleet", f"No worker finished {task_id} in {attempts} attempts."
                )
                with self._recording():
                    self._runs.complete(events.TaskCompleted(task_id=task_id, failure=failure))
            elif attempt := self._runs.attempt(task_id):
                self._due[task_id] = time.monotonic() + self._overdue_after
                await self._bus.publish(attempt[0], msgspec.json.encode(attempt[1]))
