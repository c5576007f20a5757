"""The two things that workers call directly. On Ray these are actor handles."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

from .pages import Outline, Page, Site


class Pages(Protocol):
    """The CrawlCache. Of several `sources`, the first that has a page answers for it."""

    async def site(self, sources: Sequence[str], title: str = "") -> Site:
        """Describes the first source that has the title, or else the first of all."""
        ...

    async def find(self, sources: Sequence[str], name: str) -> list[str]:
        """The titles that a typed name or address means, whatever its letter case."""
        ...

    async def suggest(self, sources: Sequence[str], name: str) -> list[str]:
        """The titles nearest to a name that `find` doesn't know."""
        ...

    async def outlines(self, sources: Sequence[str], titles: Sequence[str]) -> dict[str, Outline]:
        """Outlines by the titles as asked, redirects followed. Missing pages are left out."""
        ...

    async def backlinks(self, sources: Sequence[str], title: str) -> list[str]: ...

    async def members(self, sources: Sequence[str], category: str) -> list[str]: ...

    async def search(self, sources: Sequence[str], phrase: str, limit: int) -> list[str]: ...

    async def read(self, sources: Sequence[str], address: str, run_id: str) -> Page | None:
        """The page at a title or URL, fetched at most once for all askers."""
        ...

    async def text(self, sha256: str) -> str | None:
        """The archived text that evidence points into."""
        ...

    async def fetched(self, run_id: str) -> int:
        """How many pages were fetched because this run asked first."""
        ...


class Reservation(Struct, frozen=True, kw_only=True):
    lease_id: str
    """Chosen by the caller, new for each attempt. Asking twice with one id takes one lease."""
    account: str
    """The run that pays."""
    request_hash: str
    worst_case: int
    endpoint: str
    slots: int
    """How many leases the endpoint may have open across the fleet."""
    seconds: float
    """How long the lease lasts once granted."""


class Grant(Struct, frozen=True):
    outcome: Literal["lease", "cached", "no_budget", "barred"]
    answer: bytes = b""
    price: int = 0
    """What a cached answer cost the first time."""


class Settlement(Struct, frozen=True, kw_only=True):
    lease_id: str
    tokens: int | None
    """None if there is no usable report: the worst case is then charged."""
    answer: bytes | None = None
    overran: bool = False
    """The server went past the request's limits, and this job must not ask it again."""


class Tokens(Protocol):
    """The coordinator's ledger. Both calls are idempotent."""

    async def reserve(self, reservation: Reservation) -> Grant: ...

    async def settle(self, settlement: Settlement) -> None: ...
