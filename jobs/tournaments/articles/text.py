"""An article as lines of plain text, whatever it came as. Evidence points into that text."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from ....contracts.errors import PageTooLarge
from ....contracts.findings import Evidence

MOST_LINES = 100_000


class Draft(NamedTuple):
    """A line before it has a place. An empty one parts paragraphs."""

    text: str
    level: int = 0
    """Of a heading, from 1 to 6."""
    item: bool = False
    box: int = 0
    """Lines with one number here are in one fold-out or preformatted block."""


class Line(NamedTuple):
    number: int
    start: int
    end: int
    text: str
    level: int
    item: bool
    box: int
    opens: bool
    """Whether it begins a paragraph."""


@dataclass(frozen=True)
class Article:
    url: str
    title: str
    published: str | None
    text: str
    lines: tuple[Line, ...]

    @cached_property
    def sha256(self) -> str:
        return sha256(self.text.encode()).hexdigest()

    @cached_property
    def _headings(self) -> list[Line]:
        return [line for line in self.lines if line.level]

    def cite(self, field: str, start: int, end: int) -> Evidence:
        above = bisect_right(self._headings, start, key=lambda line: line.start)
        return Evidence(
            field=field,
            url=self.url,
            section=self._headings[above - 1].text[:200] if above else "",
            sha256=self.sha256,
            start=start,
            end=end,
            quote=self.text[start:end],
        )


def assemble(drafts: Iterable[Draft], url: str, title: str, published: str | None) -> Article:
    pieces: list[str] = []
    lines: list[Line] = []
    at, opens = 0, True
    for written, level, item, box in drafts:
        if not (text := written.strip()):
            opens = True
            continue
        if len(lines) >= MOST_LINES:
            raise PageTooLarge(f"It has over {MOST_LINES:,} lines.")
        # An army list's indentation tells models from their wargear.
        before = (
            "\n" * (1 + opens if lines else 0) + written[: len(written) - len(written.lstrip())]
        )
        start = at + len(before)
        at = start + len(text)
        pieces += (before, text)
        lines.append(Line(len(lines), start, at, text, level, item, box, opens))
        opens = False
    return Article(url, title, published, "".join(pieces), tuple(lines))
