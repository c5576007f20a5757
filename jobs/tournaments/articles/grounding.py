"""Keeps of a model's answer only what the text bears out. Code finds each value's evidence."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from ....contracts.findings import Evidence
from ....contracts.tournaments import Placement, Tournament
from ..catalogue import Catalogue
from . import dates, entries, numbers, scout
from .entries import Entry
from .mentions import Sentence, mentions, ranks_in
from .numbers import COUNT, RECORD
from .placing import placement_of
from .text import Article

_OVERRULED = "The model gave another rank than the words beside the player's name, which are kept."
_NO_SUCH_RESULT = "Left out, as the text gives no such result: {}."
_BLANK = re.compile(r"(?i)\W*(?:null|none|unknown)?\W*")
_PEOPLE = r"players?|people|of\sus|generals|entrants|competitors|attendees|hopefuls|gamers|souls"
_SIZES = {
    "player_count": re.compile(
        rf"(?i)({COUNT})[\s-](?:\w+\s){{0,2}}(?:{_PEOPLE}|strong|turned|showed)\b"
        rf"|(?:field|turnout|attendance)\s(?:of|was)\s({COUNT})"
    ),
    "round_count": re.compile(rf"(?i)({COUNT})[\s-](?:\w+\s){{0,2}}(?:rounds?|games?|battles)\b"),
}


def _lenient(value: Any) -> Any:
    """A server that ignores the schema may send "2nd", or "" for nothing."""
    return entries.rank_of(value) if isinstance(value, str) else value


_Number = Annotated[int | None, BeforeValidator(_lenient)]


class Result(BaseModel):
    player: str
    army: str | None
    detachment: str | None
    record: str | None
    rank: _Number


class Event(BaseModel):
    name: str | None
    date: str | None
    town: str | None
    players: _Number
    rounds: _Number
    results: list[Result]


class Form(BaseModel):
    events: list[Event]


def _written(value: str | None, text: str) -> str:
    """The text's own spelling of a value, if it has it."""
    words = re.findall(r"[^\W_]+", (value or "")[:200])
    pattern = r"[\W_]{0,4}".join(words)
    found = words and re.search(rf"(?i)(?<!\w){pattern}(?!\w)", text)
    return " ".join(found[0].split()) if found else ""


def _rank(given: int | None, about: list[tuple[Sentence, str]]) -> tuple[int, Sentence] | None:
    """Small models miscount ranks. Where the player's own words give just one, it holds."""
    worded = {rank: sentence for sentence, part in reversed(about) for rank in ranks_in(part)}
    if len(worded) == 1:
        return worded.popitem()
    shared = (sentence for sentence, _ in about if given in ranks_in(sentence.text))
    sentence = worded.get(given or 0) or next(shared, None)
    return (given, sentence) if given and sentence else None


