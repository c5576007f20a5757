"""What the workspace keeps of each article. A reading never changes: an edit makes another."""

from pydantic import BaseModel

from ...contracts.tournaments import Source, Tournament

READINGS, CARDS, DECISIONS = "tournament-readings", "tournament-cards", "tournament-decisions"
"""The prefixes of the memories. A reading and its card have one name."""
_LEADERS = 4


class Line(BaseModel, frozen=True):
    """As much of an event as tells it from others."""

    id: str
    name: str
    date: str | None = None
    location: str | None = None
    player_count: int | None = None
    leaders: tuple[str, ...] = ()


class Card(BaseModel):
    """A reading in a few hundred bytes, so that comparing needs no reading."""

    name: str
    """A hash of the article's address, a dash, and a hash of what was read."""
    job_id: str
    read_at: str
    text_sha256: str
    with_model: bool = False
    lines: list[Line]

    @property
    def article(self) -> str:
        return self.name.partition("-")[0]


class Reading(BaseModel):
    source: Source
    events: list[Tournament]
    """In the order of the card's lines."""


def line_of(event: Tournament) -> Line:
    leaders = tuple(placement.player_name for placement in event.placements[:_LEADERS])
    return Line(**event.model_dump(include=set(Line.model_fields)), leaders=leaders)
