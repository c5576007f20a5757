"""Balance periods: the stretches of time in which the rules and the points stood still."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from ...contracts.balance import BalanceUpdate


class Boundary(NamedTuple):
    day: date
    name: str = ""


@dataclass(frozen=True)
class Period:
    start: date | None = None
    end: date | None = None
    """Its last day. Either is None where the period is open."""
    updates: tuple[str, ...] = ()
    """The names of what began it."""
    dated: bool = True

    @property
    def name(self) -> str:
        if not self.dated:
            return "Undated events"
        if self.start and self.end:
            return f"{spelt(self.start)} to {spelt(self.end)}"
        if self.start:
            return f"Since {spelt(self.start)}"
        return f"Up to {spelt(self.end)}" if self.end else "All dates"

    def holds(self, day: date | None) -> bool:
        if day is None or not self.dated:
            return day is None and not self.dated
        return (self.start or day) <= day <= (self.end or day)


def spelt(day: date) -> str:
    return f"{day.day} {day:%b} {day.year}"


def boundaries_of(updates: Iterable[BalanceUpdate]) -> list[Boundary]:
    """An FAQ clarifies the rules and starts no period."""
    return [
        Boundary(each.date, each.title)
        for each in updates
        if each.date and each.kind != "faq" and each.status != "review"
    ]


def periods(boundaries: Iterable[Boundary]) -> list[Period]:
    """The latest first, and last the one for undated events. A boundary's day begins a period."""
    names: dict[date, list[str]] = {}
    for day, name in sorted(set(boundaries)):
        names.setdefault(day, []).extend(filter(None, [name]))
    found: list[Period] = []
    end = None
    for start in reversed(names):
        found.append(Period(start, end, tuple(names[start])))
        end = max(start, date.min + timedelta(1)) - timedelta(1)
    return [*found, Period(None, end), Period(dated=False)]
