"""The import job: it opens each source, reads each article in a run of its own, then merges."""

import asyncio
from importlib import import_module

import msgspec
from pydantic import BaseModel

from ...contracts.errors import SourceError
from ...contracts.events import Failure, TaskRequested
from ...contracts.jobs import ImportJob
from ...contracts.names import short_hash, slug
from ...contracts.package import Usage
from ..machine import Child, Done, Handler, Outcome, Services, Step, Task, as_json
from . import event_reviewing
from .import_parts import Input, Opened, Receipt
from .readings import CARDS, DECISIONS, READINGS

EVENTS = "events"
"""The key and the slug of the last run, which delivers `Imported`. Others deliver a `Receipt`."""
_CATALOGUE = "catalogue"


class ImportState(BaseModel):
    running: dict[str, Input] = {}
    seen: set[str] = set()
    read: list[str] = []
    """The names of the readings."""
    barren: dict[str, int] = {}
    """For each source that has given nothing so far, how many articles without results."""


class _Unsealed:
    state_type = ImportState

    def seal(self, delivery: bytes, usage: Usage, warnings: dict[str, str]) -> bytes:
        return delivery


class ImportMachine(_Unsealed):
    def start(
        self, job: ImportJob, payload: bytes, memory: bytes | None
    ) -> tuple[ImportState, Step]:
        if job.catalogue:
            task = Task(_CATALOGUE, "research", "lore", "events.catalogue")
            return ImportState(), Step(tasks=[task])
        return self._open_sources(job)

    def _open_sources(self, job: ImportJob) -> tuple[ImportState, Step]:
        state, step = ImportState(), Step()
        for source in job.sources:
            self._open(state, step, Input(source=source, address=source, label=source))
        state.barren = dict.fromkeys(job.sources, 0)
        step.result = None if state.running else b"null"
        return state, step

    def advance(
        self, job: ImportJob, state: ImportState, outcome: Outcome
    ) -> tuple[ImportState, Step]:
        if outcome.key == _CATALOGUE:
            failure = outcome.failure
            return (state, Step(failure=failure)) if failure else self._open_sources(job)
        if outcome.key == EVENTS:
            return state, Step(result=b"null")
        step, given = Step(), state.running.pop(outcome.key)
        if outcome.failure:
            state.barren.pop(given.source, None)
            step.rejected = [(given.label, outcome.failure)] * outcome.key.startswith("open-")
        elif outcome.key.startswith("open-"):
            opened = Opened.model_validate_json(outcome.result)
            started = [self._open(state, step, each) for each in opened.files]
            started += [self._read(state, step, each) for each in opened.articles]
            if not all(started):
                state.barren.pop(given.source, None)  # Another source has the same.
        elif name := Receipt.model_validate_json(outcome.result).reading:
            state.read.append(name)
            state.barren.pop(given.source, None)
        elif given.source in state.barren:
            state.barren[given.source] += 1
        if not state.running:
            self._finish(state, step)
        return state, step

    def _open(self, state: ImportState, step: Step, given: Input) -> bool:
        if is_new := _take(state, key := f"open-{short_hash(given.address, 16)}", given):
            step.tasks.append(Task(key, "research", "lore", "events.open", as_json(given)))
        return is_new

    def _read(self, state: ImportState, step: Step, given: Input) -> bool:
        if is_new := _take(state, key := short_hash(given.address, 16), given):
            name = given.label
            step.children.append(
                Child(key, "tournaments.article", name, slug(name), as_json(given), id=key)
            )
        return is_new

    def _finish(self, state: ImportState, step: Step) -> None:
        for source, count in state.barren.items():
            told = f"No tournament results were found in its {count} article{'s' * (count != 1)}."
            step.rejected.append((source, Failure(SourceError.code, told)))
        if state.read:
            names = msgspec.json.encode(sorted(state.read))
            step.children.append(
                Child(EVENTS, "tournaments.events", "Events", EVENTS, names, queued=False)
            )
        else:
            step.result = b"null"


def _take(state: ImportState, key: str, given: Input) -> bool:
    if key in state.seen:
        return False
    state.seen.add(key)
    state.running[key] = given
    return True


class ArticleMachine(_Unsealed):
    """Nothing is kept until the last step."""

    def start(
        self, job: ImportJob, payload: bytes, memory: bytes | None
    ) -> tuple[ImportState, Step]:
        return ImportState(), Step(
            tasks=[Task("read", "extraction", "lore", "events.read", payload)]
        )

    def advance(
        self, job: ImportJob, state: ImportState, outcome: Outcome
    ) -> tuple[ImportState, Step]:
        if outcome.failure:
            return state, Step(failure=outcome.failure)
        if outcome.key == "read":
            recalls = (f"{CARDS}/{msgspec.json.decode(outcome.result)}-*",)
            task = Task(
                "check", "validation", "all", "events.check", needs=("draft",), recalls=recalls
            )
            return state, Step(tasks=[task])
        receipt = Receipt.model_validate_json(outcome.result)
        prefixes = {"card": CARDS, "reading": READINGS}
        keep = {f"{prefixes[part]}/{receipt.reading}": part for part in receipt.kept}
        return state, Step(result=outcome.result, deliver="receipt", keep=keep)


class EventsMachine(_Unsealed):
    """The cards say which readings are needed, so that the others need not travel."""

    _KNOWN = (f"{CARDS}/*", f"{DECISIONS}/*")

    def start(
        self, job: ImportJob, payload: bytes, memory: bytes | None
    ) -> tuple[ImportState, Step]:
        task = Task("choose", "validation", "all", "events.merge", payload, recalls=self._KNOWN)
        return ImportState(read=msgspec.json.decode(payload)), Step(tasks=[task])

    def advance(
        self, job: ImportJob, state: ImportState, outcome: Outcome
    ) -> tuple[ImportState, Step]:
        if outcome.failure:
            return state, Step(failure=outcome.failure)
        # It asks again if another import has meanwhile added to one of these events.
        if needed := msgspec.json.decode(outcome.result, type=list[str]):
            recalls = (*self._KNOWN, *(f"{READINGS}/{name}" for name in needed))
            key, names = f"{outcome.key}+", msgspec.json.encode(state.read)
            return state, Step(
                tasks=[Task(key, "validation", "all", "events.merge", names, recalls=recalls)]
            )
        return state, Step(result=b"null", deliver="events")


def _task(name: str) -> Handler:
    """Every actor imports the machines at its start, and most never read an article."""

    async def run(task: TaskRequested, services: Services) -> Done:
        tasks = await asyncio.to_thread(import_module, ".import_tasks", __package__)
        return await getattr(tasks, name)(task, services)

    return run


MACHINES = {
    "tournaments.import": ImportMachine(),
    "tournaments.article": ArticleMachine(),
    "tournaments.events": EventsMachine(),
    "tournaments.review": event_reviewing.ReviewMachine(),
}
HANDLERS = {
    "events.catalogue": _task("try_catalogue"),
    "events.open": _task("open_input"),
    "events.read": _task("read_article"),
    "events.check": _task("check_article"),
    "events.merge": _task("merge_events"),
    "events.vet": event_reviewing.vet,
}
