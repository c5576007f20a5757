"""The CrawlCache: the one door to the sources, and the owner of the archive and the indexes."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ..contracts.errors import SourceError
from ..contracts.pages import Outline, Page, Site
from ..sources.dump import Dump
from ..sources.source import ARCHIVED, Located, Source
from .archive import Archive
from .workspace import Workspace

T = TypeVar("T")
_RECENT_PAGES = 48


class CrawlCache:
    """Implements `Pages`.

    Sources and the archive are used on one thread of their own. That keeps parsing off the event
    loop, and makes the second of two concurrent requests for a page find it already archived.
    """

    def __init__(self, workspace: Workspace):
        self._workspace = workspace
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="crawl-cache")
        self._closing = threading.Event()
        self._sources: dict[str, Source] = {}
        self._recent: dict[tuple[Located, bool], Page] = {}
        self._archive: Archive

    async def start(self) -> None:
        self._archive = await self._run(lambda: Archive(self._workspace.archive))

    async def stop(self) -> None:
        self._closing.set()
        await self._run(lambda: [each.close() for each in (*self._sources.values(), self._archive)])
        self._thread.shutdown()

    async def _run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _open(self, names: Sequence[str]) -> list[Source]:
        if not names:
            raise SourceError("The job names no source.")
        for name in names:
            if name not in self._sources:
                self._sources[name] = Dump(name, self._workspace.indexes, self._closing)
        return [self._sources[name] for name in names]

    async def _from_all(
        self, names: Sequence[str], ask: Callable[[Source], list[str]]
    ) -> list[str]:
        found = await self._run(lambda: [title for s in self._open(names) for title in ask(s)])
        return list(dict.fromkeys(found))

    async def _from_first(self, names: Sequence[str], ask: Callable[[Source], T]) -> T | None:
        return await self._run(lambda: next(filter(None, map(ask, self._open(names))), None))

    async def site(self, sources: Sequence[str], title: str = "") -> Site:
        home = await self._from_first(sources, lambda s: s.site if s.locate(title) else None)
        return home or await self._run(lambda: self._open(sources)[0].site)

    async def find(self, sources: Sequence[str], name: str) -> list[str]:
        return await self._from_first(sources, lambda source: source.find(name)) or []

    async def suggest(self, sources: Sequence[str], name: str) -> list[str]:
        return await self._from_all(sources, lambda source: source.suggest(name))

    async def backlinks(self, sources: Sequence[str], title: str) -> list[str]:
        return await self._from_all(sources, lambda source: source.backlinks(title))

    async def members(self, sources: Sequence[str], category: str) -> list[str]:
        return await self._from_all(sources, lambda source: source.members(category))

    async def search(self, sources: Sequence[str], phrase: str, limit: int) -> list[str]:
        return await self._from_all(sources, lambda source: source.search(phrase, limit))

    async def outlines(self, sources: Sequence[str], titles: Sequence[str]) -> dict[str, Outline]:
        def look_up() -> dict[str, Outline]:
            found: dict[str, Outline] = {}
            for source in self._open(sources):
                for title in titles:
                    if title not in found and (outline := source.outline(title)):
                        found[title] = outline
            return found

        return await self._run(look_up)

    async def read(self, sources: Sequence[str], address: str, run_id: str) -> Page | None:
        def look_up() -> Page | None:
            opened = zip(sources, self._open(sources), strict=True)
            pages = (
                self._read(s, address, run_id, name.startswith(ARCHIVED)) for name, s in opened
            )
            return next(filter(None, pages), None)

        return await self._run(look_up)

    def _read(self, source: Source, address: str, run_id: str, archived: bool) -> Page | None:
        if not (located := source.locate(address)):
            return None
        if (page := self._recent.pop((located, archived), None)) is None:
            if not (held := self._archive.find(located, or_latest=archived)) and archived:
                return None
            fetched, when = held or self._archive.add(located, source.fetch(located.title), run_id)
            page = source.parse(located.title, fetched.raw)
            page = page.model_copy(update={"revision": fetched.revision, "accessed_at": when})
            self._archive.keep_text(page.text)
        self._recent[located, archived] = page
        if len(self._recent) > _RECENT_PAGES:
            del self._recent[next(iter(self._recent))]
        return page

    async def text(self, sha256: str) -> str | None:
        return await self._run(lambda: self._archive.text(sha256))

    async def fetched(self, run_id: str) -> int:
        return await self._run(lambda: self._archive.fetched(run_id))
