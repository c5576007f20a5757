"""Streams the pages of a MediaWiki XML export, keeping the newest revision of each."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, cast
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from ..contracts.errors import SourceError
from .unpack import stream_text
from .wikitext.dialect import Dialect

MAX_REVISION_CHARACTERS = 16 << 20
"""Eight times what MediaWiki allows by default."""
MAX_XML_DEPTH = 32

_REDIRECT = re.compile(r"\s*#\w+\s*:?\s*\[\[([^\]|\n]+)")


@dataclass
class SiteInfo:
    name: str = ""
    base: str = ""
    language: str = "en"
    dialect: Dialect = field(default_factory=Dialect)


class ExportedPage(NamedTuple):
    title: str
    namespace: int
    revision: str
    timestamp: str
    text: str
    redirect: str
    """The target with its fragment, or empty."""


def read_export(path: Path, site: SiteInfo, on_page: Callable[[ExportedPage], None]) -> None:
    """Fills `site` before the first call of `on_page`."""
    reader = _Reader(path, site, on_page)
    try:
        stream_text(path, reader.feed)
    except ParseError as error:
        problem = "is damaged" if reader.root is not None else "is not a MediaWiki export"
        raise SourceError(f"{path} {problem} ({error}).") from None
    if reader.root is None:
        raise SourceError(f"{path} is not a MediaWiki export: it holds no XML.")
    try:
        reader.parser.close()
    except ParseError:
        raise SourceError(
            f"{path} is truncated after {reader.pages:,} pages: download it again."
        ) from None


class _Reader:
    def __init__(self, path: Path, site: SiteInfo, on_page: Callable[[ExportedPage], None]):
        self.path, self.site, self.on_page = path, site, on_page
        self.parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
        self.root: Element | None = None
        self.prefix = ""
        self.newest: tuple[str, int, str] | None = None
        self.begun = False
        self.depth = self.pending = self.pages = 0

    def feed(self, text: str) -> None:
        if self.root is None:
            text = text if self.begun else text.lstrip()
            self.begun = self.begun or bool(text)
            if "<!ENTITY" in text.partition("<mediawiki")[0]:
                raise SourceError(f"{self.path} declares XML entities, which no export does.")
        self.pending += len(text)
        if self.pending > MAX_REVISION_CHARACTERS:
            raise SourceError(f"{self.path} holds a page over {MAX_REVISION_CHARACTERS >> 20} MB.")
        self.parser.feed(text)
        for event, element in cast(list[tuple[str, Element]], self.parser.read_events()):
            if event == "start":
                self._start(element)
            else:
                self._end(element)

    def _start(self, element: Element) -> None:
        self.depth += 1
        if self.depth > MAX_XML_DEPTH:
            raise SourceError(f"{self.path} nests XML deeper than {MAX_XML_DEPTH} levels.")
        if self.root is None:
            if not element.tag.endswith("mediawiki"):
                name = element.tag.rpartition("}")[2]
                raise SourceError(f"{self.path} is not a MediaWiki export: it starts <{name}>.")
            self.root, self.prefix = element, element.tag.removesuffix("mediawiki")
            self.site.language = element.get("{http://www.w3.org/XML/1998/namespace}lang", "en")

    def _end(self, element: Element) -> None:
        self.depth -= 1
        if self.depth == 2 and element.tag == self.prefix + "revision":
            number = self._text(element, "id")
            rank = self._text(element, "timestamp"), int(number) if number.isdecimal() else 0
            if self.newest is None or rank >= self.newest[:2]:
                self.newest = (*rank, element.findtext(self.prefix + "text") or "")
            element.clear()
            self.pending = 0
        elif self.depth == 1 and self.root is not None:
            if element.tag == self.prefix + "page":
                self._page(element)
            elif element.tag == self.prefix + "siteinfo":
                self._site(element)
            self.root.clear()
            self.pending = 0

    def _text(self, element: Element, name: str) -> str:
        return (element.findtext(self.prefix + name) or "").strip()

    def _site(self, element: Element) -> None:
        self.site.name, self.site.base = (
            self._text(element, "sitename"),
            self._text(element, "base"),
        )
        self.site.dialect.first_letter = self._text(element, "case") != "case-sensitive"
        self.site.dialect.namespaces = {
            name.text.lower(): int(name.get("key", "0"))
            for name in element.iter(self.prefix + "namespace")
            if name.text and name.get("key", "").lstrip("-").isdecimal()
        }

    def _page(self, element: Element) -> None:
        newest, self.newest = self.newest, None
        title, number = self._text(element, "title"), self._text(element, "ns")
        if newest is None or not title:
            return
        timestamp, revision, text = newest
        marker, written = element.find(self.prefix + "redirect"), _REDIRECT.match(text)
        redirect = ""
        if written and (marker is not None or "redirect" in written[0].lower()):
            redirect = written[1]
        elif marker is not None:
            redirect = marker.get("title", "")
        namespace = int(number) if number.isdecimal() else self.site.dialect.namespace(title)
        self.pages += 1
        self.on_page(ExportedPage(title, namespace, str(revision or ""), timestamp, text, redirect))
