"""What a client may ask the coordinator on `loremaster.fleet.<action>`, and what it is told."""

from typing import Literal

from msgspec import Raw, Struct

from .events import NOTHING, Failure, PublicEvent
from .jobs import AnyJob

Action = Literal["status", "history", "cancel", "resume", "collected", "deliver", "drain"]


class Request(Struct, frozen=True, kw_only=True):
    job_id: str = ""
    after: int = 0
    """For `history`: the last `seq` that the client has."""
    run_id: str = ""
    """For `deliver`."""


class Reply(Struct, frozen=True):
    result: Raw = NOTHING
    failure: Failure | None = None


class History(Struct, frozen=True):
    """A page of a job's events, from the coordinator's database."""

    known: bool
    events: list[PublicEvent]


class JobStatus(Struct, frozen=True, kw_only=True):
    id: str
    kind: str
    state: Literal["running", "paused", "interrupted", "completed", "failed", "cancelled"]
    submitted_at: str
    zones: dict[str, int]
    """How many are waiting, running, completed, failed and cancelled."""
    tokens: int
    lost_tokens: int
    collected: bool
    """Whether a client has had all its packages."""


class WorkerStatus(Struct, frozen=True, kw_only=True):
    name: str
    node: str
    working_on: list[str]
    done: int


class SetAside(Struct, frozen=True):
    at: str
    what: str
    zone: str
    reason: str


class Status(Struct, frozen=True, kw_only=True):
    version: str
    running: bool
    jobs: list[JobStatus]
    """All that are unfinished or uncollected, and the latest few of the rest."""
    set_aside: list[SetAside]
    """The latest few."""
    workers: list[WorkerStatus] = []
    capacity: int = 0
    """Zones at once."""
    tasks: int = 0
    calls_in_flight: int = 0
    calls_waiting: int = 0
    trouble: str | None = None
    """Why the coordinator can't record its work."""


Resumed = list[AnyJob]
