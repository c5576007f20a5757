"""A worker's three tools. A model reads their docstrings, and code calls them the same way."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from ....checks.instructions import instructions_in
from ....contracts.handles import Access, Pages
from ....contracts.jobs import LoreNote, MonsterJob
from ....contracts.monsters import Maker, Reference, ToolCall
from ..challenge import written
from ..concept import Concept
from ..lexicon import themes
from ..srd.bestiary import Bestiary
from ..srd.creature import PHYSICAL, Creature, Feature, plain
from ..statblock.adapting import adapt
from ..statblock.design import Attack, Borrowed, Special
from .angles import Angle, Plan
from .notes import search_notes
from .prose import within

FEWEST_CALLS, MOST_CALLS = 2, 5
_RESULTS, _FEATURES = 3, 2
_OWN_FEATURES = 6
_NOTABLE = 0.7
_TELLS = (
    "saving throw",
    "true form",
    "regains",
    "attack",
    "hide",
    "swarm",
    "climb",
    "move through",
)
_FLAW = re.compile("Weakness|Sensitivity|Suscept|Aversion")
_OF_ITS_BODY = re.compile(
    r"(?:Water|Air|Fire) Form|Amorphous|Ooze Cube|Tree Stride|Gibbering|False Appearance|"
    r"Muco?us|Shriek$|Whelm|Undead Fortitude"
)
"""Features that make sense only for a creature of their owner's type."""
ToolName = Literal["srd_lookup", "lore_search", "web_search"]


class Brief(BaseModel):
    """What the supervisor gives a worker, beside the job's description and constraints."""

    plan: Plan
    angle: Angle
    wave: int
    summary: list[str]
    covered: list[str]
    """The creatures' keys, the references and the powers that findings already have."""
    allowance: int = 0
    """Tokens that its requests may reserve. With none, code does the work."""
    enough: int = 0
    """Tokens after which it calls no more tools."""


@dataclass
class Result:
    reference: Reference
    creature: Creature | None = None
    features: list[Feature] = field(default_factory=list[Feature])
    note: LoreNote | None = None


