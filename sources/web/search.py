"""Web search, through SearXNG's JSON API or the ddgs library."""

from contextlib import closing

import msgspec

from ...contracts.errors import Unavailable
from ...contracts.pages import Hit
from ..source import Session
from ..store import Store

DDGS = "ddgs"
MOST_HITS = 6


class _Result(msgspec.Struct):
    url: str = ""
    title: str | None = None
    content: str | None = None


class _Results(msgspec.Struct):
    results: list[_Result]


def search(session: Session, query: str) -> list[Hit]:
    """The answer is kept, so that a rerun gets the same pages."""
    crawl = session.access.crawl
    key = f"{crawl.search} {query}"
    with closing(Store(session.commons.folder, "searches")) as store:
        hits = store.get("search", key, list[Hit])
        if hits is None and crawl.mode != "archived":
            found = _ddgs(query) if crawl.search == DDGS else _searxng(session, crawl.search, query)
            hits = [hit for hit in found if hit.url.startswith(("http://", "https://"))][:MOST_HITS]
            store.put("search", key, hits)
    return hits or []


def _searxng(session: Session, address: str, query: str) -> list[Hit]:
    endpoint = address.rstrip("/").removesuffix("/search") + "/search"
    reply = session.get(endpoint, {"q": query, "format": "json"}, also_named=address)
    if reply.status == 403:
        raise Unavailable(
            f"{address} refuses JSON. Add json to search.formats in its settings.yml."
        )
    try:
        results = msgspec.json.decode(reply.body, type=_Results).results
    except (msgspec.DecodeError, RecursionError):
        raise Unavailable(f"{address} did not answer as SearXNG does ({reply.status}).") from None
    return [Hit(result.url, result.title or "", result.content or "") for result in results]


def _ddgs(query: str) -> list[Hit]:
    try:
        from ddgs import DDGS as Client
        from ddgs.exceptions import DDGSException
    except ImportError:
        raise Unavailable("--search ddgs needs its library: pip install ddgs") from None
    try:
        results = Client().text(query, max_results=MOST_HITS)
    except DDGSException as error:
        raise Unavailable(f"The search failed: {error}") from None
    return [Hit(r.get("href", ""), r.get("title", ""), r.get("body", "")) for r in results]
