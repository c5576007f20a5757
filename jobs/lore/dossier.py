"""What the tasks of a zone hand to each other: the survey, then a brief for each entity."""

from pydantic import BaseModel

from ...contracts.errors import ModelError
from ...contracts.jobs import Kind
from ...contracts.package import Category, Round, Source
from ...contracts.pages import Passage
from ...contracts.records import Evidence
from .horizon import Horizon


class Candidate(BaseModel):
    """An entity that the survey chose."""

    id: str
    name: str
    page: str | None
    found_on: str = ""
    """The page that lists the entity: a boss's dungeon, or the only page that names it."""
    importance: float = 1
    hostile: bool = False
    boss: bool = False


class Guess(BaseModel):
    """What a wiki's structure suggests, where its words say nothing."""

    kinds: dict[str, Kind] = {}
    """By the name of an infobox or a category."""
    fields: dict[str, str] = {}
    """Meanings by infobox key."""


class Survey(BaseModel):
    zone: Candidate
    game: str
    site_url: str
    candidates: dict[Category, list[Candidate]]
    """In rank order."""
    areas: list[str]
    """Titles, the most important first."""
    spellings: list[str]
    """Every title that leads to the zone or to one of its sub-areas."""
    also_mentioned: list[str]
    guessed: Guess = Guess()
    horizon: Horizon | None = None
    excluded: list[str] = []
    """Folded names and titles."""
    sources: list[Source]
    warnings: dict[str, str]


class Mention(BaseModel):
    """What a link leads to."""

    id: str
    name: str
    kind: str
    """`missing` for a link to no page."""
    page: str | None = None
    ended: bool = False
    factions: list[str] = []


class Excerpt(BaseModel):
    """A passage that condensing kept."""

    url: str
    sha256: str
    passage: Passage
    facets: list[str] = []
    meaning: str = ""
    """For an infobox value, what its key means."""
    alone: str = ""
    """The sentence worded so that it stands alone; empty if it leans on the one before."""
    about: bool = False
    """Whether the page's subject is the sentence's subject."""
    predicate: str = ""
    """If so, and if it stands alone: what it says after the name."""
    local: bool = False
    """Whether its paragraph is set in the zone, as far as can be told."""
    phase: str = ""
    score: float = 0
    source: str = ""
    """The page's title, when that is not the entity's own page."""
    within: tuple[str, ...] = ()
    """The headings above a section that is read as if it were a page."""

    def __eq__(self, other: object) -> bool:
        """A passage is in a brief once, and comparing every field is slow."""
        return self is other

    def evidence(self, field: str) -> Evidence:
        passage = self.passage
        return Evidence(
            field=field,
            url=self.url,
            section=" > ".join((*self.within, *passage.section)),
            sha256=self.sha256,
            start=passage.start,
            end=passage.end,
            quote=passage.text,
        )


class Brief(BaseModel):
    """All that an extractor is told about one entity."""

    category: Category
    zone: str
    entity: Candidate
    kind: str
    aliases: list[str] = []
    secret_aliases: list[str] = []
    labels: list[str] = []
    """The name of the page's infobox, and its categories."""
    excerpts: list[Excerpt]
    """In the order of the story."""
    priority: list[int]
    """Indexes into `excerpts`: what a model is shown first, when it can't be shown all."""
    mentions: dict[str, Mention] = {}
    """By link title."""
    cast: list[Mention] = []
    """The zone's characters, then its factions, in rank order."""
    roams: bool = False
    """Whether the page is a long one, of which only parts are set in the zone."""
    outlives: bool = False
    """Whether the entity is still there where `--until` stops the story."""
    game: str = ""
    neighbours: dict[str, int] = {}
    """For a zone: each connected zone's title, with the index of the excerpt that says so."""
    residents: dict[str, list[str]] = {}
    """For a zone: the ids of the characters found in each sub-area, by its title."""

    def pages(self) -> list[str]:
        return sorted({excerpt.sha256 for excerpt in self.excerpts})

    def facts(self, *meanings: str) -> list[Excerpt]:
        return [e for m in meanings for e in self.excerpts if e.meaning == m and not e.source]

    def sentences(self, facet: str | None = None) -> list[Excerpt]:
        """Prose from the entity's own page."""
        own = (e for e in self.excerpts if e.passage.kind == "sentence" and not e.source)
        return sorted(
            (e for e in own if facet in (None, *e.facets)), key=lambda e: e.passage.number
        )

    def mentioned(self, excerpt: Excerpt, *kinds: str) -> list[Mention]:
        found = (self.mentions.get(link.title) for link in excerpt.passage.links)
        return [m for m in found if m and m.kind in kinds and m.id != self.entity.id]


class Price(BaseModel):
    """What one model call for an entity would cost, in tokens."""

    id: str
    name: str
    expected: int = 0
    worst: int = 0
    """Zero if there is too little to ask a model about."""
    least: int = 0
    """The worst case with the fewest passages that are still worth sending."""
    thin: bool = False
    """Whether a model has so little to add that it is asked only after all the others."""


class Written(BaseModel):
    """How one model call went."""

    price: int
    code: str = ""
    message: str = ""
    check: Price | None = None
    """For an answer with claims to check: what the second pass would cost."""

    @classmethod
    def of(cls, price: int, error: ModelError | None) -> "Written":
        return cls(price=price, code=error.code if error else "", message=str(error or ""))


class Researched(BaseModel):
    """A topic's dossier in outline. The briefs travel as parts."""

    prices: list[Price]
    neighbours: list[str] = []
    scouting: Written | None = None
    """How the researcher's own use of a model went."""


class Missing(Candidate):
    """An entity that records name, and that has none."""

    by_zone: bool = False
    """Whether the zone's own story names it."""
    by_local: bool = False
    """Whether a character whose whole story is here does."""


class Wanted(BaseModel):
    """What the validator asks of one category in a round of re-research."""

    category: Category
    round: int
    candidates: list[Missing] = []
    warnings: list[str] = []
    present: list[str] = []
    """The ids of the category's records so far."""


class Validating(BaseModel):
    prices: dict[Category, list[Price]]
    """Every entity so far, in rank order."""
    slug: str
    rounds: list[Round]
    tried: list[str]
    """The ids and warnings that were gone back for already."""
    next_round: int | None
    """None once no round is left."""
    final: bool
    """Whether to build the package, unless a category is sent back."""
    allowance: int
    """Tokens for the pass that looks for contradictions."""
    warnings: dict[str, str]


class Validated(BaseModel):
    wanted: list[Wanted] = []


class Steering(BaseModel):
    include: list[str] = []
    exclude: list[str] = []


class Surveying(BaseModel):
    title: str
    steering: Steering
    slug: str = ""
    shelf: str = ""
    """The name under which the workspace keeps the zone's package."""


class Located(BaseModel):
    """The page that a typed name means, or why there is none."""

    asked: str
    title: str = ""
    id: str = ""
    code: str = ""
    message: str = ""
