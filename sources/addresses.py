"""One spelling for each address."""

from urllib.parse import parse_qs, quote, unquote, urlsplit

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def is_url(address: str) -> bool:
    return address.lower().startswith(("http://", "https://", "wiki://", "notes://"))


def normalise(url: str) -> str:
    """Drops the fragment, a trailing slash and a default port, and fixes case and escapes."""
    parts = urlsplit(url.strip())
    host = parts.netloc.lower().removesuffix(_DEFAULT_PORTS.get(parts.scheme, ""))
    path = escape(unquote(parts.path)).rstrip("/")
    return f"{parts.scheme}://{host}{path}" + (f"?{parts.query}" if parts.query else "")


def escape(path: str) -> str:
    """Escapes as MediaWiki does."""
    return quote(path, safe=";@$!*(),/~:")


def article_prefix(main_page: str) -> str:
    """What comes before a title in a wiki's addresses, given its main page's."""
    before, found, _ = main_page.partition("title=")
    if found:
        return before + found
    for marker in ("/wiki/", "/index.php/"):
        if marker in main_page:
            return main_page.partition(marker)[0] + marker
    return main_page.rpartition("/")[0] + "/" if urlsplit(main_page).path else main_page + "/"


def title_in(url: str, prefix: str) -> str | None:
    """The title that `url` names on the wiki with this article prefix, if it is on that wiki."""
    parts, home = urlsplit(normalise(url)), urlsplit(prefix)
    if parts.netloc != urlsplit(normalise(prefix)).netloc:
        return None
    if titles := parse_qs(parts.query).get("title"):
        return titles[0]
    return unquote(parts.path[len(home.path) :]) if parts.path.startswith(home.path) else None
