"""Which reports are of one event, from the cards and the reviewer's decisions alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...checks.duplicates import SAME, Match
from ...contracts.jobs import Decision
from . import event_likeness
from .readings import Card, Line

_TELLING = ("name", "date", "location", "player_count")


class Report(NamedTuple):
    """One reading's account of one event."""

    card: Card
    at: int

    @property
    def line(self) -> Line:
        return self.card.lines[self.at]


@dataclass(eq=False)
class Group:
    reports: list[Report]
    reasons: dict[str, Match] = field(default_factory=dict[str, Match])
    """Why each id is among them."""
    doubts: list[tuple["Group", Match]] = field(default_factory=list[tuple["Group", Match]])
    decisions: list[Decision] = field(default_factory=list[Decision])
    """Those that stand, on the event and on its placements, in order."""

    @property
    def ids(self) -> set[str]:
        return {report.line.id for report in self.reports}

    @property
    def current(self) -> list[Report]:
        """An article's newest reading replaces its others, but never a model's of the same text."""
        articles: dict[str, list[Report]] = {}
        for report in sorted(self.reports, key=lambda each: each.card.read_at):
            articles.setdefault(report.card.article, []).append(report)
        chosen: list[Report] = []
        for reports in articles.values():
            same = [
                each for each in reports if each.card.text_sha256 == reports[-1].card.text_sha256
            ]
            best = max(reversed(same), key=lambda each: each.card.with_model)
            chosen += [each for each in same if each.card is best.card]
        return chosen

    def ruling(self) -> Decision | None:
        own = (each for each in reversed(self.decisions) if "/" not in each.record_id)
        return next((each for each in own if each.action in ("accept", "reject")), None)


def standing(log: Iterable[Decision]) -> list[Decision]:
    """An `undo` takes back what went before on its record, under any id in its `seen`."""
    kept: list[Decision] = []
    for decision in log:
        if decision.action == "undo":
            ids = {decision.record_id, *decision.seen}
            kept = [each for each in kept if ids.isdisjoint((each.record_id, each.into))]
        else:
            kept.append(decision)
    return kept


def groups(cards: Iterable[Card], log: Iterable[Decision]) -> list[Group]:
    """The same whatever the order of the imports."""
    decisions = standing(log)
    group_of: dict[str, Group] = {}
    for card in sorted(cards, key=lambda each: each.name):
        for at, line in enumerate(card.lines):
            group_of.setdefault(line.id, Group([])).reports.append(Report(card, at))
    lines = [_edited(group_of[key].reports[0].line, decisions) for key in sorted(group_of)]

    def join(one: str, other: str, match: Match) -> None:
        if (stays := group_of[one]) is not (goes := group_of[other]):
            stays.reports += goes.reports
            stays.reasons = {one: match, other: match} | stays.reasons | goes.reasons
            group_of.update(dict.fromkeys(goes.ids, stays))

    for each in decisions:
        if each.action == "merge" and {each.record_id, each.into} <= group_of.keys():
            join(each.into, each.record_id, Match(1, ["A reviewer merged them."]))
    # An `accept` has seen the events that it was told from.
    apart = [(d.record_id, other) for d in decisions if d.action == "accept" for other in d.seen]

    def are_two(one: Group, other: Group) -> bool:
        told = any({group_of.get(a), group_of.get(b)} == {one, other} for a, b in apart)
        return one is other or told

    found = [(lines[a].id, lines[b].id, match) for a, b, match in event_likeness.pairs(lines)]
    for a, b, match in found:
        one, other = group_of[a], group_of[b]
        names = {each.card.name for each in one.reports}
        side_by_side = any(each.card.name in names for each in other.reports)
        sure = match.score >= SAME or _is_revision(one, other)
        if sure and not side_by_side and not are_two(one, other):
            join(a, b, match)
    for decision in decisions:
        if group := group_of.get(decision.record_id.partition("/")[0]):
            group.decisions.append(decision)
    for a, b, match in found:
        one, other = group_of[a], group_of[b]
        gone = any((ruling := each.ruling()) and ruling.action == "reject" for each in (one, other))
        if not (gone or are_two(one, other) or any(other is each for each, _ in one.doubts)):
            one.doubts.append((other, match))
            other.doubts.append((one, match))
    return list(dict.fromkeys(group_of.values()))


def _is_revision(one: Group, other: Group) -> bool:
    """An article that corrects a name or a date keeps its leading players."""
    return any(
        a.card.article == b.card.article and set(a.line.leaders) & set(b.line.leaders)
        for a in one.reports
        for b in other.reports
    )


def _edited(line: Line, decisions: Sequence[Decision]) -> Line:
    edits = (each.values for each in decisions if each.record_id == line.id)
    changes = {name: values[name] for values in edits for name in _TELLING if name in values}
    return line.model_copy(update=changes)
