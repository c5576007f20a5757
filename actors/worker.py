"""The researchers, the extractors and the validator: one class, serving one lane each."""

import asyncio
import logging

import msgspec

from .. import prompts
from ..contracts import subjects
from ..contracts.errors import LoremasterError
from ..contracts.events import Failure, Stage, TaskCompleted, TaskRequested, TasksAlive
from ..contracts.handles import Pages, Tokens
from ..jobs.machine import Services
from ..jobs.registry import HANDLERS
from ..models.gateway import Gateway
from .bus import Bus

HEARTBEAT = 5.0
CRASHED = "crashed"
"""The code of a failure that nobody foresaw. The coordinator tries such a task again."""
NAMES: dict[Stage, str] = {
    "research": "researcher",
    "extraction": "extractor",
    "validation": "validator",
}

_log = logging.getLogger(__name__)


class Worker:
    """Keeps nothing between tasks, runs many at once, and runs one task id only once at a time."""

    def __init__(self, stage: Stage, lane: str, bus: Bus, pages: Pages, tokens: Tokens):
        self._stage: Stage = stage
        self._lane, self._bus = lane, bus
        self._services = Services(pages, Gateway(tokens))
        self._running: dict[str, asyncio.Task[None]] = {}

    async def start(self) -> None:
        await self._bus.consume(subjects.requested(self._stage, self._lane), self._on_task)
        self._heart = asyncio.create_task(self._beat())

    async def stop(self) -> None:
        tasks = [self._heart, *self._running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._services.models.close()

    async def _on_task(self, data: bytes) -> None:
        task = msgspec.json.decode(data, type=TaskRequested)
        if task.task_id not in self._running:
            self._running[task.task_id] = asyncio.create_task(self._run(task))

    async def _run(self, task: TaskRequested) -> None:
        try:
            completed = await self._handle(task)
        finally:
            del self._running[task.task_id]
        await self._send(subjects.completed(self._stage, self._lane), completed)

    async def _handle(self, task: TaskRequested) -> TaskCompleted:
        try:
            with prompts.overridden(task.job.prompts):
                done = await HANDLERS[task.action](task, self._services)
        except LoremasterError as error:
            return TaskCompleted(task_id=task.task_id, failure=Failure(error.code, str(error)))
        except Exception as error:
            _log.info("%s crashed", task.task_id, exc_info=True)
            message = f"{task.action} failed: {type(error).__name__}: {error}".splitlines()[0]
            return TaskCompleted(task_id=task.task_id, failure=Failure(CRASHED, message))
        parts = {name: msgspec.Raw(data) for name, data in done.parts.items()}
        return TaskCompleted(task_id=task.task_id, result=msgspec.Raw(done.result), parts=parts)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            if self._running:
                await self._send(subjects.ALIVE, TasksAlive(task_ids=list(self._running)))

    async def _send(self, subject: str, event: TaskCompleted | TasksAlive) -> None:
        try:
            await self._bus.publish(subject, msgspec.json.encode(event))
        except Exception:
            _log.warning(
                "Publishing on %s failed; the task will come again.", subject, exc_info=True
            )
