"""Any site that is no MediaWiki, as a source. It is crawled outwards from the zone's page."""

import heapq
import re
import time
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

import msgspec

from ...contracts.errors import Unavailable
from ...contracts.names import fold, short_hash, slug
from ...contracts.pages import Outline, Site
from .. import titles
from ..addresses import is_url, normalise
from ..collection import Collection, Document
from ..html.reader import read_html
from ..marked import separate
from ..source import STALE_AFTER, Fetched, Located, Session
from ..store import Store
from . import pages

_NOT_A_PAGE = re.compile(
    r"(?i)\.(?:jpe?g|png|gif|svg|webp|ico|pdf|zip|gz|mp[34]|ogg|css|js|json|xml|rss|woff2?)$"
    r"|/(?:log(?:in|out)|sign-?(?:in|up|out)|register|cart|search|feed|wp-admin)(?:/|$)"
)
_ACTION = re.compile(r"(?i)\b(?:action|do|oldid|diff|replytocom|share|sort|filter|utm_\w+)=")
_NUMBERED = re.compile(r"(/(?:npc|zone|item|quest|faction|object)=\d+)/[^/]*$")
"""On a game's database, the words after the number are only for show."""
_FORGIVE_AFTER = 600
_FOR_A_NAME = 30
"""Pages that are looked through for a name that no link has."""


class Stored(msgspec.Struct, frozen=True):
    url: str
    html: str
    """Empty if there is no such page."""
    at: float

    @classmethod
    def of(cls, download: pages.Download) -> "Stored":
        return cls(*download, time.time())


def canonical(address: str) -> str:
    return _NUMBERED.sub(r"\1", re.sub(r"/index\.html?$", "", normalise(address)))


