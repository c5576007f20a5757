"""A research job: resolves the zones' names, then runs them in waves, each zone once."""

import msgspec
from pydantic import BaseModel, TypeAdapter

from ...contracts.events import Failure
from ...contracts.jobs import ResearchJob
from ...contracts.names import short_hash, slug
from ...contracts.package import Usage
from ..machine import Child, Outcome, Step, Task, as_json
from .dossier import Located, Steering, Surveying

_ZONES_AT_ONCE = 8
_LOCATED = TypeAdapter(list[Located])


class JobState(BaseModel):
    wave: int = 0
    slugs: dict[str, str] = {}
    """By title, for every zone met so far."""
    waiting: list[Located] = []
    running: list[str] = []
    reached: list[str] = []
    """The neighbours of this wave's finished zones."""


class JobMachine:
    state_type = JobState

    def start(
        self, job: ResearchJob, payload: bytes, memory: bytes | None
    ) -> tuple[JobState, Step]:
        return JobState(), Step(tasks=[_locate(0, job.zones)])

    def advance(self, job: ResearchJob, state: JobState, outcome: Outcome) -> tuple[JobState, Step]:
        state, step = state.model_validate(state.model_dump()), Step()
        if outcome.key in state.running:
            state.running.remove(outcome.key)
            if not outcome.failure:
                state.reached += msgspec.json.decode(outcome.result, type=list[str])
        elif outcome.failure:
            return state, Step(failure=outcome.failure)
        else:
            _queue(state, _LOCATED.validate_json(outcome.result), step)

        while state.waiting and len(state.running) < _ZONES_AT_ONCE:
            step.children.append(_child(job, state, state.waiting.pop(0)))
            state.running.append(step.children[-1].key)
        if not state.running:
            new = sorted(set(state.reached) - set(state.slugs))
            if new and state.wave < job.depth:
                state.wave, state.reached = state.wave + 1, []
                step.tasks.append(_locate(state.wave, new))
            else:
                step.result = b"null"
        return state, step

    def seal(self, delivery: bytes, usage: Usage) -> bytes:
        return delivery


def _locate(wave: int, names: list[str]) -> Task:
    return Task(
        f"locate/{wave}", "research", "zone_overview", "lore.locate", msgspec.json.encode(names)
    )


def _queue(state: JobState, zones: list[Located], step: Step) -> None:
    for zone in zones:
        if not zone.title:
            step.rejected.append((zone.asked, Failure(zone.code, zone.message)))
        elif zone.title not in state.slugs:
            name = slug(zone.title)
            taken = name in state.slugs.values()
            state.slugs[zone.title] = f"{name}-{short_hash(zone.title)}" if taken else name
            state.waiting.append(zone)


def _child(job: ResearchJob, state: JobState, zone: Located) -> Child:
    # Whom to include is said of the zones that the user named, not of their neighbours.
    steering = Steering(include=job.include if state.wave == 0 else [], exclude=job.exclude)
    name = state.slugs[zone.title]
    return Child(
        key=f"zone/{name}",
        machine="lore.zone",
        zone=zone.title,
        slug=name,
        payload=as_json(Surveying(title=zone.title, steering=steering, slug=name, shelf=zone.id)),
        memory=f"steering {zone.id}",
    )
