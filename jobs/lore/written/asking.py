"""Fits a brief into a question, and prices it."""

from ....contracts.jobs import ModelSpec
from ....models.question import Question
from ....prompts import prompt
from ..dossier import Brief, Excerpt, Price
from ..sentences import repeats
from ..topics import BY_CATEGORY
from .answers import ANSWERS, FACETS

_LEAST_BYTES = 450
"""The fewest passages that are worth the fixed cost of a call."""
_TOO_LITTLE = 160
"""With less prose than this, a model could only repeat it."""
_BYTES_PER_CONTEXT_TOKEN = 2.5
"""Well under what English takes, so that names and other scripts still fit."""


def room(brief: Brief, spec: ModelSpec, budget: int) -> int:
    """How many bytes of passages one call may hold. A larger budget buys depth too."""
    topic = BY_CATEGORY[brief.category]
    wanted = min(900 + budget // 55, 8000) * topic.room
    free = spec.context_size - topic.answer_tokens - spec.reasoning_tokens
    return int(min(wanted, free * _BYTES_PER_CONTEXT_TOKEN - len(prompt(brief.category))))


def ask_about(brief: Brief, size: int) -> tuple[Question, list[Excerpt]]:
    """The question, and the passages in it: the first is number 1."""
    chosen: list[int] = []
    for at in brief.priority:
        cost = len(_line(len(chosen) + 10, brief.excerpts[at]).encode()) + 1
        text = brief.excerpts[at].passage.text
        said = any(repeats(text, [brief.excerpts[other].passage.text]) for other in chosen)
        if cost <= size and not said:
            chosen.append(at)
            size -= cost
    shown = [brief.excerpts[at] for at in sorted(chosen)]
    lines = [f"Passages for {brief.entity.name}:", *(_line(n, e) for n, e in enumerate(shown, 1))]
    lines += _pointers(brief, shown)
    question = Question(
        instructions=prompt(brief.category),
        prompt="\n".join(lines),
        answer_type=ANSWERS[brief.category],
        answer_tokens=BY_CATEGORY[brief.category].answer_tokens,
    )
    return question, shown


def _pointers(brief: Brief, shown: list[Excerpt]) -> list[str]:
    """Says which passages suit which field. Left alone, a small model mixes them up."""
    pointers: list[str] = []
    for field, facets in FACETS[brief.category].items():
        numbers = [str(n) for n, e in enumerate(shown, 1) if _serves(brief, e, facets)]
        pointers.append(f"{field} {','.join(numbers) or 'none'}")
    return [
        f"Passages by field: {'; '.join(pointers)}.",
        f"JSON on one line, about {brief.entity.name} alone:",
    ]


def _serves(brief: Brief, excerpt: Excerpt, facets: tuple[str, ...]) -> bool:
    # Other people's deaths and wishes fill a biography too.
    own = excerpt.about or brief.category != "npcs" or "personality" in excerpt.facets
    return own and not set(facets).isdisjoint(excerpt.facets)


def _line(number: int, excerpt: Excerpt) -> str:
    where = f"({excerpt.source}) " if excerpt.source and excerpt.passage.kind != "sentence" else ""
    return f"[{number}] {where}{excerpt.alone or excerpt.passage.text}"


def within(
    brief: Brief, spec: ModelSpec, budget: int, allowance: int
) -> tuple[Question, list[Excerpt]]:
    """The fullest question whose worst case is at most `allowance`."""
    size = room(brief, spec, budget)
    question, shown = ask_about(brief, size)
    while size > 0 and (excess := question.worst_case(spec) - allowance) > 0:
        size -= max(excess // 2, 20)
        question, shown = ask_about(brief, size)
    return question, shown


def price(brief: Brief, spec: ModelSpec | None, budget: int) -> Price:
    entity = brief.entity
    if spec is not None:
        question, shown = ask_about(brief, room(brief, spec, budget))
        prose = sum(len(e.passage.text) for e in shown if e.passage.kind == "sentence")
        if prose >= _TOO_LITTLE:
            worst = question.worst_case(spec)
            least = ask_about(brief, 0)[0].worst_case(spec) + _LEAST_BYTES
            return Price(
                id=entity.id,
                name=entity.name,
                expected=question.expected(spec),
                worst=worst,
                least=min(worst, least),
            )
    return Price(id=entity.id, name=entity.name)
