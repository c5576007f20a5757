"""The validator's rules for a zone. Warnings never keep a package from being published."""

import re
from collections.abc import Callable, Mapping

from ...checks.quotes import drop_inexact
from ...contracts.package import Category, Package, Source
from ...contracts.records import Faction, Lore, NarrativeItem, Npc, Record, ZoneData
from . import confidence
from .cross_reference import find_gaps, share_facts
from .dossier import Survey

_SHALLOW_ARC = 200
_ACCEPTED = 0.6
_DUNGEON = re.compile(
    r"(?i)\b(?:dungeons?|mines|(?:an?|the|\w+'s) (?:\w+ )?(?:mine|lair))\b|(?-i:\bMine\b)"
)


def assemble(
    survey: Survey, records: Mapping[Category, list[bytes]], sources: list[Source]
) -> Package:
    package = Package(
        zone_name=survey.zone.name,
        engine="extractive",
        zone_data=ZoneData.model_validate_json(records["zone"][0]),
        npcs=list(map(Npc.model_validate_json, records["npcs"])),
        factions=list(map(Faction.model_validate_json, records["factions"])),
        lore=list(map(Lore.model_validate_json, records["lore"])),
        narrative_items=list(map(NarrativeItem.model_validate_json, records["narrative_items"])),
        sources=sources,
        also_mentioned=survey.also_mentioned,
        warning_details=dict(survey.warnings),
    )
    # A page can turn out to say nothing that stands alone.
    for category in ("npcs", "factions", "lore", "narrative_items"):
        listed: list[Record] = getattr(package, category)
        package.also_mentioned += [r.page for r in listed if r.page and not r.evidence]
        listed[:] = [record for record in listed if record.evidence]
    share_facts(package)
    if any(record.engine == "model" for record in package.records()):
        package.engine = "model"
    return package


def validate(package: Package, texts: Mapping[str, str], names: Mapping[str, str]) -> None:
    """`texts` are the archived pages by hash; `names` are those of the ids that records mention."""
    for record in package.records():
        if dropped := drop_inexact(record, texts):
            record.notes.append(
                f"Emptied because a quote did not match its source: {', '.join(dropped)}."
            )
            package.warning_details["inexact_quotes"] = "Some quotes did not match the archive."
        record.confidence = confidence.of_record(record)
        # Exact quotes vouch for excerpts. Nothing has yet checked what a model made of them.
        sound = record.engine == "extractive" and not dropped
        record.status = "accepted" if sound and record.confidence >= _ACCEPTED else "flagged"
    package.confidence = confidence.of_categories(package)
    package.gaps = find_gaps(package, names)
    package.warning_details |= {code: text for code, applies, text in _WARNINGS if applies(package)}
    package.quality_warnings = list(package.warning_details)


def _lacks_antagonists(package: Package) -> bool:
    zone = package.zone_data
    told = " ".join(
        [zone.description, zone.narrative_arc, *(place.name for place in zone.locations)]
    )
    has_dungeon = any(place.kind == "dungeon" for place in zone.locations) or _DUNGEON.search(told)
    villain = any(npc.hostile or npc.role in ("boss", "antagonist") for npc in package.npcs)
    enemy = any(
        faction.hostile or any(other.stance == "hostile" for other in faction.inter_faction)
        for faction in package.factions
    )
    return bool(has_dungeon) and not villain and not enemy


_WARNINGS: tuple[tuple[str, Callable[[Package], bool], str], ...] = (
    (
        "shallow_narrative_arc",
        lambda package: len(package.zone_data.narrative_arc) < _SHALLOW_ARC,
        f"The zone's story is under {_SHALLOW_ARC} characters.",
    ),
    (
        "no_npc_personality_data",
        lambda package: bool(package.npcs) and not any(npc.personality for npc in package.npcs),
        "The sources describe no character's personality.",
    ),
    (
        "model_wrote_nothing",
        lambda package: bool(package.model) and package.engine == "extractive",
        "A model was configured, but every record is an excerpt.",
    ),
    (
        "missing_antagonists",
        _lacks_antagonists,
        "The zone has a dungeon, but no hostile character or faction was found.",
    ),
)
