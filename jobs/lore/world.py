"""Merges each entity's records from several zones into one."""

from collections.abc import Mapping

from ...checks import records
from ...contracts.package import Package
from ...contracts.records import Record
from ...contracts.world import Appearance, World
from .validator.merging import combine, repoint_record
from .validator.workings import CAST

_OF_THE_ZONE = ("part_in_zone", "phased_state")
"""Never part of the merged record."""
_BEST_FIRST = ("accepted", "flagged", "review")


def merge_zones(packages: Mapping[str, Package]) -> World:
    """`packages` are by slug, and are used up."""
    everyone = [record for package in packages.values() for record in package.records()]
    # One zone may have found that two ids are one entity, while another has met only one of them.
    moved = {like.id: record for record in everyone for like in record.merged}
    moved = {old: record for old, record in moved.items() if record.id not in moved}
    for record in everyone:
        for old, survivor in moved.items():
            repoint_record(record, old, survivor.id, survivor.called)
    world: dict[str, list[object]] = {}
    for category in CAST:
        found: dict[str, list[tuple[str, Record]]] = {}
        for slug, package in sorted(packages.items()):
            for record in package.of(category):
                survivor = moved.get(record.id, record).id
                found.setdefault(survivor, []).append((slug, record))
        world[category] = [_entity(*each) for each in found.items()]
    return World.model_validate(world)


def _entity(entity_id: str, versions: list[tuple[str, Record]]) -> dict[str, object]:
    best, *others = sorted(
        (record for _, record in versions),
        key=lambda r: (r.id != entity_id, r.status == "review", not r.written, -r.importance),
    )
    merged = best.model_copy(deep=True)
    # What awaits review in one zone must not enter the bible by way of another.
    for other in (other for other in others if other.status != "review"):
        combine(merged, other)
        if _BEST_FIRST.index(other.status) > _BEST_FIRST.index(merged.status):
            merged.status, merged.status_reasons = other.status, other.status_reasons
    for name in (name for name in _OF_THE_ZONE if hasattr(merged, name)):
        records.clear(merged, name)
    return {"record": merged, "zones": [_appearance(*each, merged) for each in versions]}


def _appearance(slug: str, record: Record, merged: Record) -> Appearance:
    differing = {
        name: value
        for name in records.content_fields(type(record))
        if not isinstance(value := getattr(record, name), list)
        if value != getattr(merged, name) and (value or name == "hostile")
    }
    return Appearance(
        zone=slug,
        importance=record.importance,
        status=record.status,
        particular=differing,
        evidence=[entry for entry in record.evidence if entry.field in differing],
    )
