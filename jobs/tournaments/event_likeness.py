"""Whether two reports are of one event. It puts events in the duplicate detector's terms."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import combinations

from rapidfuzz import fuzz

from ...checks import duplicates
from ...checks.duplicates import DOUBT, SAME, Identity, Match
from ...contracts.names import fold
from .readings import Line

_FILLER = re.compile(
    r"\b(?:(?:hosted|presented|sponsored) by .*|warhammer(?! world)|wh|(?:wh?)?40k|40[,. ]?000|the"
    r"|gt|grand|tournament|champs|championships?|singles|20\d\d)\b"
)
_NUMBER = re.compile(r"\d+|[ivx]{1,5}")
_WEEKEND = 3
"""Days. Further apart, two events of one name are two of a series."""
_SIZE_SLACK = 0.1
"""Reports count those who dropped out, or don't."""
_IN_DOUBT = SAME - 0.05
_UNLIKE = Match(0, [])


@lru_cache(maxsize=8192)
def _words(name: str) -> tuple[str, ...]:
    plain = fold(name).replace("'", "")
    return tuple(re.findall(r"[^\W_]+", _FILLER.sub(" ", plain)) or plain.split())


def _days_apart(one: Line, other: Line) -> int | None:
    if not one.date or not other.date:
        return None
    return abs((date.fromisoformat(one.date) - date.fromisoformat(other.date)).days)


def same_place(one: str, other: str) -> bool:
    """`Leeds` is `Leeds, England`, which is not `York, England`."""

    def within(narrow: str, wide: str) -> bool:
        return set(_words(narrow.partition(",")[0])) <= set(_words(wide))

    return within(one, other) or within(other, one)


def _agreement(one: Line, other: Line) -> dict[str, bool]:
    """Of each fact that both give."""
    agree: dict[str, bool] = {}
    if (days := _days_apart(one, other)) is not None:
        agree["day"] = days <= 1
    if one.location and other.location:
        agree["place"] = same_place(one.location, other.location)
    if (ours := one.player_count) and (theirs := other.player_count):
        agree["size"] = abs(ours - theirs) <= max(1, _SIZE_SLACK * max(ours, theirs))
    ranked = [(a, b) for rank, a in one.leaders for same, b in other.leaders if rank == same]
    if ranked:
        agree["leading players"] = any(fuzz.token_set_ratio(*pair) >= 85 for pair in ranked)
    return agree


def compare(one: Line, other: Line) -> Match:
    agree = _agreement(one, other)
    shared = len(set(one.leaders) & set(other.leaders))
    days, leaders = _days_apart(one, other), agree.get("leading players")
    if (days is None and leaders is False) or ((days or 0) > _WEEKEND and shared < 3):
        return _UNLIKE
    if shared >= 2 and agree.get("day"):
        # Nobody places at two events in one day. One report names the hall, the other the town.
        agree = {fact: True for fact, agrees in agree.items() if agrees}
    ours, theirs = _words(one.name), _words(other.name)
    reworded = ours != theirs and _are_similar(ours, theirs)
    match = duplicates.compare(
        Identity("event", " ".join(ours), facts=dict.fromkeys(agree, frozenset({"same"}))),
        Identity(
            "event", " ".join(theirs), aliases=[" ".join(ours)] * reworded,
            facts={fact: frozenset({"same" if a else "other"}) for fact, a in agree.items()},
        ),
    )  # fmt: skip
    agreeing = [fact for fact, agrees in agree.items() if agrees]
    if not match.score:
        twins = shared >= 2 or (len(agreeing) == len(agree) >= 3 and "day" in agree)
        reason = f"The names are unlike, but they agree in: {', '.join(agreeing)}."
        return Match(DOUBT, [reason]) if twins else _UNLIKE
    reasons = ["The names are similar." if reworded else match.reasons[0], *match.reasons[1:]]
    if ours == theirs:
        reasons[0] = "The names are the same, but for words such as GT or 40k."
    if not (agree.get("day") or shared >= 2) or len(agreeing) < 1 + reworded:
        return Match(min(match.score, _IN_DOUBT), [*reasons, "Too little else is known to agree."])
    namesakes = ours == theirs and agree.get("day") and leaders is not False
    return Match(max(match.score, DOUBT if namesakes else 0), reasons)


def _are_similar(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    numbers = [set(filter(_NUMBER.fullmatch, words)) for words in (ours, theirs)]
    if all(numbers) and numbers[0].isdisjoint(numbers[1]):
        return False
    return fuzz.token_set_ratio(" ".join(ours), " ".join(theirs)) >= 88


def pairs(lines: Sequence[Line]) -> Iterator[tuple[int, int, Match]]:
    """The indexes of each two that are, or may be, one event. The likeliest come first."""
    blocks: defaultdict[object, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        first = date.fromisoformat(line.date).toordinal() if line.date else None
        days = range(first, first + _WEEKEND + 1) if first else ()
        for key in {*days, *line.leaders}:
            blocks[key].append(at)
    near = {pair for block in blocks.values() for pair in combinations(block, 2)}
    undated = (at for at, line in enumerate(lines) if not line.date)
    near |= {(min(a, b), max(a, b)) for a in undated for b in range(len(lines)) if a != b}
    found = [(a, b, compare(lines[a], lines[b])) for a, b in sorted(near)]
    return iter(sorted((p for p in found if p[2].score >= DOUBT), key=lambda p: -p[2].score))
