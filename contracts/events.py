"""Events, as JSON. Records travel inside them as `Raw`, so that no type is defined twice."""

from typing import Literal

from msgspec import Raw, Struct

from .jobs import AnyJob, Family

VERSION = 1
"""Of the public events. New fields and new types don't raise it."""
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
    fleet: str = ""
    zone: str = ""
    attempt: int = 0
    action: str
    """The key of the handler that does the work."""
    payload: Raw = NOTHING
    parts: dict[str, Raw] = {}
    """What earlier tasks of the run stored and this one needs."""


class TaskCompleted(Event, frozen=True, kw_only=True, tag="task.completed"):
    task_id: str
    attempt: int = 0
    result: Raw = NOTHING
    """Small: it goes to the state machine."""
    parts: dict[str, Raw] = {}
    """Large: the coordinator stores them for later tasks."""
    failure: Failure | None = None


class TasksAlive(Event, frozen=True, kw_only=True, tag="tasks.alive"):
    """A worker's heartbeat. A task that no heartbeat names becomes overdue."""

    worker: str
    life: str
    """New each time that the worker starts."""
    lane: str = ""
    """The subject of its tasks."""
    node: str = ""
    tasks: dict[str, str] = {}
    """What each is about, by id."""
    done: int = 0


class JobEvent(Event, frozen=True, kw_only=True):
    version: int = VERSION
    job_id: str
    seq: int = 0
    """Counts the job's events from 1, with no gap. An event that comes twice has one number."""
    at: str = ""


class ZoneEvent(JobEvent, frozen=True, kw_only=True):
    run_id: str
    zone: str
    slug: str
    family: Family = "zones"
    """The second word of its subject. For the others, `zone` names an input or a monster."""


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


class JobAccepted(JobEvent, frozen=True, kw_only=True, tag="job.accepted"):
    """The job is stored, and will survive any crash."""


class JobPaused(JobEvent, frozen=True, kw_only=True, tag="job.paused"):
    """The job's daily budget has no room for another zone."""

    until: str
    zones_waiting: int


class JobFinished(JobEvent, frozen=True, kw_only=True, tag="job.finished"):
    """The last public event of a job."""

    failure: Failure | None = None
    """Set when the job as a whole failed or was cancelled."""


PublicEvent = (
    ZoneStarted | ZoneProgress | ZoneCompleted | ZoneFailed | JobAccepted | JobPaused | JobFinished
)