class Tools:
    def __init__(
        self, job: MonsterJob, brief: Brief, bestiary: Bestiary, pages: Pages, access: Access
    ):
        self._job, self._brief, self._bestiary = job, brief, bestiary
        self._pages, self._access = pages, access
        self._base = bestiary.by_key[brief.plan.base]
        self.calls: list[ToolCall] = []
        self.results: dict[str, Result] = {}
        """By reference, in the order of their numbers."""
        self.caller: Maker = "code"

    def bound(self) -> list[Callable[[str], Awaitable[str]]]:
        """Those that have something to search."""
        lore, web = bool(self._job.lore), bool(self._job.crawl.search)
        return [self.srd_lookup, *[self.lore_search] * lore, *[self.web_search] * web]

    async def srd_lookup(self, query: str) -> str:
        """Game rules: official 5E monsters and their powers. It has no stories.

        Args:
            query: A monster's name, or one theme such as fire.
        """
        bestiary, query = self._bestiary, query[:200]
        if named := bestiary.named(query):
            found = [self._creature(named, [])]
            found += (self._creature(c, []) for c in bestiary.kin(named, self._brief.plan.cr)[:8])
        else:
            matches = bestiary.search(self._read(query), self._brief.plan.cr, self._base)
            found = [self._creature(match.creature, match.features) for match in matches[:12]]
        return self._returned("srd_lookup", query, _distinct(found))

    async def lore_search(self, query: str) -> str:
        """This campaign's own world: its factions, places, people and history. It has no rules.

        Args:
            query: A few words, such as faction or a name.
        """
        notes = search_notes(self._job.lore, query[:600], anything=bool(self._job.zone))
        found = [
            Result(
                Reference(ref=f"lore:{n.id}", title=n.name, url=n.url, text=within(n.text, 55)),
                note=n,
            )
            for n in notes
            if f"lore:{n.id}" not in self._brief.covered
        ]
        return self._returned("lore_search", query, found)

    async def web_search(self, query: str) -> str:
        """The real world: myths, folklore and animals. It knows neither the rules nor the campaign.

        Args:
            query: A few words, as for a search engine.
        """
        hits = await self._pages.web_search(self._access, query[:200])
        found: list[Result] = []
        for hit in hits:
            title, text = plain(hit.title)[:100], within(plain(hit.snippet), 50)
            is_data = text and not instructions_in(f"{hit.title} {hit.snippet}")
            if is_data and hit.url not in self._brief.covered:
                found.append(Result(Reference(ref=hit.url, title=title, url=hit.url, text=text)))
        return self._returned("web_search", query, found)

    def listing(self, results: list[Result]) -> str:
        numbers = {ref: number for number, ref in enumerate(self.results, 1)}
        references = (each.reference for each in results)
        return "\n".join(f"[{numbers[r.ref]}] {r.title}: {r.text}" for r in references)

    def _returned(self, tool: ToolName, query: str, found: list[Result]) -> str:
        kept = [self.results.setdefault(each.reference.ref, each) for each in found[:_RESULTS]]
        refs = [each.reference.ref for each in kept]
        self.calls.append(ToolCall(tool=tool, query=query[:200], by=self.caller, returned=refs))
        return self.listing(kept) or "Nothing new was found."

    def _read(self, query: str) -> Concept:
        """The angle's own query means just what the angle is about, whatever else its word can."""
        angle, concept = self._brief.angle, self._bestiary.read(query)
        if query == angle.query and angle.kind == "theme":
            return Concept([], themes=[themes()[angle.about]])
        if query == angle.query and angle.kind == "habitat" and concept.environment:
            return Concept([], environment=concept.environment)
        return concept

    def _creature(self, creature: Creature, matching: list[Feature]) -> Result | None:
        """None if it has nothing that is new and that another monster could use."""
        plan, angle, covered = self._brief.plan, self._brief.angle, self._brief.covered
        is_base = creature is self._base
        # Ideas for a theme that no creature shows are made for the base, and cite it.
        is_fallback = is_base and angle.kind == "theme" and bool(self.calls) and not self.results
        if not is_fallback and (creature.key in covered or (is_base and angle.kind != "form")):
            return None
        if creature.family == self._base.family and not is_base:
            return None
        if angle.kind in ("habitat", "words") and self.caller == "code" and not matching:
            return None
        ranked = matching or sorted(creature.features, key=lambda f: -self._notability(creature, f))
        if is_base:
            features = [f for f in ranked if adapt(creature, f, plan.noun, plan.cr)][:_OWN_FEATURES]
            features = [f for f in features if self._notability(creature, f) > -1] or features
        else:
            casting = [f for f in ranked if f.name == "Spellcasting" and angle.kind == "likeness"]
            features = [*casting, *(f for f in ranked if self._is_news(creature, f))][:_FEATURES]
        if not features and not is_base:
            return None
        title = f"{creature.name} (CR {written(creature.cr)} {creature.type})"
        text = " ".join(f"{each.name}: {gist(each, 22)}" for each in features[:3])
        return Result(
            Reference(ref=f"srd:{creature.key}", title=title, text=text), creature, features
        )

    def _is_news(self, creature: Creature, feature: Feature) -> bool:
        plan, angle = self._brief.plan, self._brief.angle
        own = {each.name.removesuffix("s") for each in self._base.features}
        part = adapt(creature, feature, plan.noun, plan.cr)
        if not part or feature.name.removesuffix("s") in own or feature.name in self._brief.covered:
            return False
        if isinstance(part, Borrowed) and not {n.removesuffix("s") for n in part.needs} <= own:
            return False
        is_bodily = _OF_ITS_BODY.match(feature.name) and creature.type != plan.type
        is_racial = feature.section == "trait" and creature.type == "humanoid"
        is_racial &= feature.name.split()[0] in creature.name
        is_bodily = is_bodily or (feature.name == "Swarm" and plan.noun != "swarm")
        if is_bodily or is_racial or (_FLAW.search(feature.name) and angle.kind != "theme"):
            return False
        # What "hurls lightning" has no use for Hurl Flame.
        if angle.kind == "words" and not isinstance(part, Borrowed) and part.damage not in PHYSICAL:
            return False
        if angle.kind == "kin":
            # Its kin's breaths differ only in an element, which is the description's to choose.
            is_notable = (
                not isinstance(part, Special) and self._notability(creature, feature) >= _NOTABLE
            )
            return is_notable and feature.section == angle.about
        if isinstance(part, Attack) and angle.kind != "likeness":
            is_named = angle.kind == "theme" and themes()[angle.about].shows_in(feature.name)
            return (
                part.is_spell
                or part.damage not in PHYSICAL
                or (is_named and bool(part.rider or part.range))
            )
        return True

    def _notability(self, creature: Creature, feature: Feature) -> float:
        """What changes a fight comes before what is only rare, and a plain attack last."""
        part = adapt(creature, feature, "it", creature.cr)
        if isinstance(part, Attack):
            return 0.4 if part.rider else -1
        weight = 0.5 * any(word in feature.text.lower() for word in _TELLS)
        weight -= 0.5 * bool(_FLAW.search(feature.name))
        return weight + 0.6 * self._bestiary.rarity(feature) + 0.5 * bool(feature.usage)


def gist(feature: Feature, words: int) -> str:
    """An attack's is what it does on a hit."""
    _, hit, after = feature.text.partition("Hit: ")
    return within(after if hit else feature.text, words)


def _distinct(found: list[Result | None]) -> list[Result]:
    """Three dragons with one breath are one result."""
    kept: list[Result] = []
    for result in filter(None, found):
        had = {feature.name for each in kept for feature in each.features}
        if not result.features or result.features[0].name not in had:
            kept.append(result)
    return kept
