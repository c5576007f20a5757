"""Gets what is no wiki's page, as it is: an article, a feed, a PDF or an API's reply."""

from pathlib import Path

from ..contracts.errors import Blocked, SourceError, Unavailable
from ..contracts.handles import Access
from ..contracts.pages import Wanted
from .addresses import is_url
from .source import Got, Session

MOST_FILES = 5000


def get(session: Session, wanted: Wanted) -> Got:
    return _download(session, wanted) if is_url(wanted.address) else _read(session.access, wanted)


def files(access: Access, folder: str) -> list[str]:
    """At any depth, hidden ones aside."""
    found: list[str] = []
    if is_url(folder) or not (top := _named(access, folder)).is_dir():
        return found
    for path in top.rglob("*"):
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(top).parts):
            found.append(str(path))
        if len(found) > MOST_FILES:
            raise SourceError(f"{folder} holds over {MOST_FILES:,} files.")
    return sorted(found)


def _named(access: Access, address: str) -> Path:
    """A feed or a model must not be able to name a file."""
    path = Path(address).resolve()
    if not any(path.is_relative_to(Path(s).resolve()) for s in access.sources if not is_url(s)):
        raise SourceError(f"{address[:200]} was not read: it is not among the job's sources.")
    return path


def _read(access: Access, wanted: Wanted) -> Got:
    path = _named(access, wanted.address)
    if not path.is_file():
        raise SourceError(f"{path} {'is not a file' if path.exists() else 'does not exist'}.")
    try:
        with path.open("rb") as file:
            data = file.read(wanted.limit + 1)
    except OSError as error:
        raise SourceError(f"{path} can't be read: {error.strerror}.") from None
    if len(data) > wanted.limit:
        raise SourceError(f"{path} is over {wanted.limit / (1 << 20):g} MB.")
    return Got(path.as_uri(), data)


def _download(session: Session, wanted: Wanted) -> Got:
    from .web.pages import admit, refuse_challenges

    address = wanted.address
    reply = session.get(
        address,
        limit=wanted.limit,
        post=wanted.post,
        admit=None if wanted.api else lambda url: admit(session, url),
        inspect=refuse_challenges,
    )
    if reply.status in (401, 403, 451):
        raise Blocked(f"{address} is closed to this client ({reply.status}).")
    if reply.status != 200:
        raise Unavailable(f"{address} answered {reply.status}.")
    return Got(reply.url, reply.body, reply.headers.get("content-type", ""))
