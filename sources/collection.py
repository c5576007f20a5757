"""Pages held in memory, with their links, categories and words: what a folder and a site share."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..contracts.names import fold
from ..contracts.pages import Outline, Page
from . import titles
from .reading import Reading, as_outline, as_page
from .source import Located


class Document(NamedTuple):
    page: Page
    outline: Outline
    version: str
    linked: frozenset[str]
    folded: str


class Collection:
    def __init__(self):
        self.documents: dict[str, Document] = {}
        """By title."""
        self._titles: dict[str, str] = {}
        """By every other name and address that leads to one."""

    def add(self, reading: Reading, url: str, version: str, names: Iterable[str] = ()) -> None:
        page = as_page(reading, url)
        outline = as_outline(reading, page, names)
        linked = frozenset(title for section in outline.sections for title in section.links)
        self.documents[page.title] = Document(page, outline, version, linked, fold(page.text))
        for name in (url, *outline.redirects):
            self._titles.setdefault(name, page.title)

    def held(self, name: str) -> Document | None:
        return self.documents.get(name) or self.documents.get(self._titles.get(name, ""))

    def locate(self, address: str) -> Located | None:
        found = self.held(address)
        return found and Located(found.page.title, found.page.url, found.version)

    def outlines(self, titles: Sequence[str]) -> dict[str, Outline]:
        return {title: found.outline for title in titles if (found := self.held(title))}

    def find(self, name: str) -> list[str]:
        named = [name] if self.held(name) else []
        named = named or titles.meant(name, self.documents) or titles.meant(name, self._titles)
        return sorted({found.page.title for found in map(self.held, named) if found})

    def suggest(self, name: str) -> list[str]:
        near, rest = titles.nearest(name, sorted(self.documents))
        return list(dict.fromkeys([*near, *Collection.search(self, name, 3)] or rest))[:5]

    def backlinks(self, title: str) -> list[str]:
        found = self.held(title)
        names = {found.page.title, *found.outline.redirects} if found else {title}
        return sorted(t for t, each in self.documents.items() if not names.isdisjoint(each.linked))

    def members(self, category: str) -> list[str]:
        key = fold(category)
        return sorted(
            t for t, d in self.documents.items() if key in map(fold, d.outline.categories)
        )

    def search(self, phrase: str, limit: int) -> list[str]:
        key = fold(phrase)
        # Chinese and Japanese put no space around a word.
        whole = re.compile(rf"(?<![a-z]){re.escape(key)}(?![a-z])")
        hits = (
            (-len(whole.findall(each.folded)) / (1000 + len(each.folded)), title)
            for title, each in self.documents.items()
            if key in each.folded
        )
        return [title for score, title in sorted(hits) if score][:limit]

    def parse(self, title: str, raw: str) -> Page:
        return self.documents[title].page
