"""NATS subjects. Those under `loremaster.work` are internal to the fleet."""

from .events import JobFinished, PublicEvent, Stage

SUBMIT = "loremaster.jobs.submit"
COMPLETED = "loremaster.work.*.completed.*"
ALIVE = "loremaster.work.alive"
ZONES = "loremaster.zones.>"

QUEUED = (SUBMIT, "loremaster.work.>")
"""Each message is handled once, then forgotten."""
PUBLIC = (ZONES, "loremaster.jobs.finished.*")
"""Kept, and replayed to every follower."""


def requested(stage: Stage, lane: str) -> str:
    return f"loremaster.work.{stage}.requested.{lane}"


def completed(stage: Stage, lane: str) -> str:
    return f"loremaster.work.{stage}.completed.{lane}"


def public(event: PublicEvent) -> str:
    if isinstance(event, JobFinished):
        return f"loremaster.jobs.finished.{event.job_id}"
    return f"loremaster.zones.{event.slug}.{event.__struct_config__.tag}"
