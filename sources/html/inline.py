"""Turns the elements within a line into marked text."""

import re
from collections.abc import Callable

from ..marked import link, plain
from .furniture import Element

Resolve = Callable[[str], str | None]
BLOCKS = frozenset(
    {
        "p", "div", "section", "article", "main", "aside", "header", "form", "figure", "center",
        "details", "summary", "blockquote", "ul", "ol", "li", "dl", "dt", "dd", "table", "tbody",
        "thead", "tr", "td", "th", "hr", "h1", "h2", "h3", "h4", "h5", "h6",
    }
)  # fmt: skip
_BREAK = "\x06"
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff]")
_FOOTNOTE = re.compile(r"\[[^\[\]]{1,30}\]")
_UNTIDY = re.compile(r" ?\([ ,;]*\)| (?=[,.;:)](?: |$))|(?<=\() ")
_GAP = re.compile(rf"{_BREAK}\s*{_BREAK}")


class Inline:
    def __init__(self, resolve: Resolve):
        self.resolve = resolve

    def text(self, text: str | None) -> str:
        return _UNSEEN.sub("", text or "")

    def marked(self, element: Element) -> str:
        if element.tag == "br":
            return _BREAK
        pieces = [self.text(element.text)]
        for child, following in zip(element, [*element[1:], None], strict=False):
            pieces += (self.marked(child), self.text(child.tail))
            # Names in a row of boxes have nothing between them but the boxes' edges.
            if not child.tail and _is_boxed_link(child) and _is_boxed_link(following):
                pieces.append(_BREAK)
        said = "".join(pieces)
        if element.tag == "sup" and _FOOTNOTE.fullmatch(plain(said).strip()):
            return ""
        if element.tag == "a" and (title := self.resolve(element.get("href", ""))):
            label = _tidy(plain(said))
            before, after = (" " * said[at].isspace() if said else "" for at in (0, -1))
            return f"{before}{link(self.text(title), label)}{after}" if label else ""
        return f"{_BREAK}{said}{_BREAK}" if element.tag in BLOCKS else said

    def line(self, element: Element) -> str:
        return _tidy(self.marked(element))

    def words(self, element: Element) -> str:
        return plain(self.line(element))

    def paragraphs(self, marked: str) -> list[str]:
        return list(map(_tidy, _GAP.split(marked)))

    def values(self, element: Element) -> list[str]:
        """Its lines. A note in brackets stays with the line before it."""
        found: list[str] = []
        for piece in filter(None, map(_tidy, self.marked(element).split(_BREAK))):
            if found and (piece.startswith("(") or found[-1].endswith(":")):
                found[-1] += f" {piece}"
            else:
                found.append(piece)
        return found


def _is_boxed_link(element: Element) -> bool:
    return element is not None and element.tag == "span" and element.find(".//a") is not None


def _tidy(text: str) -> str:
    return _UNTIDY.sub("", " ".join(text.replace(_BREAK, " ").split()))
