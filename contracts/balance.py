"""Balance updates: what the publisher lists, and what the watcher makes of it."""

import datetime
from typing import Literal

from pydantic import BaseModel

from .findings import Discrepancy, Evidence, Status, WrittenClaim
from .names import short_hash

UpdateKind = Literal["dataslate", "points", "faq", "edition"]
KIND_NAMES: dict[UpdateKind, str] = {
    "dataslate": "Dataslate", "points": "Points", "faq": "FAQ", "edition": "Edition",
}  # fmt: skip
UPDATES = "balance"
"""The prefix of the memories that hold a `BalanceUpdate`, by its id."""
SEEN = "balance-seen"
"""The prefix of those that say that a `Download` was fetched, by its key."""


class Download(BaseModel):
    """One entry of the list of downloads."""

    title: str
    url: str
    date: datetime.date | None = None
    version: str = ""
    """The date and the size as listed. With the address, they tell a revised file unread."""
    kind: UpdateKind | None = None
    """None for what is no balance update."""
    doubts: list[str] = []
    evidence: list[Evidence] = []

    @property
    def key(self) -> str:
        return short_hash(f"{self.url} {self.version}", 16)


class Listing(BaseModel):
    """What one look at the list found."""

    url: str
    listed: int
    known: int
    """Balance updates that were fetched before."""
    others: list[str]
    """The titles of the downloads that are no balance updates."""
    problems: list[str]
    """Why a part of the list was not read."""


class BalanceUpdate(BaseModel):
    id: str
    """From the PDF's bytes: each revision is an update of its own."""
    kind: UpdateKind
    title: str
    date: datetime.date | None
    """When the publisher last changed it, as listed."""
    pdf_url: str
    summary: str | None = None
    engine: Literal["extractive", "model"] = "extractive"
    revises: str | None = None
    """The id of the latest update with the same title."""
    pages: int | None = None
    pdf_sha256: str
    """The archive has the PDF under this hash."""
    accessed_at: str
    confidence: float = 0
    status: Status = "flagged"
    status_reasons: list[str] = []
    notes: list[str] = []
    written: list[WrittenClaim] = []
    audit: list[Discrepancy] = []
    evidence: list[Evidence] = []
