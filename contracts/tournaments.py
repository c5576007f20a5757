"""Tournaments and their results. A value that no source gives is null."""

from typing import Literal

from pydantic import BaseModel

from .army_lists import ArmyList
from .findings import Conflict, Evidence, Likeness, Status


class Source(BaseModel, frozen=True):
    """An article, as it was when it was read."""

    url: str
    title: str = ""
    published: str | None = None
    accessed_at: str = ""
    sha256: str
    """Of the archived text that evidence points into."""


class Checked(BaseModel):
    id: str = ""
    engine: Literal["code", "model"] = "code"
    confidence: float = 0
    status: Status = "flagged"
    status_reasons: list[str] = []
    """Why it is not accepted, or that a reviewer decided that it is."""
    notes: list[str] = []
    evidence: list[Evidence] = []
    edited: list[str] = []
    """The fields that a reviewer set. They have no evidence."""
    merged: list[Likeness] = []
    """The records, otherwise named or dated, that turned out to be this one."""
    possible_duplicates: list[Likeness] = []


class WinRecord(BaseModel, frozen=True):
    wins: int
    losses: int
    draws: int | None = None
    """Null where the source gives two numbers, and they don't add up to the rounds played."""

    def __str__(self) -> str:
        return "-".join(str(n) for n in (self.wins, self.losses, self.draws) if n is not None)


class Placement(Checked):
    rank: int | None = None
    """Tied players share one."""
    player_name: str
    faction: str | None = None
    """The army as the source names it, in the catalogue's spelling: Necrons, or Salamanders."""
    parent_faction: str | None = None
    """The catalogue's faction: Space Marines for Salamanders. Null if it does not know the army."""
    subfaction: str | None = None
    """The chapter or the like, if the source or the list names one."""
    detachment: str | None = None
    """Several are joined by ` + `."""
    faction_as_written: str | None = None
    detachment_as_written: str | None = None
    record: WinRecord | None = None
    undefeated: bool | None = None
    list_text: str | None = None
    army_list: ArmyList | None = None


class Tournament(Checked):
    name: str
    date: str | None = None
    """Its first day, as YYYY-MM-DD."""
    location: str | None = None
    player_count: int | None = None
    round_count: int | None = None
    placements: list[Placement] = []
    sources: list[Source] = []
    conflicts: list[Conflict] = []
    """Where sources disagree, about the event or a placement."""
