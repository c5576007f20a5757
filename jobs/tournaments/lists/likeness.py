"""Lists that are one list. They are linked and never merged: two players may field the same."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from ....checks import duplicates, gate
from ....contracts.army_lists import ArmyList
from ....contracts.findings import Likeness
from .vocabulary import key

_MOSTLY = 0.7
"""The share of their units that two versions of a list have in common."""


def link(armies: Sequence[ArmyList]) -> None:
    """Fills `duplicates`. Two that may be versions of one list go to review."""
    units = [Counter((key(unit.name), unit.points) for unit in army.units) for army in armies]
    for a, b in combinations(range(len(armies)), 2):
        if armies[a].faction != armies[b].faction:
            continue
        shared = (units[a] & units[b]).total() / max(units[a].total(), units[b].total())
        if shared < _MOSTLY or not (match := _compare(armies[a], armies[b], shared)):
            continue
        for army, other in ((armies[a], armies[b]), (armies[b], armies[a])):
            url, name = other.source.url if other.source else "", other.title or "an untitled list"
            army.duplicates.append(
                Likeness(id=url, name=name, score=match.score, reasons=match.reasons)
            )
            if match.score < duplicates.SAME:
                doubt = f'It may be another version of "{name}".'
                army.status = gate.decide(army.confidence, failures=[doubt]).status
                army.status_reasons = list(dict.fromkeys([doubt, *army.status_reasons]))


def _compare(one: ArmyList, other: ArmyList, shared: float) -> duplicates.Match | None:
    if shared == 1 and _forces(one) == _forces(other):
        return duplicates.Match(1, ["They have the same detachments, units and points."])
    if not (one.title and other.title):
        return None
    match = duplicates.compare(
        *(duplicates.Identity("list", each.title or "") for each in (one, other))
    )
    if match.score < duplicates.DOUBT:
        return None
    reason = f"{shared:.0%} of their units are the same."
    return duplicates.Match(duplicates.DOUBT, [*match.reasons, reason])


def _forces(army: ArmyList) -> tuple[str | None, list[str]]:
    return army.subfaction, sorted(army.detachments)