class Grounds:
    def __init__(self, article: Article, sentences: Sequence[Sentence], catalogue: Catalogue):
        self._article, self._sentences, self._catalogue = article, sentences, catalogue
        self.dropped: list[str] = []

    def events(self, form: Form) -> Iterator[Tournament]:
        """An event's name is empty if the text lacks it."""
        for given in form.events:
            own = self._about(given, form.events)
            event = Tournament(name="", engine="model")
            self._facts(event, given, own)
            players = [each.player for each in given.results]
            for result in (each for each in given.results if not _BLANK.fullmatch(each.player)):
                if placement := self._placement(result, players, own):
                    event.placements.append(placement)
            agreed = {p.rank for p in event.placements if _OVERRULED not in p.status_reasons}
            for each in [p for p in event.placements if p.status_reasons and p.rank in agreed]:
                event.placements.remove(each)
                self.dropped.append(_NO_SUCH_RESULT.format(each.player_name))
            yield event

    def _about(self, event: Event, events: Sequence[Event]) -> Sequence[Sentence]:
        """Among several events, a sentence is about the one that was last named."""
        own: list[Sentence] = []
        current: list[Event] = list(events)
        for sentence in self._sentences:
            current = [each for each in events if _written(each.name, sentence.text)] or current
            if any(each is event for each in current):
                own.append(sentence)
        return own

    def _cite(self, field: str, sentence: Sentence) -> Evidence:
        return self._article.cite(field, sentence.start, sentence.start + len(sentence.text))

    def _facts(self, event: Tournament, given: Event, own: Sequence[Sentence]) -> None:
        def size(field: str, wanted: int | None) -> Callable[[str], int | None]:
            def within(text: str) -> int | None:
                stated = [numbers.count(m[m.lastindex or 0]) for m in _SIZES[field].finditer(text)]
                # Small models skip numbers in words. Beside the event's name, one is its size.
                if wanted is None and len(stated) == 1 and _written(event.name, text):
                    return stated[0]
                return wanted if wanted in stated else None

            return within

        def day(text: str) -> str | None:
            published = scout.published(self._article)
            found, wanted = (
                dates.find(each, published, event.name) for each in (text, given.date or "")
            )
            if not found or not wanted:
                return None
            copied = _written(given.date, text) or (wanted.day or "")[5:] == (found.day or "?")[5:]
            if copied and found.note and found.note not in event.notes:
                event.notes.append(found.note)
            return found.day if copied else None

        readers: dict[str, Callable[[str], object]] = {
            "name": lambda text: _written(given.name, text),
            "date": day,
            "location": lambda text: _written(given.town, text),
            "player_count": size("player_count", given.players),
            "round_count": size("round_count", given.rounds),
        }
        for field, reader in readers.items():
            if found := next(((v, each) for each in own if (v := reader(each.text))), None):
                setattr(event, field, found[0])
                event.evidence.append(self._cite(field, found[1]))

    def _placement(
        self, given: Result, players: list[str], own: Sequence[Sentence]
    ) -> Placement | None:
        named = next(((n, each) for each in own if (n := _written(given.player, each.text))), None)
        if not named or self._catalogue.faction(named[0]) or named[0].lower() in ("i", "me", "we"):
            self.dropped.append(f'Left out, as the text names no player "{given.player[:60]}".')
            return None
        others = [each for each in players if each != given.player and not _BLANK.fullmatch(each)]
        about = list(mentions(named[0], others, own))
        cited = {"player_name": named[1]}

        def find(field: str, reader: Callable[[str], Any]) -> Any:
            read = ((reader(part), sentence) for sentence, part in about)
            value, sentence = next((each for each in read if each[0]), (None, None))
            cited.update({field: sentence} if sentence else {})
            return value

        wanted = RECORD.search(given.record or "")
        record = numbers.record(wanted[0]) if wanted else None

        def same_record(text: str) -> object:
            stated = filter(None, (numbers.record(each) for each in RECORD.findall(text)))
            alike = (
                r for r in stated if record and (r.wins, r.losses) == (record.wins, record.losses)
            )
            return next(alike, None)

        rank, cited["rank"] = _rank(given.rank, about) or (None, named[1])
        entry = Entry(
            named[0],
            rank=rank,
            faction=find("faction", lambda text: self._army(given.army, text)) or "",
            record=find("record", same_record),
        )
        army = self._catalogue.faction(entry.faction)
        # A model puts anything here that stands beside the army.
        if army and self._catalogue.detachment(given.detachment or "", army[0]):
            entry.detachment = (
                find("detachment", lambda text: _written(given.detachment, text)) or ""
            )
        if not entry.rank and not (entry.record and army):
            self.dropped.append(_NO_SUCH_RESULT.format(named[0]))
            return None
        placement = placement_of(entry, self._cite("", named[1]), self._catalogue)
        cited["subfaction"] = cited.get("faction", named[1])
        placement.evidence = [self._cite(e.field, cited[e.field]) for e in placement.evidence]
        placement.engine = "model"
        if rank and rank != given.rank:
            placement.status_reasons.append(_OVERRULED)
        return placement

    def _army(self, given: str | None, text: str) -> str:
        """A model may give the catalogue's name where the text has a short one."""
        wanted = self._catalogue.faction(given or "")
        if (copied := _written(given, text)) and (wanted or not given):
            return copied
        words = list(re.finditer(r"[\w'\u2019]+", text))
        for length in (3, 2, 1):
            for first, last in zip(words, words[length - 1 :], strict=False):
                run = text[first.start() : last.end()]
                known = not re.search("[,(:]", run) and self._catalogue.faction(run)
                if known and (known == wanted or (copied and _written(run, copied))):
                    return re.sub(r"(?i)^the\s", "", run)
        return copied
