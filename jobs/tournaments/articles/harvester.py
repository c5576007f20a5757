"""The result harvester: which placements and lists belong to which event.

Heading levels are only a hint, since articles nest them in every way. An event begins where a
title has an event's facts under it, or where the ranks begin again.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ....contracts.tournaments import Placement, Tournament
from ..catalogue import Catalogue
from ..readings import player_key
from . import entries, list_spans, numbers, scout, tables
from .entries import Entry
from .placing import placement_of
from .text import Article, Line

_RESULTS = (
    r"best of the rest|the rest|(?:final |full |top )?(?:results|standings|placings|placements)"
    r"|top (?:\d+|three|four|five|eight|ten|cut|players|lists|tables)|podium|x-1s?|winners"
    r"|honou?rable mentions"
)
_PART_OF_AN_EVENT = re.compile(
    rf"(?i)(?:the )?(?:(?P<results>{_RESULTS})|showdown|finals?|result|archetype|analysis"
    r"|(?:final )?thoughts|wrap[ -]?up|conclusion|(?:event )?(?:details|info|overview|format)"
    r"|(?:army )?lists?|why it.s interesting.*|match-?up\b.*|vs|versus)\W{0,3}$"
)
NO_RESULTS = re.compile(
    r"(?i)\b(?:event news|upcoming|predictions?|sponsored|advertisement|(?:season|itc|global|world)"
    r" (?:standings|rankings?|leaderboard)|last (?:year|season)|(?:past|previous) \w*(?:winners"
    r"|champions)|power rankings?|tier list|related (?:posts|articles))\b"
)
_SHARED_RECORD = re.compile(r"(?i)\b(?:records?|went|going|finish\w*|players?|on)\b")
_THE_GAME = re.compile(
    r"(?i)warhammer|40k|40,000|\b(?:gt|rtt|grand tournament|detachment|faction|army)\b"
)
_ORDER = re.compile(r"(?i)\bW(?:ins?)?[-/](?:(D(?:raws?)?[-/]L)|L(?:oss(?:es)?)?[-/]D)")
_INTRO_LINES = 8
_RESULT_WORDS = 14
"""A longer line is prose."""
_MOST_QUOTED = 5
_TITLE = 150
SURE = 4
"""A title with this weight is an event's, whatever the ranks under it."""


@dataclass(eq=False)
class Section:
    """A title that may be an event's, and what stands under it."""

    title: Line
    event: Tournament
    is_advert: bool
    end: int = 0
    """The number of the first line past it."""
    lists: dict[str, range] = field(default_factory=dict[str, range])
    """By player."""

    @property
    def weight(self) -> int:
        event = self.event
        facts = (event.round_count, event.date, event.location, scout.EVENTISH.search(event.name))
        return 3 * bool(event.player_count) + sum(map(bool, facts))

    @property
    def is_sure(self) -> bool:
        event = self.event
        return (
            bool(event.player_count or (event.date and event.round_count)) and self.weight >= SURE
        )


