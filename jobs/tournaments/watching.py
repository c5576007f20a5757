"""The watch job: one run reads the list of downloads, then one for each update that is new."""

import msgspec
from pydantic import BaseModel

from ...contracts.balance import SEEN, UPDATES, Download
from ...contracts.jobs import WatchJob
from ...contracts.names import slug
from ...contracts.package import Usage
from ..machine import Child, Outcome, Step, Task, as_json
from . import watch_tasks

LIST = "downloads"
"""The key and the slug of the run that reads the list. It delivers a `Listing`."""


class WatchState(BaseModel):
    waiting: list[Download] = []
    download: Download | None = None


class _Unsealed:
    state_type = WatchState

    def seal(self, delivery: bytes, usage: Usage, warnings: dict[str, str]) -> bytes:
        return delivery


class WatchMachine(_Unsealed):
    def start(self, job: WatchJob, payload: bytes, memory: bytes | None) -> tuple[WatchState, Step]:
        child = Child(LIST, "tournaments.downloads", "Downloads", LIST, b"null", queued=False)
        return WatchState(), Step(children=[child])

    def advance(
        self, job: WatchJob, state: WatchState, outcome: Outcome
    ) -> tuple[WatchState, Step]:
        """One update at a time, so that each sees those before it: its twin, or what it revises."""
        waiting = state.waiting
        if outcome.key == LIST:
            if outcome.failure:
                return state, Step(failure=outcome.failure)
            waiting = watch_tasks.DOWNLOADS.validate_json(outcome.result)
        if not waiting:
            return state, Step(result=b"null")
        d, *rest = waiting
        child = Child(d.key, "tournaments.update", d.title, slug(d.title), as_json(d), id=d.key)
        return WatchState(waiting=rest), Step(children=[child])


class ListMachine(_Unsealed):
    def start(self, job: WatchJob, payload: bytes, memory: bytes | None) -> tuple[WatchState, Step]:
        task = Task("list", "research", "lore", "balance.list", recalls=(f"{SEEN}/*",))
        return WatchState(), Step(tasks=[task])

    def advance(
        self, job: WatchJob, state: WatchState, outcome: Outcome
    ) -> tuple[WatchState, Step]:
        if outcome.failure:
            return state, Step(failure=outcome.failure)
        return state, Step(result=outcome.result, deliver="listing")


class UpdateMachine(_Unsealed):
    """Nothing is kept until the last step, so an update that fails is new again next time."""

    def start(self, job: WatchJob, payload: bytes, memory: bytes | None) -> tuple[WatchState, Step]:
        task = Task("fetch", "research", "lore", "balance.fetch", payload)
        return WatchState(download=Download.model_validate_json(payload)), Step(tasks=[task])

    def advance(
        self, job: WatchJob, state: WatchState, outcome: Outcome
    ) -> tuple[WatchState, Step]:
        assert state.download
        if outcome.failure:
            return state, Step(failure=outcome.failure)
        keep = {f"{SEEN}/{state.download.key}": "seen"}
        if outcome.key == "fetch":
            payload, recalls = as_json(state.download), (f"{UPDATES}/*",)
            task = Task("read", "extraction", "lore", "balance.read", payload, recalls=recalls)
        elif outcome.key == "read" and outcome.result == b"true":
            task = Task("check", "validation", "all", "balance.check", needs=("draft",))
        else:
            if outcome.key == "check":
                keep[f"{UPDATES}/{msgspec.json.decode(outcome.result)}"] = "update"
            return state, Step(result=b"null", deliver="delivery", keep=keep)
        return state, Step(tasks=[task])


MACHINES = {
    "tournaments.watch": WatchMachine(),
    "tournaments.downloads": ListMachine(),
    "tournaments.update": UpdateMachine(),
}
HANDLERS = {
    "balance.list": watch_tasks.list_downloads,
    "balance.fetch": watch_tasks.fetch_update,
    "balance.read": watch_tasks.read_update,
    "balance.check": watch_tasks.check_update,
}
