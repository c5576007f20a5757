"""A worker's handle on the CrawlCache in another process."""

from collections.abc import Sequence
from typing import Any

from cachetools import LRUCache

from ..contracts.handles import Access
from ..contracts.pages import Outline, Page
from ..sources.addresses import is_url
from ..sources.source import OPEN_WEB
from .hosted import Handle
from .meter import Meter
from .packing import unpack, unpack_outlines

_OUTLINES = 6000
_PACKED_BYTES = 16 << 20


class PagesHandle(Handle):
    """Remembers what files gave a job, since its zones ask for much the same.

    A host is always asked through the CrawlCache, which tells each run what it failed to give.
    """

    def __init__(self, actor: Any, meter: Meter):
        super().__init__(actor)
        self._meter = meter
        self._outlines: LRUCache[object, Outline | None] = LRUCache(_OUTLINES)
        self._pages: LRUCache[object, bytes] = LRUCache(_PACKED_BYTES, len)

    async def read(self, access: Access, address: str) -> Page | None:
        key = (_scope(access), address)
        if data := self._pages.get(key):
            self._meter.record("page_reads", cache="hit")
        elif (data := await self._call("read_packed", access, address)) and key[0]:
            self._pages[key] = data
        return unpack(data) if data else None

    async def outlines(self, access: Access, titles: Sequence[str]) -> dict[str, Outline]:
        scope, kept = _scope(access), self._outlines
        found = {title: kept[scope, title] for title in titles if (scope, title) in kept}
        if new := [title for title in titles if title not in found]:
            found |= unpack_outlines(await self._call("outlines_packed", access, new))
            kept.update(((scope, title), found.get(title)) for title in new if scope)
        return {title: outline for title in titles if (outline := found.get(title))}


def _scope(access: Access) -> tuple[str, ...] | None:
    hosted = any(is_url(source) or source == OPEN_WEB for source in access.sources)
    return None if hosted else (access.job_id, *access.sources)
