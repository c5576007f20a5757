"""Finds a page's infobox: one that is marked as such, or a table that comes before the prose."""

import re
from collections.abc import Iterator

from ..marked import Block
from . import furniture
from .furniture import Element
from .inline import Inline

_THEME = re.compile(r"\b(?:pi-theme|type|infobox|ib)-([a-z]+)\b")
_LONGEST_KEY = 40
_HEADS = re.compile(r"(?i)|field|key|attribute|property|info\w*|stats?|detail|aspect|category")
"""What stands above the keys of a table of two columns."""


def take(root: Element, inline: Inline) -> tuple[str, list[Block]]:
    """Takes the infobox out of the tree. Returns its name, which may be empty, and its values."""
    marked = next((each for each in root.iter() if furniture.is_infobox(each)), None)
    box = marked if marked is not None else _leading_table(root)
    if box is None or box is root:
        return "", []
    facts = [
        Block("fact", value, key[:1].upper() + key[1:])
        for key, cell in _pairs(box, inline)
        for value in inline.values(cell)
        if 0 < len(key) <= _LONGEST_KEY
    ]
    if facts or marked is not None:
        box.drop_tree()
    themes = [name for name in _THEME.findall(box.get("class", "")) if name != "wikia"]
    return " ".join(["Infobox", *themes]) if facts else "", facts


def _leading_table(root: Element) -> Element:
    for element in root.iter("table", "dl", "p", "ul", "ol"):
        if element.tag in ("table", "dl"):
            return element
        if element.text_content().strip():
            return None
    return None


def _pairs(box: Element, inline: Inline) -> Iterator[tuple[str, Element]]:
    def key(element: Element) -> str:
        return inline.words(element).rstrip(": ")

    for label in box.xpath(".//*[contains(@class, '-label')][not(self::th or self::td)] | .//dt"):
        if label.getnext() is not None:
            yield key(label), label.getnext()
    rows = [row.xpath("th | td") for row in box.iter("tr")]
    heads = rows[0] if rows and all(cell.tag == "th" for cell in rows[0]) else []
    named = heads and not _HEADS.fullmatch(key(heads[0]))
    if (
        named
        and len(rows) == 2
        and len(rows[1]) == len(heads) > 1
        and (len(heads) > 2 or box.get("class"))
    ):
        yield from zip(map(key, heads), rows[1], strict=True)
        return
    if all(len(cells) <= 2 for cells in rows) or furniture.is_infobox(box):
        # Markdown makes a heading of a table's first row, whatever it holds.
        for cells in rows if named else rows[bool(heads) :]:
            if len(cells) == 2:
                yield key(cells[0]), cells[1]
