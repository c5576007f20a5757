"""Reads an army list from its text. Pure: no model, no I/O."""

from collections import Counter

from ....contracts.army_lists import ArmyList
from ....contracts.errors import SourceError
from ..catalogue import Catalogue, packaged
from . import lines, shorthand
from .composition import Composer
from .draft import Draft
from .header import Header
from .layout import lay_out
from .scoring import cite as cite
from .scoring import finish

LONGEST_TEXT = 200_000
MOST_LINES = 3000
MOST_UNITS = 300
NO_LIST = (
    "It is not an army list: no line gives a Warhammer 40,000 unit, "
    'as "Intercessor Squad (80 points)" would.'
)


def read(text: str, catalogue: Catalogue) -> ArmyList:
    """`raw_text` is the text exactly as given. Raises a `SourceError` if it is no list."""
    return finished(drafted(text, catalogue), catalogue)


def is_list(text: str, catalogue: Catalogue | None = None) -> bool:
    try:
        read(text, catalogue or packaged())
    except SourceError:
        return False
    return True


def drafted(text: str, catalogue: Catalogue) -> Draft:
    if len(text) > LONGEST_TEXT:
        raise SourceError(f"It is too long for an army list: over {LONGEST_TEXT:,} characters.")
    found = lines.split(text)
    if not found:
        raise SourceError("It is empty.")
    if len(found) > MOST_LINES:
        raise SourceError(f"It is too long for an army list: over {MOST_LINES:,} lines.")
    draft = lay_out(found, catalogue)
    if len(draft.entries) > MOST_UNITS:
        raise SourceError(f"It is too long for an army list: over {MOST_UNITS} units.")
    army = draft.army
    army.raw_text = text
    if army.format == "text":
        _typed_heading(draft, catalogue)
    _name_units(draft, catalogue)
    if army.format == "text" or not draft.entries:
        _typed_units(draft, catalogue)
    return draft


def finished(draft: Draft, catalogue: Catalogue) -> ArmyList:
    known = [entry for entry in draft.entries if entry.sheet]
    with_points = [entry for entry in draft.entries if entry.points is not None]
    # Recipes and quizzes have numbers and points too, and a "Captain" may turn up anywhere.
    exported = draft.army.format != "text" and with_points
    plain = len(known) * 2 >= len(draft.entries) and (len(known) > 2 or (known and with_points))
    if not (exported or plain or (draft.army.faction and (known or len(with_points) > 1))):
        raise SourceError(NO_LIST)
    draft.entries.sort(key=lambda entry: entry.line.number)
    if not draft.army.faction and (faction := _common_faction(draft, catalogue)):
        draft.army.faction = faction
        draft.army.notes.append("The list names no faction. Its units are all of this one.")
    composer = Composer(draft.entries, draft.army.format, catalogue)
    for entry in draft.entries:
        composer.compose(entry)
    return finish(draft)


def _typed_heading(draft: Draft, catalogue: Catalogue) -> None:
    header = Header(draft.army, catalogue)
    for line in draft.unread[:3]:
        if any(entry.line.number < line.number for entry in draft.entries):
            return
        if any(entry.sheet for entry in shorthand.read_line(line, draft.army.faction, catalogue)):
            return
        if header.read_typed(line):
            draft.unread.remove(line)


def _name_units(draft: Draft, catalogue: Catalogue) -> None:
    for entry in draft.entries:
        entry.sheet = catalogue.unit(entry.written, draft.army.faction)
    faction = draft.army.faction or _common_faction(draft, catalogue)
    for entry in list(draft.entries):
        entry.sheet = catalogue.unit(entry.written, faction)
        if not entry.sheet and draft.army.format == "text" and not entry.details:
            typed = shorthand.read_line(entry.line, faction, catalogue)
            if typed:
                draft.entries.remove(entry)
                draft.entries += typed


def _typed_units(draft: Draft, catalogue: Catalogue) -> None:
    """With no faction stated, a first pass finds it, and a second reads short names by it."""
    candidates, exported = draft.unread[:MOST_UNITS], draft.entries
    later, faction = draft.unread[MOST_UNITS:], draft.army.faction
    for _ in range(1 if faction else 2):
        found = [(line, shorthand.read_line(line, faction, catalogue)) for line in candidates]
        draft.entries = exported + [entry for _, entries in found for entry in entries]
        draft.unread = [line for line, entries in found if not entries] + later
        faction = _common_faction(draft, catalogue)


def _common_faction(draft: Draft, catalogue: Catalogue) -> str | None:
    """The one faction that fields every known unit."""
    sheets = [entry.sheet for entry in draft.entries if entry.sheet]
    votes = Counter(faction for sheet in sheets for faction in catalogue.fielding(sheet))
    common = [faction for faction, count in votes.items() if count == len(sheets)]
    return common[0] if len(common) == 1 and len(sheets) > 1 and common[0] else None
