"""What the workspace keeps of each zone's latest run, so that it can be reviewed or run again.

The draft is the package before any reviewer's decision. The card is small enough that every
zone's can be read at once.
"""

import msgspec

from ...contracts.findings import Status
from ...contracts.jobs import ResearchJob
from ...contracts.package import RECORD_TYPES, Category, Package

DRAFT, CARD = "draft", "card"
"""The prefixes of their names among the workspace's memories."""


class Line(msgspec.Struct, frozen=True):
    id: str
    name: str
    category: Category
    aliases: list[str]
    status: Status | None = None
    """None if a reviewer rejected the record, or merged it into another."""
    confidence: float = 0
    reasons: list[str] = []


class Card(msgspec.Struct, frozen=True):
    zone: str
    """The title of its page."""
    slug: str
    job: ResearchJob
    lines: list[Line]
    named: list[str] = []
    """The ids of its gaps."""


def lines(package: Package) -> list[Line]:
    return [
        Line(r.id, r.called, category, r.aliases, r.status, r.confidence, r.status_reasons)
        for category in RECORD_TYPES
        for r in package.of(category)
    ]


def card(slug: str, job: ResearchJob, drafted: list[Line], package: Package) -> bytes:
    """`drafted` are the draft's lines, and `package` is what was published from it."""
    published = {line.id: line for line in lines(package)}
    gone = [Line(d.id, d.name, d.category, d.aliases) for d in drafted if d.id not in published]
    zone, named = package.zone_data.page or package.zone_name, [gap.id for gap in package.gaps]
    return msgspec.json.encode(Card(zone, slug, job, [*published.values(), *gone], named))
