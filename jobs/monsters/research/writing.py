"""Has a model write a worker's blocks. It returns typed data, and code renders them.

A related monster's traits are always the SRD's own words. The model adds how to adapt them.
"""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, Field

from .... import prompts
from ....contracts.monsters import Block, Relevance
from ....models.question import Question
from ....models.shapes import Answer, Shape
from ..srd.creature import plain
from . import jotting
from .prose import RULES
from .tools import Brief, Result

_ANSWER_TOKENS = 300
_CITATION = re.compile(r" ?\[\d+\]")
_ONE = Field(max_length=1, json_schema_extra={"minItems": 1})


class Related(Shape):
    result: int
    adaptation: str
    relevance: Relevance


class Scratchpad(Shape):
    result: int
    power_name: str
    power: str
    motif: str
    hook: str
    relevance: Relevance


class Ideas(Answer):
    scratchpad: Annotated[list[Scratchpad], _ONE]


class Jottings(Answer):
    related: Annotated[list[Related], _ONE]
    scratchpad: Annotated[list[Scratchpad], _ONE]


def question(listing: str, assignment: str, *, has_creatures: bool) -> Question:
    lines = prompts.text("monster_notes").splitlines()
    asked = "\n".join(line for line in lines if has_creatures or not line.startswith("related:"))
    shape = Jottings if has_creatures else Ideas
    return Question(asked, f"Results:\n{listing}\n\n{assignment}", shape, _ANSWER_TOKENS)


def blocks(answer: BaseModel | None, brief: Brief, results: list[Result]) -> Iterator[Block]:
    """`results` are all that the tools returned, in the order of their numbers.

    A number that none has stays a reference, for the reducer to drop and count.
    """
    numbered = dict(enumerate(results, 1))
    for related in answer.related if isinstance(answer, Jottings) else ():
        result, adaptation = numbered.get(related.result), _clean(related.adaptation)
        if result and result.creature:
            block = jotting.related(brief, result, related.relevance, adaptation)
            yield block.model_copy(update={"engine": "model" if adaptation else "code"})
        else:
            yield Block(
                type="related-monster", relevance=related.relevance, research_summary=adaptation,
                source_refs=[_ref(related.result, result)], body=adaptation, engine="model",
            )  # fmt: skip
    for pad in answer.scratchpad if isinstance(answer, Jottings | Ideas) else ():
        name, hook = _clean(pad.power_name).rstrip("."), _clean(pad.hook)
        said = {f"Power. {name}": _clean(pad.power), "Motif": _clean(pad.motif), "Hook": hook}
        yield Block(
            type="scratchpad",
            relevance=pad.relevance,
            research_summary=name and f"An idea: {name}, with a motif and a hook.",
            source_refs=[_ref(pad.result, numbered.get(pad.result))],
            body="\n\n".join(f"{label}: {text}" for label, text in said.items() if text),
            powers=[name],
            hook="" if RULES.search(hook) else hook,
            engine="model",
        )


def _ref(number: int, result: Result | None) -> str:
    return result.reference.ref if result else f"result:{number}"


def _clean(text: str) -> str:
    return _CITATION.sub("", plain(text))
