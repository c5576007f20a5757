"""Confidence, from how complete the records are."""

from collections.abc import Sequence

from ...contracts.package import Category, Package
from ...contracts.records import Faction, Lore, NarrativeItem, Npc, Record, ZoneData

CEILING = 0.8
"""Full records from one source. More would take a second source that agrees."""
_FLOOR = 0.1
_SHALLOW_CAST = 0.4
_EMPTY = 0.2

_KEY_FIELDS: dict[type[Record], dict[str, int]] = {
    ZoneData: {
        "narrative_arc": 3,
        "description": 1,
        "political_climate": 2,
        "culture": 1,
        "locations": 1,
    },
    Npc: {
        "summary": 2,
        "role": 1,
        "personality": 2,
        "motivations": 2,
        "relationships": 1,
        "faction_ids": 1,
        "state": 1,
    },
    Faction: {
        "summary": 2,
        "level": 1,
        "ideology": 1,
        "goals": 2,
        "origin": 1,
        "key_members": 1,
        "inter_faction": 1,
    },
    Lore: {"content": 3, "category": 1, "era": 1},
    NarrativeItem: {"story_arc": 3, "wielder_lineage": 1, "significance": 1},
}
"""Weights. Fields that many worlds lack, such as levels and quests, are not among them."""
_FULL_PROSE = {"narrative_arc": 800, "content": 400, "story_arc": 300, "summary": 150}
"""Shorter than this, in characters, a field counts only in part."""


def of_record(record: Record) -> float:
    weights = _KEY_FIELDS[type(record)]
    filled = sum(weight * _fullness(record, name) for name, weight in weights.items())
    return round(_FLOOR + (CEILING - _FLOOR) * filled / sum(weights.values()), 2)


def _fullness(record: Record, name: str) -> float:
    value = getattr(record, name)
    return min(1, len(value) / _FULL_PROSE[name]) if name in _FULL_PROSE else float(bool(value))


def of_categories(package: Package) -> dict[Category, float]:
    scores: dict[Category, float] = {
        "zone": package.zone_data.confidence,
        "npcs": _mean(package.npcs),
        "factions": _mean(package.factions),
        "lore": _mean(package.lore),
        "narrative_items": _mean(package.narrative_items),
    }
    cast = package.npcs
    lacking = max(sum(not npc.personality for npc in cast), sum(not npc.role for npc in cast))
    if lacking * 2 > len(cast):
        scores["npcs"] = min(scores["npcs"], _SHALLOW_CAST)
    return scores


def _mean(records: Sequence[Record]) -> float:
    """Weighted by importance: a thin walk-on matters less than a thin lead."""
    weights = [max(record.importance, 0.05) for record in records]
    total = sum(record.confidence * weight for record, weight in zip(records, weights, strict=True))
    return round(total / sum(weights), 2) if records else _EMPTY
