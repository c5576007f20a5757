"""What the import job's tasks hand on, and what it delivers."""

from pydantic import BaseModel

from ...contracts.tournaments import Tournament
from .readings import Reading


class Input(BaseModel):
    source: str
    """What the user named: this, or the folder or feed that it is in."""
    address: str
    label: str
    title: str = ""
    published: str | None = None
    content: str = ""
    """The hash of the archived markup, if a feed or an API's reply held the article."""
    accessed_at: str = ""
    alone: bool = False
    """Whether the user asked for just this article. To find no results is then an error."""
    skipped: str = ""
    """Why it is not read."""


class Opened(BaseModel):
    files: list[Input] = []
    articles: list[Input] = []


class Draft(BaseModel):
    given: Input
    reading: Reading
    spent: int = 0
    warnings: list[str] = []


class Receipt(BaseModel):
    """What an article's run delivers."""

    label: str
    url: str
    events: int = 0
    reading: str = ""
    kept: list[str] = []
    """The parts that the workspace lacked."""
    warnings: list[str] = []


class Imported(BaseModel):
    events: list[Tournament]
    new: list[str]
    """The ids of those that no earlier import had."""
    rejected: int
