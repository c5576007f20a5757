"""NATS subjects. Those under `loremaster.work` are internal to the fleet."""

from .events import PublicEvent, Stage, ZoneEvent

SUBMIT = "loremaster.jobs.submit"
COMPLETED = "loremaster.work.*.completed.*"
ALIVE = "loremaster.work.alive"
FLEET = "loremaster.fleet.*"
"""Requests that the coordinator answers. They are not stored."""
ZONES = "loremaster.zones.>"

QUEUED = (SUBMIT, "loremaster.work.>")
"""Each message is handled once, then forgotten."""
PUBLIC = (ZONES, "loremaster.tournaments.>", "loremaster.monsters.>", "loremaster.jobs.*.*")
"""Kept, and replayed to every follower."""


def requested(stage: Stage, lane: str) -> str:
    return f"loremaster.work.{stage}.requested.{lane}"


def completed(stage: Stage, lane: str) -> str:
    return f"loremaster.work.{stage}.completed.{lane}"


def fleet(action: str) -> str:
    return f"loremaster.fleet.{action}"


def public(event: PublicEvent) -> str:
    name = str(event.__struct_config__.tag)
    if isinstance(event, ZoneEvent):
        return f"loremaster.{event.family}.{event.slug}.{name}"
    return f"loremaster.jobs.{name.removeprefix('job.')}.{event.job_id}"
