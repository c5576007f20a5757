"""Events, as JSON. Records travel inside them as `Raw`, so that no type is defined twice."""

from typing import Literal

from msgspec import Raw, Struct

from .jobs import AnyJob

Stage = Literal["research", "extraction", "validation"]
NOTHING = Raw(b"null")


class Failure(Struct, frozen=True):
    code: str
    message: str


class Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    pass


class TaskRequested(Event, frozen=True, kw_only=True, tag="task.requested"):
    task_id: str
    run_id: str
    job: AnyJob
    action: str
    """The key of the handler that does the work."""
    payload: Raw = NOTHING
    parts: dict[str, Raw] = {}
    """What earlier tasks of the run stored and this one needs."""


class TaskCompleted(Event, frozen=True, kw_only=True, tag="task.completed"):
    task_id: str
    result: Raw = NOTHING
    """Small: it goes to the state machine."""
    parts: dict[str, Raw] = {}
    """Large: the coordinator stores them for later tasks."""
    failure: Failure | None = None


class TasksAlive(Event, frozen=True, kw_only=True, tag="tasks.alive"):
    """A worker's heartbeat. A task that no heartbeat names becomes overdue."""

    task_ids: list[str]


class ZoneEvent(Event, frozen=True, kw_only=True):
    job_id: str
    run_id: str
    zone: str
    slug: str


class ZoneStarted(ZoneEvent, frozen=True, kw_only=True, tag="started"):
    budget: int


class ZoneProgress(ZoneEvent, frozen=True, kw_only=True, tag="progress"):
    step: str
    finished: bool
    """Whether `step` has just ended, or is still under way."""
    steps_done: int
    steps_total: int
    tokens: int
    detail: str = ""


class ZoneCompleted(ZoneEvent, frozen=True, kw_only=True, tag="completed"):
    package: str
    """The package's name in the object store. A dry run stores its estimate there."""
    tokens: int


class ZoneFailed(ZoneEvent, frozen=True, kw_only=True, tag="failed"):
    failure: Failure


class JobFinished(Event, frozen=True, kw_only=True, tag="job.finished"):
    """The last public event of a job."""

    job_id: str
    failure: Failure | None = None
    """Set when the job as a whole failed, as when a source can't be read."""


PublicEvent = ZoneStarted | ZoneProgress | ZoneCompleted | ZoneFailed | JobFinished
