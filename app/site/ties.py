"""The ties between records, in the few kinds that a drawing can tell apart."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ...contracts.records import Faction, Npc, Record

TieKind = Literal["enemy", "ally", "kin", "serves", "member"]
LEGEND: dict[TieKind, str] = {
    "enemy": "Enemies and rivals",
    "ally": "Allies",
    "kin": "Family and lovers",
    "serves": "Service",
    "member": "Membership",
}
_KINDS: dict[str, TieKind] = {
    "enemy": "enemy", "rival": "enemy", "hostile": "enemy", "ally": "ally", "allied": "ally",
    "mentor": "ally", "family": "kin", "lover": "kin", "liege": "serves", "subordinate": "serves",
    "vassal": "serves", "overlord": "serves", "member": "member", "part": "member",
}  # fmt: skip


class Tie(NamedTuple):
    start: str
    end: str
    kind: TieKind
    word: str
    """What `end` is to `start`, or `member` or `part` for what `start` is of `end`."""
    former: bool


def kind_of(word: str) -> str:
    return _KINDS.get(word, "neutral")


def ties_among(records: Iterable[Record]) -> list[Tie]:
    """One for each pair: a present tie before a former one, then in the order of the legend."""
    by_id = {record.id: record for record in records}
    order, best = list(LEGEND), dict[frozenset[str], Tie]()
    found = (tie for record in by_id.values() for tie in _stated(record) if tie.end in by_id)
    for tie in sorted(found, key=lambda tie: (tie.former, order.index(tie.kind))):
        if tie.start != tie.end:
            best.setdefault(frozenset(tie[:2]), tie)
    return list(best.values())


def _stated(record: Record) -> Iterator[Tie]:
    stated: list[tuple[str, str, bool]] = []
    if isinstance(record, Npc):
        stated += ((r.npc_id, r.relationship_type, r.former) for r in record.relationships)
        stated += ((each, "member", False) for each in record.faction_ids)
        stated += ((each, "member", True) for each in record.former_faction_ids)
    elif isinstance(record, Faction):
        stated += ((s.faction_id, s.stance, s.former) for s in record.inter_faction)
        stated += [(record.parent_faction_id, "part", False)] if record.parent_faction_id else []
    return (
        Tie(record.id, to, _KINDS[word], word, was) for to, word, was in stated if word in _KINDS
    )
