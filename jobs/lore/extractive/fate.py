"""How a character's story ends."""

import re

from ....contracts.records import Npc
from ..dossier import Brief, Excerpt
from ..draft import Draft
from ..vocabulary import under
from .bonds import relate
from .prose import bare, join, lead

_SLAIN = (
    r"(?:killed|slain|murdered|executed|beheaded|assassinated|poisoned|stabbed|hanged|cut down)"
)
_DIES = re.compile(
    rf"\b(?:die[sd]|perishe[sd]|succumb(?:s|ed)|(?:is|was|being) (?:\w+ ){{0,3}}{_SLAIN})\b"
)
_KILLS = r"(?:kill(?:s|ed|ing)|slays|slew|murder(?:s|ed|ing)|execute[sd]|behead(?:s|ed|ing))"
_SOMEONE_ELSE = re.compile(
    r"\b(?:that|who|whom|when|after|if|as|until|because)\b[^,]*$|\b(?:his|her) \w+ $|[A-Z]\w+ $"
    r"|\b(?:have|had|nearly|almost|not) $"
)
DATES_ONLY = "Died: "
"""Opens a fate for which only the infobox speaks."""
_LEAST = 45
"""A shorter sentence is seldom a fate."""


def fate(brief: Brief, draft: Draft[Npc]) -> None:
    if draft.record.state == "dead":
        _death(brief, draft)
        return
    story = [e for e in brief.sentences() if under(e.passage.section, "story")]
    for ending in (lead(brief)[3:][-1:], story[-1:]):
        if ending and ending[0].about and len(ending[0].alone) >= _LEAST:
            draft.fill("fate", *join(ending, 500))


def _death(brief: Brief, draft: Draft[Npc]) -> None:
    name = brief.entity.name
    names = "|".join(map(re.escape, (name, name.split()[0])))
    killed = re.compile(
        rf"\b{_KILLS} (?:{names})\b(?!'| [A-Z])|\b(?:{names})\b(?!').* to (?:his|her) death\b"
    )
    sentences = brief.sentences("fate")
    endings = [e for e in sentences if killed.search(e.alone) or _own_death(e)]
    ending = [e for e in endings if not e.passage.section][-1:] or endings[-1:]
    draft.set("fate", *join(ending, 500))
    for excerpt in filter(_own_death, ending):
        for link in excerpt.passage.links:
            killer = brief.mentions.get(link.title)
            by = rf"{_SLAIN}(?: \w+){{0,3}} by (?:[\w'-]+,? ){{0,5}}{re.escape(link.label)}(?!')"
            if killer and killer.kind == "character" and re.search(by, excerpt.alone):
                relate(draft, killer, "enemy", excerpt.alone, [excerpt], former=False)
                break
    deaths = brief.facts("death")[:2]
    draft.fill(
        "fate", f"{DATES_ONLY}{'; '.join(bare(fact.passage.value) for fact in deaths)}.", deaths
    )


def _own_death(excerpt: Excerpt) -> bool:
    death = _DIES.search(excerpt.predicate)
    return bool(death) and not _SOMEONE_ELSE.search(excerpt.predicate[: death.start()])
