"""A package: everything that one run found out about one zone."""

from typing import Literal

from pydantic import BaseModel

from .pages import Tier
from .records import Engine, Faction, Lore, NarrativeItem, Npc, Record, ZoneData

FORMAT = 1

Category = Literal["zone", "npcs", "factions", "lore", "narrative_items"]


class Source(BaseModel):
    url: str
    title: str
    domain: str
    tier: Tier
    accessed_at: str
    revision: str
    sha256: str
    license: str
    topics: list[str] = []
    """The topics whose researchers read the page."""


class Gap(BaseModel):
    """An id that a record refers to, with no record of its own in this package."""

    category: Category
    id: str
    name: str
    named_by: list[str]


class Usage(BaseModel):
    budget: int = 0
    tokens: int = 0
    """Everything charged to the budget, `lost_tokens` included."""
    lost_tokens: int = 0
    """Worst cases charged in full because no usable report came."""
    calls: int = 0
    cached_calls: int = 0
    pages_fetched: int = 0
    """Pages that were not in the archive before this zone asked."""


class Package(BaseModel):
    format: int = FORMAT
    zone_name: str
    engine: Engine
    """`model` if a model wrote any record. Each record names its own engine."""
    model: str | None = None
    zone_data: ZoneData
    npcs: list[Npc] = []
    factions: list[Faction] = []
    lore: list[Lore] = []
    narrative_items: list[NarrativeItem] = []
    sources: list[Source] = []
    confidence: dict[Category, float] = {}
    conflicts: list[dict[str, object]] = []
    gaps: list[Gap] = []
    quality_warnings: list[str] = []
    """Codes, such as `shallow_narrative_arc`."""
    warning_details: dict[str, str] = {}
    """A sentence for each code."""
    also_mentioned: list[str] = []
    usage: Usage = Usage()

    def records(self) -> list[Record]:
        return [self.zone_data, *self.npcs, *self.factions, *self.lore, *self.narrative_items]


class Estimate(BaseModel):
    """What a dry run reports in place of a package."""

    zone_name: str
    pages: list[str]
    records: dict[Category, list[str]]
    budget: int
    calls: int
    tokens: int
