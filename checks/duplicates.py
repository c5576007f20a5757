"""The duplicate detector: whether two things with like names are one, and why."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ..contracts.names import fold, without_qualifier
from .wording import HONORIFICS, stems

SAME = 0.85
DOUBT = 0.5
"""From here up to `SAME`, a person decides."""
_WORD = re.compile(r"[^\W_]+")
_COUNTED = re.compile(r"\d+|[ivx]{1,5}|jr|sr|junior|senior|elder|younger")
_OPPOSITES = (
    ("lord", "lady"), ("king", "queen"), ("prince", "princess"), ("duke", "duchess"),
    ("baron", "baroness"), ("count", "countess"), ("mr", "mrs"), ("father", "mother"),
    ("brother", "sister"), ("emperor", "empress"), ("master", "mistress"), ("uncle", "aunt"),
)  # fmt: skip
_OPENERS = HONORIFICS | {"the"}
_LEAST_TO_MISSPELL = 7
"""In a shorter name, one letter makes another name."""


@dataclass(frozen=True)
class Identity:
    kind: str
    name: str
    aliases: Sequence[str] = ()
    """Names that the thing's own description gives it, or that redirect to it."""
    page: str = ""
    """Its canonical address, if it has one."""
    publisher: str = ""
    """Two pages of one publisher are presumed to be about two things."""
    description: str = ""
    facts: Mapping[str, frozenset[str]] = field(default_factory=dict[str, frozenset[str]])
    """What tells it from a namesake, such as a date of birth. Two values agree if they overlap."""

    @cached_property
    def words(self) -> tuple[str, ...]:
        return _words(self.name)

    @cached_property
    def bare(self) -> tuple[str, ...]:
        return _bare(self.words)

    @cached_property
    def other_names(self) -> dict[str, str]:
        return {"".join(_bare(_words(alias))): alias for alias in self.aliases}


class Match(NamedTuple):
    score: float
    reasons: list[str]


def _words(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(without_qualifier(name)).replace("'", "")))


def _bare(words: tuple[str, ...]) -> tuple[str, ...]:
    """Without the ranks and the article that open it."""
    at = next((n for n, word in enumerate(words) if word not in _OPENERS), 0)
    return words[at:] if words[at : at + 1] != ("of",) else words


def compare(one: Identity, other: Identity) -> Match:
    if one.kind != other.kind:
        return Match(0, [f"One is a {one.kind} and the other a {other.kind}."])
    if one.page and one.page == other.page:
        return Match(1, ["Both names lead to one page."])
    score, reason = _by_name(one, other)
    if not score:
        return Match(0, [reason])
    reasons = [reason]
    shared = sorted(key for key in one.facts if one.facts[key] and other.facts.get(key))
    differing = [key for key in shared if one.facts[key].isdisjoint(other.facts[key])]
    agreeing = [key for key in shared if key not in differing]
    if one.page and other.page and one.publisher == other.publisher:
        qualified = any(without_qualifier(each.name) != each.name for each in (one, other))
        score -= 0.6 if qualified else 0.2
        reasons.append("Their source gives each a page of its own.")
    if _described_alike(one, other):
        score += 0.15
        reasons.append("They are described alike.")
    if agreeing:
        score += 0.1 * min(2, len(agreeing))
        reasons.append(f"They agree in: {', '.join(agreeing)}.")
    if differing:
        score -= 0.45 * len(differing)
        reasons.append(f"They differ in: {', '.join(differing)}.")
    return Match(round(min(0.99, max(0, score)), 2), reasons)


def _described_alike(one: Identity, other: Identity) -> bool:
    names = stems(f"{one.name} {other.name}")
    ours, theirs = (stems(each.description) - names for each in (one, other))
    return len(ours & theirs) >= max(2, 0.6 * min(len(ours), len(theirs)))


