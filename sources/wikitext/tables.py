"""Reads a table into rows that stand alone: each cell carries its column's heading."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..marked import plain

_SPAN = re.compile(r"(row|col)span\s*=\s*[\"']?(\d{1,3})", re.I)
_WIDEST = 64


class _Cell(NamedTuple):
    heading: bool
    attributes: str
    text: str


def rows(lines: list[str], render: Callable[[str], str]) -> list[str]:
    headings: list[str] = []
    carried: dict[int, tuple[int, str]] = {}
    result: list[str] = []
    for cells in _cells(lines):
        row = _spread(cells, carried, render)
        if all(cell.heading for cell in cells):
            if len(cells) > 1 or not headings:
                headings = [plain(text) for text in row]
            continue
        names = headings if len(headings) >= len(row) else []
        result.append(
            "; ".join(
                f"{names[column]}: {text}" if names and names[column] else text
                for column, text in enumerate(row)
                if text
            )
        )
    return result


def _spread(
    cells: list[_Cell], carried: dict[int, tuple[int, str]], render: Callable[[str], str]
) -> list[str]:
    """One text for each column, with the cells that earlier rows span into this one."""
    row: list[str] = []
    waiting = cells[::-1]
    while (waiting or len(row) in carried) and len(row) < _WIDEST:
        if len(row) in carried:
            left, text = carried.pop(len(row))
            width = 1
        else:
            cell = waiting.pop()
            spans = {axis.lower(): int(n) for axis, n in _SPAN.findall(cell.attributes)}
            left, width, text = spans.get("row", 1), spans.get("col", 1), render(cell.text)
        if left > 1:
            carried[len(row)] = (left - 1, text)
        row += [text] + [""] * (min(width, _WIDEST) - 1)
    return row


def _cells(lines: list[str]) -> list[list[_Cell]]:
    table: list[list[_Cell]] = [[]]
    for line in lines:
        if line.startswith(("{|", "|-", "|}", "|+")):
            table.append([])
        elif line.startswith(("|", "!")):
            for text in re.split(r"\|\||!!" if line[0] == "!" else r"\|\|", line[1:]):
                attributes, _, content = text.rpartition("|")
                table[-1].append(_Cell(line[0] == "!", attributes, content))
        elif table[-1]:
            last = table[-1][-1]
            table[-1][-1] = last._replace(text=f"{last.text}<br>{line.lstrip('*#:; ')}")
    return [cells for cells in table if cells]
