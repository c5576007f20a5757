"""Every prompt and topic hint, as Markdown."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Facet:
    """One thing that condensing must keep, and how to recognise it."""

    name: str
    weight: int
    """How many passages it gets for each turn of the dossier."""
    headings: tuple[str, ...]
    facts: tuple[str, ...]
    cues: tuple[str, ...]


@cache
def prompt(name: str) -> str:
    """An extractor's own instructions, after the rules that all of them share."""
    shared, own = ((_FOLDER / f"{part}.md").read_text("utf-8").strip() for part in ("rules", name))
    return f"{shared}\n{own}"


@cache
def hints(topic: str) -> tuple[Facet, ...]:
    """Reads `## name (weight)` sections with `- headings:`, `- facts:` and `- cues:` lists."""
    text = (_FOLDER / "hints" / f"{topic}.md").read_text("utf-8")
    return tuple(
        Facet(name, int(weight), *(_listed(key, body) for key in ("headings", "facts", "cues")))
        for name, weight, body in re.findall(
            r"^## (\w+) \((\d+)\)\n(.*?)(?=^## |\Z)", text, re.M | re.S
        )
    )


def _listed(key: str, body: str) -> tuple[str, ...]:
    found = re.search(rf"^- {key}:(.*(?:\n  .*)*)", body, re.M)
    return tuple(" ".join(word.split()) for word in found[1].split(",")) if found else ()