def _by_name(one: Identity, other: Identity) -> tuple[float, str]:
    ours, theirs = "".join(one.bare), "".join(other.bare)
    ranks = {*one.words, *other.words}
    if any({a, b} <= ranks and (a in one.words) != (a in other.words) for a, b in _OPPOSITES):
        return 0, "Their titles are those of two people."
    if not ours or not theirs:
        return 0, "One has no name to compare."
    if ours == theirs:
        if "".join(one.words) == "".join(other.words):
            return 0.95, "The names differ at most in case, accents, spacing or a qualifier."
        # "Captain Vey" and "Lord Vey" may be brothers.
        two_ranks = len(one.bare) == 1 and one.bare != one.words and other.bare != other.words
        return 0.6 if two_ranks else 0.9, "The names differ only in an honorific."
    if theirs in one.other_names and ours in other.other_names:
        return 1.05, "Each has the other's name as an alias."
    for named, key in ((one, theirs), (other, ours)):
        if alias := named.other_names.get(key):
            return 0.9, f'"{alias}" is an alias of {named.name}.'
    counts = [[w for w in each.bare[1:] if _COUNTED.fullmatch(w)] for each in (one, other)]
    if counts[0] != counts[1]:
        return 0, "The names are numbered differently."
    shorter, longer = sorted((one.bare, other.bare), key=len)
    if len(shorter) < len(longer) and shorter in (longer[:1], longer[-1:], (longer[0], longer[-1])):
        return 0.7 if len(shorter) > 1 else 0.55, "One name is part of the other."
    score, reason = _by_spelling(ours, theirs)
    if one.page and other.page and one.publisher == other.publisher:
        # Relatives agree in much, and are often a letter or two apart.
        return (0.6, reason) if score >= SAME else (0, "The names are unlike.")
    return score, reason


def _by_spelling(ours: str, theirs: str) -> tuple[float, str]:
    shortest = min(len(ours), len(theirs))
    # The cheap tests first: importing the library costs more than a whole zone's comparisons.
    near = abs(len(ours) - len(theirs)) <= 2 and len(set(ours) ^ set(theirs)) <= 3
    if near and shortest >= _LEAST_TO_MISSPELL - 2:
        from rapidfuzz.distance import DamerauLevenshtein

        edits = DamerauLevenshtein.distance(ours, theirs)
        if edits == 1:
            sure = shortest >= _LEAST_TO_MISSPELL and _is_a_slip(ours, theirs)
            return 0.85 if sure else 0.6, "The names are a letter apart."
        if edits == 2 and shortest >= 2 * _LEAST_TO_MISSPELL - 2:
            return 0.5, "The names are two letters apart."
    return 0, "The names are unlike."


def _is_a_slip(ours: str, theirs: str) -> bool:
    """Whether they sound alike. Aerys and Aenys are two kings; Alicent and Allicent one queen."""

    def sound(name: str) -> str:
        name = name.replace("ph", "f").translate(str.maketrans("yckzw", "ikksv", "h"))
        return re.sub(r"(.)\1+", r"\1", name)

    return sound(ours) == sound(theirs) or sorted(ours) == sorted(theirs)


def _worth_comparing(identities: Sequence[Identity]) -> list[tuple[int, int]]:
    """Any two that `compare` could match share a page, a word, a start or an ending."""
    blocks: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for at, each in enumerate(identities):
        whole = "".join(each.bare)
        ends = (*each.bare[:1], *each.bare[-1:], f"{whole[:2]}-", f"-{whole[-4:]}")
        for key in {each.page, whole, *ends, *each.other_names} - {""}:
            blocks[each.kind, key].append(at)
    return sorted({pair for block in blocks.values() for pair in combinations(block, 2)})


def pairs(identities: Sequence[Identity]) -> Iterator[tuple[int, int, Match]]:
    """The indexes of each two that are, or may be, one thing.

    A name that fits two different things equally well is left in doubt for both.
    """
    found = [
        (a, b, match)
        for a, b in _worth_comparing(identities)
        if (match := compare(identities[a], identities[b])).score >= DOUBT
    ]
    alike = {(a, b) for a, b, match in found if match.score >= SAME}
    alike |= {(b, a) for a, b in alike}
    for a, b, match in found:
        rivals = (
            third
            for shared, partner in ((a, b), (b, a))
            for first, third in alike
            if first == shared and third != partner and (partner, third) not in alike
            and not identities[shared].page
        )  # fmt: skip
        if SAME <= match.score < 1 and (third := next(rivals, None)) is not None:
            match = Match(DOUBT, [*match.reasons, f"It could as well be {identities[third].name}."])
        yield a, b, match
