"""A page, or the body of one, as lines."""

import re

from ....sources.html import furniture
from ....sources.html.furniture import Element
from . import dates
from .text import Article, Draft, assemble

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_PARAGRAPHS = frozenset(
    {"p", "ul", "ol", "dl", "table", "blockquote", "section", "article", "details", "hr", *_LEVELS}
)
_LINES = frozenset({"div", "li", "dt", "dd", "summary", "caption", "tr", "br"})
_FOLDED = re.compile(r"collaps|spoiler|accordion|toggle|army-?list", re.I)
_PRE = "data-preformatted"
_SPACE = re.compile(r"[^\S\xa0]+")
_PUBLISHED = (
    "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='date']"
    "/@content | //time[contains(@class, 'published') or contains(@class, 'entry-date')"
    " or @pubdate]/@datetime"
)
_BESIDE = "//*[@id='comments' or @id='disqus_thread' or @id='sidebar' or @id='secondary']"


def read(html: str, url: str, title: str = "", published: str | None = None) -> Article:
    tree = furniture.parse(html)
    published = published or dates.of_stamp(str(next(iter(tree.xpath(_PUBLISHED)), "")))
    named = title or tree.xpath("string(//meta[@property='og:title']/@content)")
    named = " ".join((named or tree.xpath("string(//head/title)")).split())
    _spare(tree)
    writer = _Writer()
    writer.walk(furniture.content(tree))
    writer.end_line()
    first = next((draft for draft in writer.drafts if draft.text), Draft(""))
    # The title may be all that names the event.
    top = [Draft(named, 1), Draft("")] if named and (title or not first.level) else []
    return assemble([*top, *writer.drafts], url, named, published)


def _spare(tree: Element) -> None:
    """Keeps what is furniture on a wiki and content here: folded lists, tables, headers."""
    for element in tree.xpath(_BESIDE):
        if element.getparent() is not None:
            element.drop_tree()
    for element in tree.iter("pre"):
        element.set(_PRE, "")
    kept = "//pre | //figure[.//table] | //*[self::article or self::section or self::main]/header"
    for element in tree.xpath(kept):
        element.tag = "div"
    for element in tree.xpath("//*[@style or @hidden or @aria-hidden]"):
        if _FOLDED.search(furniture.marks(element)):
            for name in ("style", "hidden", "aria-hidden"):
                element.attrib.pop(name, None)


class _Writer:
    def __init__(self):
        self.drafts: list[Draft] = []
        self._words: list[str] = []
        self._level = self._box = self._boxes = 0
        self._item, self._marker = False, ""

    def end_line(self) -> None:
        text = _SPACE.sub(" ", "".join(self._words)).strip(" ").replace("\xa0", " ")
        if text.strip():
            self.drafts.append(Draft(self._marker + text, self._level, self._item, self._box))
            self._item, self._marker = False, ""
        self._words = []

    def walk(self, element: Element) -> None:
        tag, outer = element.tag, (self._level, self._box)
        self._break(tag)
        folded = tag == "div" and _FOLDED.search(furniture.marks(element))
        if folded or tag == "details" or _PRE in element.attrib:
            self._box = self._boxes = self._boxes + 1
        self._level = _LEVELS.get(tag, self._level)
        if _PRE in element.attrib:
            for br in element.iter("br"):
                br.tail = f"\n{br.tail or ''}"
            self.drafts += [Draft(s, box=self._box) for s in element.text_content().split("\n")]
        elif tag == "tr" and (cells := _cells(element)):
            self.drafts.append(Draft(" | ".join(cells), item=True, box=self._box))
        else:
            self._inside(element)
        self._break(tag)
        self._level, self._box = outer

    def _inside(self, element: Element) -> None:
        self._words.append(element.text or "")
        number = _number(element.get("start"), 1)
        for child in element:
            if child.tag == "li":
                self.end_line()
                number = _number(child.get("value"), number)
                self._item, self._marker = True, f"{number}. " if element.tag == "ol" else ""
                number += 1
            self.walk(child)
            self._words.append(child.tail or "")

    def _break(self, tag: str) -> None:
        if tag in _LINES or tag in _PARAGRAPHS:
            self.end_line()
        if tag in _PARAGRAPHS:
            self.drafts.append(Draft(""))


def _number(stated: str | None, otherwise: int) -> int:
    return int(stated) if stated and re.fullmatch(r"[0-9]{1,5}", stated) else otherwise


def _cells(row: Element) -> list[str]:
    """Empty for a row that only lays out a page."""
    if row.xpath(".//table | .//h1 | .//h2 | .//h3 | .//li | .//p[3] | .//br[3]"):
        return []
    cells = row.xpath("td | th")
    return [" ".join(cell.text_content().split()).replace("|", "\\|") for cell in cells]
