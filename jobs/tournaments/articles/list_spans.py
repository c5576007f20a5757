"""Where the army lists are. Their lines are neither headings nor results, whatever they say."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from .text import Line

_POINTS = re.compile(r"(?i)\d\s?(?:points|pts?)\b|\[\d{2,4}\]|\(\d{2,4}\)")
_PART = re.compile(r"(?i)[•◦*+·-]|\d{1,2}x?\s|(?:exported|created)\s|enhancements?\b|warlord\b")
LABEL = re.compile(
    r"(?i)(?:(?:the|army|full|winning)\s){0,2}list\b(?:\W{1,5}click\sto\s\w+)?\W{0,3}$"
    r"|.{0,60}click\sto\s(?:expand|show|view)\W{0,3}$"
)
_LEAST_UNITS = 3
_PROSE = 160
_LONGEST_HEADER = 30


def find(lines: Sequence[Line], ends_a_list: Callable[[Line], bool]) -> Iterator[range]:
    """The numbers of each list's lines."""
    for box, grouped in groupby(lines, key=lambda line: line.box):
        group = list(grouped)
        inside = [line for line in group if not LABEL.match(line.text)]
        label = lines[inside[0].number - 1].text if inside and inside[0].number else ""
        priced = sum(map(_is_priced, inside))
        # Results can be folded away too, lists and all.
        whole = sum(map(ends_a_list, inside)) <= 1 and (
            priced >= _LEAST_UNITS or LABEL.match(label)
        )
        if box and inside and whole and not (inside[0].level and ends_a_list(inside[0])):
            yield range(inside[0].number, inside[-1].number + 1)
        elif priced >= _LEAST_UNITS:
            yield from _in_running_text(group, ends_a_list)


def _is_priced(line: Line) -> bool:
    return bool(_POINTS.search(line.text[:400]))


def _in_running_text(lines: list[Line], ends_a_list: Callable[[Line], bool]) -> Iterator[range]:
    def is_outside(line: Line) -> bool:
        prose = len(line.text) > _PROSE and ". " in line.text and not _PART.match(line.text)
        titled = line.text.lower().endswith(("points)", "pts)", "pts]"))
        return (prose and not titled) or bool(LABEL.match(line.text)) or ends_a_list(line)

    labelled = False
    for outside, grouped in groupby(lines, key=is_outside):
        run = list(grouped)
        priced = [at for at, line in enumerate(run) if _is_priced(line)]
        if not outside and len(priced) >= _LEAST_UNITS:
            first, last = priced[0], priced[-1]
            if labelled and first <= _LONGEST_HEADER:
                first = 0
            while first and (not run[first].opens or _PART.match(run[first - 1].text)):
                first -= 1
            for line in run[last + 1 :]:
                if line.level or (line.opens and not (line.item or _PART.match(line.text))):
                    break
                last += 1
            yield range(run[first].number, run[last].number + 1)
        labelled = bool(LABEL.match(run[-1].text))