class WebSite(Collection):
    """A link's title is its address, since a page's name is known only once it has been fetched.

    With no `start`, it is the open web: it has the pages that are asked for by address, and follows
    no link.
    """

    def __init__(self, start: str, session: Session, store: Store):
        super().__init__()
        self._start, self._session, self._store = start, session, store
        self._hosts = {_host(start)} if start else set[str]()
        self._anchors: dict[str, str] = {}
        """Addresses by the words that link to them."""
        self._spelt: dict[str, str] = {}
        """Each address as a page gave it: a server may mind a trailing slash."""
        self._leads: dict[str, list[str]] = {}
        self._visited: dict[str, str] = {}
        """Where each address led; empty if nowhere."""
        self._fetched: dict[str, int] = {}
        self._failed: dict[str, tuple[float, Unavailable]] = {}
        self._name, self._crawls = "", bool(start)
        if start and not self._visit(start):
            raise Unavailable(f"{start} is not a web page that exists.")
        self.site = Site(self._name or _host(start), start, 0)

    def _title_of(self, address: str) -> str | None:
        parts = urlsplit(address)
        ours = parts.scheme in ("http", "https") and _host(address) in self._hosts
        if not ours or _NOT_A_PAGE.search(parts.path) or _ACTION.search(parts.query):
            return None
        self._spelt.setdefault(canonical(address), address.partition("#")[0])
        return canonical(address)

    def _visit(self, address: str) -> Document | None:
        key = canonical(address)
        if key not in self._visited:
            stored = self._stored(key, self._spelt.get(key, address))
            if stored is None:
                return None
            url = self._visited[key] = stored.html and canonical(stored.url)
            if url and not self.held(url):
                self._add(stored, url, key)
        return self.held(self._visited[key])

    def _stored(self, key: str, address: str) -> Stored | None:
        session, stored = self._session, self._store.get("page", key, Stored)
        crawl, run = session.access.crawl, session.access.run_id
        stale = not stored or crawl.mode == "fresh" or time.time() > stored.at + STALE_AFTER
        if not stale or crawl.mode == "archived":
            return stored
        when, failure = self._failed.get(key, (0, None))
        if failure and time.monotonic() < when + _FORGIVE_AFTER:
            raise failure
        self._fetched[run] = self._fetched.get(run, 0) + 1
        if self._fetched[run] > crawl.most_pages:
            limit = f"{crawl.most_pages} pages of {_host(address)} were read, which is the limit."
            session.note("page_limit", limit)
            return stored
        try:
            found = pages.download(session, address)
        except Unavailable as error:
            if not stored:
                self._failed[key] = time.monotonic(), error
                raise
            session.note(error.code, f"{error} An earlier copy was used.")
            return stored
        stored = Stored.of(found or pages.Download(address, ""))
        self._store.put("page", key, stored)
        return stored

    def _add(self, stored: Stored, url: str, asked: str) -> None:
        if self._start and not self.documents:
            self._hosts.add(_host(url))
        reading = read_html(stored.html, stored.url, self._title_of)
        name = reading.title or unquote(url.rpartition("/")[2]) or _host(url)
        taken = name in self.documents
        reading.title = (
            f"{name} ({urlsplit(url).path.strip('/').replace('/', ' ') or short_hash(url)})"
            if taken
            else name
        )
        # One word for a folder, as in /factions/, says what is in it. A longer one is a title.
        reading.folders = [each for each in urlsplit(url).path.split("/")[:-1] if each.isalpha()]
        self._name = self._name or reading.site
        self._leads[url] = [address for address, _ in reading.links]
        listed = (k for _, blocks in reading.sections for b in blocks for k in separate(b.text)[1])
        for address, label in (*listed, *reading.links):
            self._anchors.setdefault(label, address)
        # A game's database has tens of thousands of pages, and its zones list what is in them.
        self._crawls &= "WH.Gatherer" not in stored.html and "new Listview(" not in stored.html
        self.add(reading, url, short_hash(stored.html, 32), (url, asked))

    def _try(self, address: str) -> Document | None:
        try:
            return self._visit(address)
        except Unavailable as error:
            self._session.note(error.code, str(error))
            return None

    def _address(self, name: str) -> str | None:
        if is_url(name):
            return name if not self._start or _host(name) in self._hosts else None
        return self._anchors.get(name)

    def locate(self, address: str) -> Located | None:
        if not self.held(address) and (url := self._address(address)):
            found = self._visit(url)
            address = found.page.title if found else ""
        return super().locate(address)

    def outlines(self, titles: Sequence[str]) -> dict[str, Outline]:
        found: dict[str, Outline] = {}
        for title in titles:
            url = None if self.held(title) else self._address(title)
            # A database links to every mob and trinket. Its pages are fetched by name only.
            wanted = url and (
                self._crawls or not self._start or not is_url(title) or len(titles) == 1
            )
            if document := self._try(url) if url and wanted else self.held(title):
                found[title] = document.outline
        return found

    def find(self, name: str) -> list[str]:
        """Follows the links whose words or addresses are most like the name."""
        if is_url(name):
            return [located.title] if (located := self.locate(name)) else []
        words, queue, queued = set(slug(name).split("-")), list[tuple[int, int, str]](), set[str]()
        for _ in range(_FOR_A_NAME):
            if found := super().find(name):
                return found
            for label in titles.meant(name, self._anchors)[:1]:
                if document := self._visit(self._anchors[label]):
                    return [document.page.title]
            for label, address in self._anchors.items() if self._crawls else ():
                if address not in queued and address not in self._visited:
                    queued.add(address)
                    shared = len(words & set(slug(f"{label} {unquote(address)}").split("-")))
                    heapq.heappush(queue, (-shared, len(queued), address))
            if not queue:
                break
            self._try(heapq.heappop(queue)[2])
        return super().find(name)

    def suggest(self, name: str) -> list[str]:
        near, _ = titles.nearest(name, sorted(self._anchors))
        return list(dict.fromkeys([*near[:3], *super().suggest(name)]))[:5]

    def backlinks(self, title: str) -> list[str]:
        """No site lists them, so the pages around this one, then around the start, are read."""
        found, most = self.held(title), self._session.access.crawl.most_pages * 2 // 3
        queue = (
            [*sorted(found.linked), *self._leads.get(canonical(self._start), ())] if found else []
        )
        queue = (
            list(dict.fromkeys([*queue, *self._anchors.values()])) if found and self._crawls else []
        )
        for address in queue:
            if len(self.documents) < most and (document := self._try(address)):
                queue += [a for a in self._leads[document.page.url] if a not in queue]
        return super().backlinks(title)

    def fetch(self, title: str) -> Fetched:
        document = self.documents[title]
        for key in document.outline.redirects:
            if stored := self._store.get("page", key, Stored):
                return Fetched(stored.html, document.version[:12])
        raise Unavailable(f"{document.page.url} is missing from the workspace.")

    def close(self) -> None:
        self._store.close()


def _host(address: str) -> str:
    return fold(urlsplit(address).netloc).removeprefix("www.")
