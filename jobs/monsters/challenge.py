"""Challenge ratings, and what is usual at each.

The curves follow the table of the Lazy GM's 5e Monster Builder Resource Document (CC BY 4.0).
"""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ...contracts.errors import UsageError

RATINGS = (0, 0.125, 0.25, 0.5, *range(1, 31))
LEGENDARY = 17
"""From this rating up, every monster is."""
_XP = (
    10, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000,
    11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000,
    90_000, 105_000, 120_000, 135_000, 155_000,
)  # fmt: skip
_HIT_POINTS = ((0, 3), (0.125, 9), (0.5, 22), (2, 45), (4, 84), (7, 128), (15, 208), (20, 300),
               (27, 490), (30, 660))  # fmt: skip
_DAMAGE = ((0, 2), (0.5, 8), (1, 12), (4, 28), (5, 35), (19, 119), (21, 150), (30, 312))
_ARMOR = ((0, 10), (0.25, 11), (1, 12.2), (5, 14.6), (13, 18), (30, 26.6))
_GLYPHS = {"⅛": "1/8", "¼": "1/4", "½": "1/2", ",": "."}
_BETWEEN = re.compile(r"(?<=\d)\s*(?:-|\u2013|\u2014|\.\.|to)\s*")


class Usual(NamedTuple):
    hit_points: int
    armor_class: int
    """Also the usual save DC, and 8 more than the usual attack bonus."""
    damage: int
    """In a round, if every attack hits."""


def usual(cr: float) -> Usual:
    return Usual(*(round(_along(curve, cr)) for curve in (_HIT_POINTS, _ARMOR, _DAMAGE)))


def _along(curve: tuple[tuple[float, float], ...], cr: float) -> float:
    (left, low), (right, high) = next(pair for pair in pairwise(curve) if cr <= pair[1][0])
    return low + (high - low) * (cr - left) / (right - left)


def proficiency(cr: float) -> int:
    return 2 + max(0, int(cr) - 1) // 4


def experience(cr: float) -> int:
    return _XP[RATINGS.index(cr)]


def modifier(score: int) -> int:
    return (score - 10) // 2


def written(cr: float) -> str:
    return str(Fraction(cr))


def nearest(cr: float) -> float:
    return min(RATINGS, key=lambda rating: abs(rating - cr))


def steps(one: float, other: float) -> int:
    """How many ratings apart two are."""
    return abs(RATINGS.index(nearest(one)) - RATINGS.index(nearest(other)))


def span(text: str) -> tuple[float, float]:
    """The lowest and highest rating that `7`, `1/4`, `0.5` or `5-8` allows. Empty allows all."""
    if not text:
        return RATINGS[0], RATINGS[-1]
    plain = text.lower().translate(str.maketrans(_GLYPHS)).strip().removeprefix("cr").strip()
    ends = [_rating(end, text) for end in _BETWEEN.split(plain, maxsplit=1)]
    return min(ends), max(ends)


def _rating(end: str, text: str) -> float:
    number = re.fullmatch(r"\d{1,2}(?:/[1-9]|\.\d{1,3})?|\.\d{1,3}", end)
    if not number or Fraction(end) not in RATINGS:
        raise UsageError(
            f'"{text[:40]}" is no challenge rating. Those are 0, 1/8, 1/4, 1/2 and 1 to 30; '
            "a range is written 5-8."
        )
    return nearest(float(Fraction(end)))
