"""Gives a model the results that code could not read, and nothing else."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .... import prompts
from ....checks.instructions import instructions_in
from ....contracts.errors import BudgetExhausted
from ....contracts.jobs import ModelSpec
from ....contracts.tournaments import Tournament
from ....models.gateway import Gateway
from ....models.question import Question
from ....sources.sentences import split
from . import numbers, scout
from .grounding import Form, Grounds
from .harvester import NO_RESULTS, Harvest, Section, add
from .mentions import Sentence, ranks_in
from .text import Line

_MOST_CHARACTERS = 2400
"""In one question. A small model loses track of more."""
_MOST_QUESTIONS = 40
_TOKENS_PER_EVENT, _TOKENS_PER_RESULT, _MOST_ANSWER_TOKENS = 120, 90, 1600


@dataclass
class Told:
    events: list[Tournament] = field(default_factory=list[Tournament])
    """Those that code had not found. The others are added to where they are."""
    spent: int = 0
    warnings: list[str] = field(default_factory=list[str])


def left_unread(harvest: Harvest) -> list[str]:
    """What to tell a user who has no model."""
    titles = dict.fromkeys(section.title.text[:60] for section, _ in _passages(harvest))
    told = '", "'.join(titles)
    return [f'Results may stand in prose under "{told}". --model reads them.'] if titles else []


async def read(harvest: Harvest, models: Gateway, spec: ModelSpec, account: str) -> Told:
    told, passages = Told(), list(_passages(harvest))
    if len(passages) > _MOST_QUESTIONS:
        told.warnings.append(f"Only {_MOST_QUESTIONS} of its {len(passages)} passages were read.")
    last: tuple[Section, Tournament] | None = None
    for section, sentences in passages[:_MOST_QUESTIONS]:
        answer = await models.ask(spec, account, _question(sentences))
        told.spent += answer.price
        if not isinstance(answer.value, Form):
            told.warnings.append(
                f'Prose under "{section.title.text[:60]}" was not read: {answer.error}'
            )
            if isinstance(answer.error, BudgetExhausted):
                break
            continue
        found = _owner(harvest, section)
        known = last[1] if last and last[0] is section else found.event if found else None
        grounds = Grounds(harvest.article, sentences, harvest.catalogue)
        for event in grounds.events(answer.value):
            held = [*(each.event for each in harvest.found), *told.events]
            home = next((each for each in held if event.name and _is_named(each, event.name)), None)
            if not home and known and (not event.name or len(answer.value.events) == 1):
                # Code may have taken a headline for the event's name.
                sole = not known.placements
                home = known if sole or not scout.EVENTISH.search(event.name) else None
            if not home and not event.placements:
                continue
            if not home:
                told.events.append(home := Tournament(name="", engine="model"))
            _add(home, event, section)
            last = section, home
        told.warnings += grounds.dropped
    return told


def _is_named(event: Tournament, name: str) -> bool:
    ours, theirs = (each.casefold().removeprefix("the ") for each in (event.name, name))
    return ours in theirs or theirs in ours


def _add(home: Tournament, read: Tournament, section: Section) -> None:
    """What code read is never overruled."""
    if read.name and (
        not home.name or (not home.placements and _is_headline(home.name, read.name))
    ):
        home.name, home.evidence = "", [each for each in home.evidence if each.field != "name"]
    for name in ("name", "date", "location", "player_count", "round_count"):
        if not getattr(home, name) and getattr(read, name):
            setattr(home, name, getattr(read, name))
            home.evidence += [each for each in read.evidence if each.field == name]
            home.engine = "model"
    if not home.name:
        home.name = section.event.name[:150]
        home.evidence += [each for each in section.event.evidence if each.field == "name"]
        home.status_reasons.append("Its name is just the title that its results stand under.")
    home.notes += [note for note in read.notes if note not in home.notes]
    taken = {each.rank for each in home.placements if each.engine == "code"} - {None}
    for placement in read.placements:
        if placement.rank not in taken:
            add(home.placements, placement)


def _is_headline(title: str, name: str) -> bool:
    return name in title or not scout.EVENTISH.search(title)


def _question(sentences: list[Sentence]) -> Question:
    text = "".join(
        ("\n" if each.opens else " ") + " ".join(each.text.split()) for each in sentences
    )
    results = sum(len(ranks_in(s.text)) + len(numbers.RECORD.findall(s.text)) for s in sentences)
    tokens = min(_MOST_ANSWER_TOKENS, 2 * _TOKENS_PER_EVENT + _TOKENS_PER_RESULT * (results + 1))
    return Question(prompts.text("tournament_results"), text.strip(), Form, tokens)


def _owner(harvest: Harvest, section: Section) -> Section | None:
    """The event that code found at this title, or at one that this is under."""
    above = [each for each in harvest.found if each.title.number <= section.title.number]
    if not above or above[-1] is section:
        return above[-1] if above else None
    under = 0 < above[-1].title.level < (section.title.level or 7)
    return above[-1] if under or not scout.EVENTISH.search(section.title.text) else None


def _passages(harvest: Harvest) -> Iterator[tuple[Section, list[Sentence]]]:
    """The prose of an event, its subheadings included, in pieces that fit a question."""
    parts: list[tuple[Section, list[Sentence]]] = []
    for section in harvest.sections:
        title = section.title
        if title.level and (NO_RESULTS.search(title.text) or scout.ADVERT.search(title.text)):
            continue
        lines = harvest.article.lines[title.number : section.end]
        sentences = list(_sentences(harvest, [n for n in lines if n.number not in harvest.read]))
        if not parts or section in harvest.found or scout.EVENTISH.search(title.text[:150]):
            parts.append((section, []))
        parts[-1][1].extend(sentences)
    for section, sentences in parts:
        owner = _owner(harvest, section)
        if owner and owner.event.placements:
            sentences = [each for each in sentences if _adds_to(owner, each, harvest)]
        elif harvest.found and not owner and not _tells_of_an_event(section, sentences):
            continue
        piece: list[Sentence] = []
        for sentence in (*sentences, None):
            size = sum(len(each.text) for each in piece)
            full = size > _MOST_CHARACTERS * (0.7 if sentence and sentence.opens else 1)
            if not sentence or full:
                if _has_results(piece, harvest):
                    yield section, piece
                piece = []
            piece += [sentence] if sentence else []


def _sentences(harvest: Harvest, lines: list[Line]) -> Iterator[Sentence]:
    spans: list[tuple[int, int]] = []
    for line, before in zip(lines, [None, *lines], strict=False):
        wrapped = before and before.number + 1 == line.number and not (line.opens or line.item)
        spans.append((spans.pop()[0] if wrapped else line.start, line.end))
    for start, end in spans:
        paragraph, at = harvest.article.text[start:end].replace("\n", " "), 0
        if instructions_in(paragraph):
            continue
        for text in split(paragraph):
            if (found := paragraph.find(text := text[:_MOST_CHARACTERS], at)) >= 0:
                if not scout.ADVERT.search(text) or ranks_in(text):
                    yield Sentence(start + found, text, opens=not at)
                at = found + len(text)


def _names_an_army(text: str, harvest: Harvest) -> bool:
    words = re.findall(r"[\w'\u2019]+", text)
    runs = (" ".join(words[at : at + n]) for at in range(len(words)) for n in (1, 2, 3))
    return any(len(run) > 2 and harvest.catalogue.faction(run) for run in runs)


def _has_results(sentences: list[Sentence], harvest: Harvest) -> bool:
    text = " ".join(each.text for each in sentences)
    placed = any(ranks_in(each.text) or numbers.RECORD.search(each.text) for each in sentences)
    return placed and _names_an_army(text, harvest)


def _tells_of_an_event(section: Section, sentences: list[Sentence]) -> bool:
    """Beside regular results, other prose is mostly an introduction or a farewell."""
    titled = scout.EVENTISH.search(section.title.text[:150]) and len(section.title.text) < 150
    return bool(titled) or any(scout.PLAYERS.search(each.text) for each in sentences)


def _adds_to(owner: Section, sentence: Sentence, harvest: Harvest) -> bool:
    """Beside regular results, only what gives another rank is worth the tokens."""
    taken = {each.rank for each in owner.event.placements}
    ranks = ranks_in(sentence.text) - taken
    return bool(ranks) and _names_an_army(sentence.text, harvest)
