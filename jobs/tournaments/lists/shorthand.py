"""Typed shorthand, as far as code can read it. A line may hold several units, and chat."""

import re
from dataclasses import replace
from typing import NamedTuple

from ..catalogue import Catalogue
from . import phrases
from .draft import Entry
from .lines import Line, counted, keyed
from .vocabulary import HEADINGS, HEDGES, KEYS, NEGATIONS, WARLORD, key

_SENTENCE = re.compile(r"(?<=[.!?])(?<!\.\.) (?=[^\W\d])|; |,? but ")
_CLAUSE = re.compile(
    r"(?i)(,? (?:and|plus|then|led by|leading|joined by|with|w/|[+&/]) |, ?| \| (?=\D))(?![^()]*\))"
)
_LONGEST_NAME = 5
_MOST_CLAUSES = 60


class Typed(NamedTuple):
    entries: list[Entry]
    left: list[Line]
    """The parts of the line that are no unit. Each has the line's number."""


def is_hedged(text: str) -> bool:
    """Whether it talks about a unit and doesn't field it. `Scouts, no upgrades` fields them."""
    words = key(text).split()
    opening = key(re.split(r"(?i)[,(:]| - | with ", text, maxsplit=1)[0]).split()
    return text.endswith("?") or not (HEDGES.isdisjoint(words) and NEGATIONS.isdisjoint(opening))


def read(lines: list[Line], faction: str | None, catalogue: Catalogue) -> Typed:
    whole, above = Typed([], []), list[Entry]()
    for line in lines:
        if above and _is_detail(line, above[0], catalogue):
            for entry in above:
                entry.details.append(line)
            continue
        typed = read_line(line, faction, catalogue)
        whole.entries.extend(typed.entries)
        whole.left.extend(typed.left)
        above = [entry for entry in typed.entries if entry.line == typed.entries[-1].line]
    return whole


def _is_detail(line: Line, entry: Entry, catalogue: Catalogue) -> bool:
    name = counted(line.text)[1]
    if line.number != [entry.line, *entry.details][-1].number + 1 or phrases.prices(line.text):
        return False
    if key(name) in WARLORD or keyed(line.text)[0] in KEYS["enhancement"]:
        return True
    if catalogue.unit(name) and not (entry.sheet and key(name) in entry.sheet.models):
        return False
    return line.column > entry.line.column or catalogue.is_wargear(name)


def read_line(line: Line, faction: str | None, catalogue: Catalogue) -> Typed:
    text = re.sub(r"^\d{1,2}[.)] ", "", line.text)
    label, colon, rest = text.partition(": ")
    text = rest if colon and key(label) in HEADINGS else text
    typed = Typed([], [])
    for sentence in _SENTENCE.split(text):
        if is_hedged(sentence):
            typed.left.append(replace(line, text=sentence))
            continue
        for part in _parts(replace(line, text=sentence), faction, catalogue):
            entry, copies = phrases.read(part, faction, catalogue)
            if entry.sheet or (entry.points and _could_be_a_name(entry.written)):
                typed.entries.extend(phrases.copied(entry, copies))
            else:
                typed.left.append(part)
    return typed if typed.entries else Typed([], [line])


def _could_be_a_name(text: str) -> bool:
    words = key(text).split()
    is_sum = not {"total", "subtotal", "army", "list"}.isdisjoint(words) or key(text) in HEADINGS
    return bool(re.search(r"[^\W\d]", text)) and len(words) <= _LONGEST_NAME and not is_sum


def _parts(sentence: Line, faction: str | None, catalogue: Catalogue) -> list[Line]:
    """Cuts it where another unit, or something that is no gear, begins."""
    first, *rest = _CLAUSE.split(sentence.text, maxsplit=_MOST_CLAUSES)
    parts = [first]
    for joint, clause in zip(rest[::2], rest[1::2], strict=True):
        before = replace(sentence, text=parts[-1])
        if _continues(before, joint, replace(sentence, text=clause), faction, catalogue):
            parts[-1] += joint + clause
        else:
            parts.append(clause)
    return [replace(sentence, text=part) for part in parts if part.strip(phrases.EDGES)]


def _continues(
    before: Line, joint: str, clause: Line, faction: str | None, catalogue: Catalogue
) -> bool:
    last, new = (phrases.read(each, faction, catalogue)[0] for each in (before, clause))
    name = counted(new.written)[1]
    if not re.search(r"[^\W\d]", name) or key(name) in WARLORD or is_hedged(clause.text):
        return True
    if catalogue.is_wargear(name) or catalogue.enhancement(name):
        return not (new.sheet and (new.points and last.points) and catalogue.unit(name, faction))
    equips = joint.strip(", ").lower() in ("with", "w/", "|")
    numbered = bool(
        re.match(phrases.AMOUNT, clause.text) or new.count or (new.points and last.points)
    )
    if new.sheet and new.sheet == last.sheet and not numbered:
        return not catalogue.unit(name, faction)  # The second half of "Aestred and Agathae".
    if new.sheet and (numbered or not (equips or last.inline) or catalogue.unit(name, faction)):
        return False
    if new.points and last.points:
        return False
    # Unknown words are gear after a "with", or between a name and its price.
    return equips or bool((last.inline or new.points) and (new.count or 0) < 3)
