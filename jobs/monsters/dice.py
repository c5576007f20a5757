"""Dice, and their averages as stat blocks state them: rounded down."""

import re
from typing import NamedTuple, Self

ROLL = re.compile(r"\b(\d{1,4}) ?\((\d{1,3})d(\d{1,3})(?: ?([-+\u2212\u2013]) ?(\d{1,4}))?\)")
"""An average with its dice, as in `7 (1d8 + 3)`."""
HIT_DIE = {"tiny": 4, "small": 6, "medium": 8, "large": 10, "huge": 12, "gargantuan": 20}
SIZES = tuple(HIT_DIE)
_SIDES = (4, 6, 8, 10, 12)
_COMFORTABLE = 8
"""More dice than this are slow to add up."""


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int = 0

    @classmethod
    def of(cls, roll: re.Match[str]) -> Self:
        """From a match of `ROLL`."""
        return cls(int(roll[2]), int(roll[3]), int(roll[5] or 0) * (1 if roll[4] == "+" else -1))

    @property
    def average(self) -> int:
        return self.number * (self.sides + 1) // 2 + self.bonus

    @property
    def compact(self) -> str:
        return f"{self.number}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    def __str__(self) -> str:
        return f"{self.average} ({self.compact.replace('+', ' + ').replace('-', ' - ')})"


def near(average: float, bonus: int = 0, sides: int = 6) -> Dice:
    """The dice with that bonus that come closest, with `sides` preferred."""

    def fault(dice: Dice) -> float:
        missed = abs(dice.average - average) / max(average, 1)
        awkward = dice.sides == 12 or (dice.sides == 4 and dice.number > 2)
        odd = 0.04 * (dice.sides != sides) + 0.08 * (awkward and dice.sides != sides)
        return missed + odd + 0.01 * max(0, dice.number - _COMFORTABLE)

    counts = {each: max(1, round((average - bonus) * 2 / (each + 1))) for each in _SIDES}
    return min((Dice(number, each, bonus) for each, number in counts.items()), key=fault)
