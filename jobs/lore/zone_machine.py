"""One zone: survey, five topics, extraction within the budget, validation, package."""

import msgspec
from pydantic import BaseModel

from ...contracts.errors import (
    BackendUnavailable,
    BudgetExhausted,
    OutputCapIgnored,
    RequestRejected,
)
from ...contracts.events import Failure
from ...contracts.jobs import ResearchJob
from ...contracts.names import fold
from ...contracts.package import Category, Usage
from ..machine import Outcome, Progress, Step, Task
from . import plan
from .dossier import Price, Researched, Steering, Surveying, Written
from .topics import BY_NAME, TOPICS

STEPS = (
    *(topic.name for topic in TOPICS),
    "extract_all",
    "cross_reference",
    "discover_connected_zones",
    "package_and_send",
)


class ZoneState(BaseModel):
    open: list[str] = []
    """The keys of unfinished tasks."""
    steps: int = 0
    prices: dict[Category, list[Price]] = {}
    neighbours: list[str] = []
    asked: list[str] = []
    spent: int = 0
    """By the plan's count, in which a cached answer has its first price."""
    faults: dict[str, list[str]] = {}
    """The messages of failed calls, by code."""


class ZoneMachine:
    state_type = ZoneState

    def start(
        self, job: ResearchJob, payload: bytes, memory: bytes | None
    ) -> tuple[ZoneState, Step]:
        asked = Surveying.model_validate_json(payload)
        remembered = Steering.model_validate_json(memory) if memory else Steering()
        asked.steering = steer(remembered, asked.steering, job.forget)
        task = Task(
            "survey", "research", "zone_overview", "lore.survey", asked.model_dump_json().encode()
        )
        kept = None if job.dry_run else asked.steering.model_dump_json().encode()
        return ZoneState(open=[task.key]), Step(tasks=[task], memory=kept)

    def advance(
        self, job: ResearchJob, state: ZoneState, outcome: Outcome
    ) -> tuple[ZoneState, Step]:
        if outcome.failure:
            return state, Step(failure=outcome.failure)
        state, step = state.model_validate(state.model_dump()), Step()
        state.open.remove(outcome.key)
        match outcome.key.split("/"):
            case ["survey"]:
                step.tasks += [
                    Task(
                        f"research/{name}",
                        "research",
                        name,
                        "lore.research",
                        _json(name),
                        ("survey",),
                    )
                    for name in BY_NAME
                ]
            case ["research", name]:
                _researched(job, state, step, name, Researched.model_validate_json(outcome.result))
            case ["write", _]:
                _written(state, step, Written.model_validate_json(outcome.result))
            case ["finish"]:
                for name in STEPS[-3:]:
                    _report(state, step, name)
                step.result, step.deliver = _json(state.neighbours), "package"
                return state, step
            case _:
                pass
        if not state.open and not step.tasks:
            _proceed(job, state, step)
        state.open += [task.key for task in step.tasks]
        return state, step

    def seal(self, delivery: bytes, usage: Usage) -> bytes:
        fields = msgspec.json.decode(delivery, type=dict[str, msgspec.Raw])
        if "usage" in fields:
            fetched = Usage.model_validate_json(bytes(fields["usage"])).pages_fetched
            final = usage.model_copy(update={"pages_fetched": fetched})
            fields["usage"] = msgspec.Raw(final.model_dump_json().encode())
        return _json(fields)


def steer(remembered: Steering, asked: Steering, forget: list[str]) -> Steering:
    """The latest word on a name is the one that counts."""
    settled = {fold(name) for name in (*asked.include, *asked.exclude, *forget)}
    return Steering(
        include=[name for name in remembered.include if fold(name) not in settled] + asked.include,
        exclude=[name for name in remembered.exclude if fold(name) not in settled] + asked.exclude,
    )


def _json(value: object) -> bytes:
    return msgspec.json.encode(value)


def _report(state: ZoneState, step: Step, name: str, detail: str = "") -> None:
    state.steps += 1
    step.progress.append(Progress(name, True, state.steps, len(STEPS), detail))


def _researched(
    job: ResearchJob, state: ZoneState, step: Step, name: str, found: Researched
) -> None:
    category = BY_NAME[name].category
    state.prices[category] = found.prices
    state.neighbours += found.neighbours
    _report(state, step, name, f"{len(found.prices)} found")
    if not job.dry_run:
        needs = (f"brief/{category}/*",)
        step.tasks.append(
            Task(f"excerpt/{category}", "extraction", category, "lore.excerpt", needs=needs)
        )
        _ask(state, step, plan.opening(category, found.prices, job.budget))


def _ask(state: ZoneState, step: Step, calls: list[plan.Call]) -> None:
    for category, price, allowance in calls:
        state.asked.append(price.id)
        needs = (f"brief/{category}/{price.id}",)
        step.tasks.append(
            Task(f"write/{price.id}", "extraction", category, "lore.write", _json(allowance), needs)
        )


def _written(state: ZoneState, step: Step, call: Written) -> None:
    state.spent += call.price
    if call.code:
        state.faults.setdefault(call.code, []).append(call.message)
    answered = len(state.asked) - sum(key.startswith("write/") for key in state.open)
    step.progress.append(
        Progress("extract_all", False, state.steps, len(STEPS), f"{answered} asked")
    )


def _proceed(job: ResearchJob, state: ZoneState, step: Step) -> None:
    """Nothing is under way: start the next wave of calls, or else finish."""
    rejections = state.faults.get(RequestRejected.code, [])
    if rejections and len(rejections) == len(state.asked):
        step.failure = Failure(BackendUnavailable.code, min(rejections))
        return
    if job.dry_run:
        action, payload, needs = "lore.estimate", b"null", ("survey", "dossier/*", "sources/*")
    else:
        if OutputCapIgnored.code not in state.faults:
            _ask(state, step, plan.next_wave(state.prices, state.asked, state.spent, job.budget))
        if step.tasks:
            return
        action, payload = "lore.validate", _json(_warnings(job, state))
        needs = ("survey", "dossier/*", "sources/*", "names/*", "record/*")
    _report(state, step, "extract_all")
    step.tasks.append(Task("finish", "validation", "all", action, payload, needs))


def _warnings(job: ResearchJob, state: ZoneState) -> dict[str, str]:
    warnings = {
        code: f"{min(messages)} Records left as excerpts because of it: {len(messages)}."
        for code, messages in sorted(state.faults.items())
    }
    cheapest = min(
        (p.least for prices in state.prices.values() for p in prices if p.worst), default=0
    )
    if cheapest and not state.asked:
        warnings[BudgetExhausted.code] = (
            f"The model was not asked: the smallest call must reserve {cheapest:,} tokens, "
            f"and the budget is {job.budget:,}."
        )
    return warnings
