"""Puts lore in order of time, as far as its eras can be read as years."""

import re
from collections.abc import Iterable

from ...contracts.records import Lore

_YEAR = re.compile(r"(-?)(\d[\d,]*)")
_BEFORE = re.compile(r"\bB[A-Z]{1,2}\b|(?i:\b(?:before|ago)\b)")
_AFTER = re.compile(r"\b(?:A[A-Z]{1,2}|CE)\b|(?i:\bafter\b)")
UNDATED = "Undated"


def by_era(lore: Iterable[Lore]) -> list[tuple[str, list[Lore]]]:
    """Years in order, then named eras as they were met, then what has none."""
    eras: dict[str, list[Lore]] = {}
    for entry in lore:
        eras.setdefault(entry.era or UNDATED, []).append(entry)
    return sorted(eras.items(), key=lambda pair: _when(pair[0]))


def _when(era: str) -> tuple[int, int]:
    if not (found := _YEAR.search(era)):
        return (2 if era == UNDATED else 1), 0
    before, after = _BEFORE.search(era, found.end()), _AFTER.search(era, found.end())
    past = bool(found[1]) or bool(before and (not after or before.start() < after.start()))
    return 0, int(found[2].replace(",", "")[:15]) * (-1 if past else 1)
