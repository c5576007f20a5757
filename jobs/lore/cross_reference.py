"""Reads a package's records against each other."""

from collections.abc import Iterator, Mapping

from ...contracts.package import Category, Gap, Package
from ...contracts.records import Npc, Record, Relationship, RelationshipType

_FEW_MEMBERS = 5
_SEEN_FROM_THE_OTHER_SIDE: dict[RelationshipType, RelationshipType] = {
    "ally": "ally", "rival": "rival", "family": "family", "enemy": "enemy", "lover": "lover",
    "liege": "subordinate", "mentor": "subordinate", "subordinate": "liege",
}  # fmt: skip


def share_facts(package: Package) -> None:
    """Adds members to factions that list few, and the other side of each stated relationship."""
    factions = {faction.id: faction for faction in package.factions}
    cast = {npc.id: npc for npc in package.npcs}
    stated = {npc.id: list(npc.relationships) for npc in package.npcs}
    for npc in package.npcs:
        for at, faction in enumerate(map(factions.get, npc.faction_ids)):
            members = faction.key_members if faction else []
            if faction and npc.name not in members and len(members) < _FEW_MEMBERS:
                _append(faction, "key_members", npc.name, npc, f"faction_ids[{at}]")
        # A model's mistake should not spread to a record that it didn't write.
        for at, bond in enumerate(stated[npc.id] if npc.engine == "extractive" else ()):
            if (other := cast.get(bond.npc_id)) and (mirrored := _mirror(npc, bond, other)):
                _append(other, "relationships", mirrored, npc, f"relationships[{at}]")


def _mirror(npc: Npc, bond: Relationship, other: Npc) -> Relationship | None:
    """None if the other's record already has it."""
    kind = _SEEN_FROM_THE_OTHER_SIDE[bond.relationship_type]
    known = {r.relationship_type for r in other.relationships if r.npc_id == npc.id}
    if kind in known or (kind == "liege" and "mentor" in known):
        return None
    told = bond.description
    if not told.endswith("."):  # An infobox's value, such as "Father: Aldous".
        told = f"{npc.name}'s {told[:1].lower()}{told[1:]}"
    return Relationship(
        npc_id=npc.id, name=npc.name, relationship_type=kind, description=told, former=bond.former
    )


def _append(record: Record, field: str, value: object, giver: Record, given: str) -> None:
    items: list[object] = getattr(record, field)
    renamed = {"field": f"{field}[{len(items)}]"}
    record.evidence += [e.model_copy(update=renamed) for e in giver.evidence if e.field == given]
    items.append(value)


def _references(package: Package) -> Iterator[tuple[str, Category, list[str]]]:
    for npc in package.npcs:
        yield npc.id, "npcs", [bond.npc_id for bond in npc.relationships]
        yield npc.id, "factions", npc.faction_ids + npc.former_faction_ids
    for faction in package.factions:
        others = [stance.faction_id for stance in faction.inter_faction] + faction.exclusive_with
        yield faction.id, "factions", [*others, *filter(None, [faction.parent_faction_id])]


def find_gaps(package: Package, names: Mapping[str, str]) -> list[Gap]:
    present = {record.id for record in package.records()}
    gaps: dict[str, Gap] = {}
    for record_id, category, others in _references(package):
        for other in (other for other in others if other not in present):
            gap = gaps.setdefault(
                other, Gap(category=category, id=other, name=names.get(other, other), named_by=[])
            )
            if record_id not in gap.named_by:
                gap.named_by.append(record_id)
    return list(gaps.values())