class Harvest:
    def __init__(self, article: Article, catalogue: Catalogue):
        self.article, self.catalogue = article, catalogue
        lines = article.lines
        self._rows = {line.number: entry for line, entry in tables.rows(lines, catalogue)}
        self._entries = [self._entry(line) for line in lines]
        self._lists = {span.start: span for span in list_spans.find(lines, self._ends_a_list)}
        self.listed = {number for span in self._lists.values() for number in span}
        self.read = set(self.listed)
        """The numbers of the lines that gave a placement or a list."""
        self.sections: list[Section] = []
        """One for each title that may be an event's."""
        self.found: list[Section] = []
        """Those that are."""
        self.orphans = 0
        """How many placements stand before any title."""
        self._passed: list[Line] = []
        """The lines that look like a result and gave none."""
        self._order = "wld"
        """Of a record's numbers, as the article last stated it."""
        self._walk()

    def left_out(self, events: Sequence[Tournament]) -> list[str]:
        """What to tell the user of results that are in none of `events`, which a model adds to."""
        placed = {player_key(each.player_name) for event in events for each in event.placements}
        lines = [line.text[:100] for line in self._passed if not self._names_one_of(line, placed)]
        if not lines or not events:
            return []
        quoted = ", ".join(f'"{text}"' for text in lines[:_MOST_QUOTED])
        more = f" and {len(lines) - _MOST_QUOTED} more" * (len(lines) > _MOST_QUOTED)
        return [f"Left out, as no rank was read: {quoted}{more}."]

    def _names_one_of(self, line: Line, players: set[str]) -> bool:
        if (entry := self._entries[line.number]) and player_key(entry.player) in players:
            return True
        words = f" {player_key(line.text[:300])} "
        return any(f" {player} " in words for player in players)

    def _is_like_a_result(self, line: Line) -> bool:
        """A player and an army, or a short line with an army and a record."""
        if (entry := self._entries[line.number]) and entry.known:
            return bool(entry.record) or len(line.text.split()) <= _RESULT_WORDS
        words = re.findall(r"[\w'\u2019]+", numbers.RECORD.sub(" ", line.text[:300]))
        if len(words) > _RESULT_WORDS or not numbers.RECORD.search(line.text[:300]):
            return False
        runs = (" ".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words)))
        return any(map(self.catalogue.faction, runs))

    def _entry(self, line: Line) -> Entry | None:
        if line.number in self._rows:
            return self._rows[line.number]
        entry = entries.read(line.text, self.catalogue)
        # "40 players - Leeds" and "2 Tabled GT - Winter" begin with a number too.
        loose = entry and not entry.known
        titled = loose and (scout.PLAYERS.search(line.text[:300]) or self._has_facts_under(line))
        return None if titled else entry

    def _has_facts_under(self, line: Line) -> bool:
        below = self.article.lines[line.number + 1 : line.number + 2]
        return any(_states_size(each) for each in below)

    def _ends_a_list(self, line: Line) -> bool:
        entry = self._entries[line.number]
        if entry and (entry.is_firm or (entry.known and entry.detachment)):
            return not line.text.lower().endswith("points)")
        generic = _PART_OF_AN_EVENT.match(line.text)
        return bool(generic) or line.number in self._rows or self._has_facts_under(line)

    def _is_title(self, line: Line) -> bool:
        entry = self._entries[line.number]
        if (entry and (entry.known or entry.placed)) or line.number in self._rows:
            return False
        if len(line.text) > _TITLE or _PART_OF_AN_EVENT.match(line.text):
            return False
        if line.level:
            return True
        if line.item or line.text.endswith(".") or line.text.lower().startswith(_LABELS):
            return False
        if _states_size(line):
            return bool(scout.EVENTISH.search(re.split(r"\s\W?\s?\d+.player", line.text)[0])) and (
                not line.text[0].isdecimal()
            )
        eventish = line.opens and len(line.text) < 80 and scout.EVENTISH.search(line.text)
        return bool(eventish) or not line.number or (line.opens and self._has_facts_under(line))

    def _section(self, title: Line) -> Section:
        intro: list[Line] = []
        for line in self.article.lines[title.number + 1 : title.number + 1 + _INTRO_LINES]:
            entry, part = self._entries[line.number], _PART_OF_AN_EVENT.match(line.text)
            ranked = entry and (entry.known or entry.placed)
            if ranked or line.number in self.listed or line.number in self._rows:
                break
            if self._is_title(line) or (part and re.search("(?i)showdown|final|match", part[0])):
                break
            intro += [] if part else [line]
        if not title.level and not title.number and title.text.endswith("."):
            intro.insert(0, title)
        said = " ".join(line.text[:1000] for line in (title, *intro[:3]))
        event = scout.event_under(self.article, title, intro)
        ahead = (event.date or "") > (scout.published(self.article) or "9")
        return Section(title, event, ahead or bool(scout.ADVERT.search(said)))

    def _walk(self) -> None:
        pending: list[Section] = []
        owner, shared, in_results, barred = "", None, False, False
        for line in self.article.lines:
            if owner and self.found and line.number in self._lists:
                self.found[-1].lists[owner] = self._lists[line.number]
            if line.number in self.listed:
                owner = ""
                continue
            entry, part = self._entries[line.number], _PART_OF_AN_EVENT.match(line.text)
            if order := _ORDER.search(line.text[:1000]):
                self._order = "wdl" if order[1] else "wld"
            if self._is_title(line) or (not line.number and not entry):
                pending.append(self._section(line))
                self.sections.append(pending[-1])
                barred = bool(NO_RESULTS.search(line.text[:_TITLE]))
                if line.level:
                    shared, in_results = None, False
                if pending[-1].is_sure and not barred:
                    owner, shared = "", None
                    self._open(pending)
            elif part:
                shared, in_results = None, bool(part["results"])
            elif barred:
                continue
            elif entry and self._counts(entry, line, pending, in_results):
                self._place(entry, line, shared, pending)
                self.read.add(line.number)
                owner = player_key(entry.player)
            elif entry and entry.known:
                owner = player_key(entry.player)  # A showdown names a player above a list.
            elif self._follows_a_result(line):
                self.found[-1].event.status_reasons.append(
                    f'Not read as a result: "{line.text[:80]}"'
                )
            elif len(records := numbers.RECORD.findall(line.text[:300])) == 1:
                leads_in = in_results or line.text.endswith(":")
                shared = line if leads_in and _SHARED_RECORD.search(line.text) else None
            elif records:
                shared = None
            if not (barred or part or line.number in self.read) and self._is_like_a_result(line):
                self._passed.append(line)
        self._close()

    def _follows_a_result(self, line: Line) -> bool:
        placed = self.found[-1].event.placements if self.found else []
        near = bool(placed) and not line.opens and line.item
        return near and placed[-1].evidence[0].end >= self.article.lines[line.number - 1].start

    def _counts(self, entry: Entry, line: Line, pending: list[Section], in_results: bool) -> bool:
        """A line that could be something else counts by the company that it keeps."""
        if entry.is_firm or (line.number in self._rows and entry.faction):
            return True
        in_event = bool(self.found) or any(section.weight >= 2 for section in pending)
        if entry.rank is None:
            return in_event and in_results and line.item
        if entry.placed:
            sentence = line.text.endswith(".") and len(entry.player.split()) > 4
            return in_event and not sentence
        around = self._entries[max(0, line.number - 1) : line.number + 2]
        among = any(each and each.is_firm for each in around)
        return among or (in_event and in_results)

    def _open(self, pending: list[Section]) -> None:
        self.found.append(max(reversed(pending), key=lambda each: each.weight - 3 * each.is_advert))
        if pending[-1].is_sure:
            self.found[-1] = pending[-1]
        pending.clear()

    def _place(self, entry: Entry, line: Line, shared: Line | None, pending: list[Section]) -> None:
        placed = self.found[-1].event.placements if self.found else []
        key = player_key(entry.player)
        again = any(
            each.rank == entry.rank and player_key(each.player_name) != key for each in placed
        )
        restarts = again and (entry.rank == 1 or entry.rank != placed[-1].rank)
        stale = bool(self.found) and not placed and self.found[-1].is_advert
        fresh = not placed and any(self._outranks(section) for section in pending)
        if pending and (not self.found or restarts or stale or fresh):
            self._open(pending)
        pending.clear()
        if not self.found:
            self.orphans += entry.known
            return
        cited = self.article.cite("", line.start, min(line.end, line.start + 300))
        placement = placement_of(entry, cited, self.catalogue)
        if self._order != "wld" and entry.record and line.number not in self._rows:
            written = (each[0] for each in numbers.RECORD.finditer(line.text))
            if own := next((each for each in written if numbers.record(each) == entry.record), ""):
                placement.record = numbers.record(own, self._order)
        if shared and not placement.record and (record := numbers.RECORD.search(shared.text)):
            placement.record = numbers.record(record[0], self._order)
            placement.evidence.append(self.article.cite("record", shared.start, shared.end))
        add(self.found[-1].event.placements, placement)

    def _outranks(self, section: Section) -> bool:
        """Whether a title is another event's than the one before it, which has no results."""
        level = self.found[-1].title.level if self.found else 0
        named = bool(scout.EVENTISH.search(section.event.name))
        return named and (section.title.level <= level or section.weight >= 2)

    def _is_a_tournament(self, section: Section) -> bool:
        """Recipes and races have ranks too, and a headline over prose is no event's name."""
        if any(each.parent_faction for each in section.event.placements):
            return True
        if section.event.placements:
            return section.weight >= 2 and bool(_THE_GAME.search(self.article.text))
        below = self.article.lines[section.title.number + 1 : section.title.number + 2]
        regular = any(re.match(r"\d+.player|\w+: ", line.text) for line in below)
        named = regular or bool(scout.EVENTISH.search(section.event.name))
        return (
            named and not section.is_advert and bool(regular or _THE_GAME.search(self.article.text))
        )

    def _close(self) -> None:
        lines = self.article.lines
        for section, following in zip(self.sections, [*self.sections[1:], None], strict=False):
            section.end = following.title.number if following else len(lines)
        self.found = [each for each in self.found if self._is_a_tournament(each)]
        for section in self.found:
            for placement in section.event.placements:
                if span := section.lists.get(player_key(placement.player_name)):
                    _attach(placement, self.article, lines[span.start : span.stop])


_LABELS = ("date", "location", "venue", "where", "when", "players", "rounds", "format", "by ")


def _states_size(line: Line) -> bool:
    opening = line.text[:200]
    counts = [match for each in (scout.PLAYERS, scout.ROUNDS) if (match := each.search(opening))]
    labelled = re.match(r"(?i)(?:date|location|venue|players):", opening)
    return len(counts) == 2 or bool(labelled) or bool(re.match(r"\d+.player", opening))


def add(placements: list[Placement], new: Placement) -> None:
    """An article may give a placement twice: in a table, and again over its list."""
    for old in placements:
        if player_key(old.player_name) == player_key(new.player_name) and new.rank in (
            old.rank,
            None,
        ):
            for name, value in new:
                if getattr(old, name) is None and value is not None:
                    setattr(old, name, value)
                    old.evidence += [each for each in new.evidence if each.field == name]
            return
    placements.append(new)


def _attach(placement: Placement, article: Article, lines: Sequence[Line]) -> None:
    cited = article.cite("list_text", lines[0].start, lines[-1].end)
    placement.list_text = cited.quote
    placement.evidence.append(cited)
