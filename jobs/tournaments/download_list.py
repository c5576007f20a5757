"""Asks for the list of downloads, page by page."""

import asyncio
from urllib.parse import urljoin

import msgspec

from ...contracts.balance import Download
from ...contracts.errors import SourceError, Unavailable
from ...contracts.handles import Access, Pages
from ...contracts.jobs import WatchJob
from ...contracts.pages import Wanted
from ...sources.addresses import is_url
from . import downloads
from .downloads import Entry, Sheet
from .update_kinds import kind_of

MOST_PAGES = 20
MOST_DOWNLOADS = 2000
_QUERY = {"index": "downloads_v2", "searchTerm": "", "gameSystem": "warhammer-40000"}


class DownloadList:
    def __init__(self, pages: Pages, access: Access, job: WatchJob):
        self._pages, self._access, self._job = pages, access, job
        self.url = job.sources[0] if job.sources else downloads.API
        self.problems: list[str] = []
        """Why a part of it was not read."""

    async def read(self) -> list[Download]:
        """Raises if there is no download at all."""
        sheets = [await self._first()]
        try:
            await self._rest(sheets)
        except SourceError as error:
            self.problems.append(f"Only a part of the list was read. {error}")
        entries: dict[str, Entry] = {}
        for entry in (entry for sheet in sheets for entry in sheet.entries):
            if entry.url not in entries or not kind_of(entries[entry.url].title):
                entries[entry.url] = entry
        unread = [title for sheet in sheets for title in sheet.unread]
        if not entries:
            why = "no entry names a file, so the API may have changed" if unread else "it is empty"
            raise downloads.no_list(self.url, why)
        if len(entries) > MOST_DOWNLOADS:
            raise SourceError(f"{self.url} lists over {MOST_DOWNLOADS:,} downloads.")
        self.problems += [f'The list names no file for "{t}".' for t in unread if kind_of(t)]
        if nameless := unread.count(""):
            self.problems.append(f"Entries with neither a title nor a file: {nameless}.")
        listed = list(entries.values())
        sha256 = await self._pages.keep_text(downloads.as_text(listed))
        return list(downloads.downloads(listed, self.url, sha256))

    async def _first(self) -> Sheet:
        """The API takes a POST. A page, or a saved reply on a plain server, takes a GET."""
        path = self.url.partition("?")[0].lower()
        if not is_url(self.url) or path.endswith((".html", ".htm", ".json")):
            return await self._ask(None)
        try:
            return await self._ask({})
        except Unavailable as error:
            if not self._job.sources or not _may_take_a_get(error):
                raise
        return await self._ask(None)

    async def _rest(self, sheets: list[Sheet]) -> None:
        """Whether pages count from 0 or from 1 is not documented, so a repeated one is skipped."""
        total = sheets[0].pages
        if total > 1 and not is_url(self.url):
            raise SourceError(f"The file is one page of {total}.")
        for number in range(1, min(total, MOST_PAGES) + 1):
            if len(sheets) >= min(total, MOST_PAGES):
                break
            sheet = await self._ask({"page": number})
            if sheet.entries and all(sheet.entries != each.entries for each in sheets):
                sheets.append(sheet)
            elif number > 1:
                break
        if len(sheets) < total:
            why = "which is the limit" if len(sheets) == MOST_PAGES else "and no more were given"
            raise SourceError(f"It has {total} pages: {len(sheets)} came, {why}.")

    async def _ask(self, page: dict[str, int] | None) -> Sheet:
        job = self._job
        query = {**_QUERY, "language": job.language, **(page or {})}
        post = None if page is None else msgspec.json.encode(query)
        wanted = Wanted(self.url, post, fresh=True, api=post is not None)
        got = await self._pages.document(self._access, wanted)
        # A list from elsewhere has its files on its own host, unless the user says where they are.
        beside = urljoin(got.url, "/") if _is_elsewhere(self.url) else ""
        assets = job.assets or beside or downloads.ASSETS
        base = got.url if is_url(self.url) else f"{assets.rstrip('/')}/"
        return await asyncio.to_thread(
            downloads.read, got.data, self.url, base, assets, got.content_type
        )


def _is_elsewhere(url: str) -> bool:
    return is_url(url) and url.split("/")[2].lower() != downloads.API.split("/")[2]


def _may_take_a_get(error: Unavailable) -> bool:
    """How servers turn down a POST. A challenge is never asked again in another way."""
    return str(error).endswith((" 400.", " 404.", " 405.", " 501."))
