"""Typed shorthand, as far as code can read it: `2x5 scouts w/ shotguns - 70 each`."""

import re
from copy import deepcopy

from ..catalogue import Catalogue
from .draft import Entry
from .lines import NUMBER, POINTS, Line, number
from .names import Datasheet
from .vocabulary import HEDGES, WARLORD, key

MOST_COPIES = 9
LEAST_POINTS = 25
"""A bare number under this counts models."""
EACH = re.compile(r"(?i)\b(?:each|ea|apiece|a piece|a pop|per unit|per squad)\b")
_PRICE = re.compile(
    rf"(?i)[(\[]?({NUMBER}) ?({POINTS}|p\b)?[)\]]?(?: ?(?:each|ea|apiece)\b\.?)?[)\]]?"
)
_SEVERAL = re.compile(r"(?i)(?:(\d) ?[x\u00d7] ?)?(\d{1,2})(?: ?[x\u00d7])? (.+)")
_TRAILING = re.compile(r"(?i)(.+?) ?(?:\b[x\u00d7] ?(\d{1,2})|\((\d{1,2})(?: models?)?\))")
_GEAR = re.compile(r"(?i) with | w/ ?| w |[,:(+]| [-\u2013\u2014] ")
_EDGES = " -\u2013\u2014:=@,.;"
_GENERIC = frozenset({"squad", "with", "of", "in", "on", "and", "unit", "team"})


def is_hedged(text: str) -> bool:
    return not HEDGES.isdisjoint(key(text).split()) or text.endswith("?")


def meant(text: str, faction: str | None, catalogue: Catalogue) -> Datasheet | None:
    """The datasheet that a short name can only mean, as `Guilliman` or `redemptor dread`."""
    if sheet := catalogue.unit(text, faction):
        return sheet
    words = key(text).split()
    if not words or len("".join(words)) < 4 or _GENERIC.issuperset(words):
        return None
    fitting = {
        sheet.name: sheet
        for name, sheet in catalogue.sheets(faction).items()
        if all(
            any(each == word or (len(word) > 3 and each.startswith(word)) for each in name.split())
            for word in words
        )
    }
    return next(iter(fitting.values())) if len(fitting) == 1 else None


def read_line(line: Line, faction: str | None, catalogue: Catalogue) -> list[Entry]:
    """Empty unless the line is one unit, or several copies of one."""
    text = re.sub(r"^\d{1,2}[.)] ", "", line.text)
    prices = [p for p in _PRICE.finditer(text) if p[2] or number(p[1]) >= LEAST_POINTS]
    if len(prices) > 1 or is_hedged(text) or len(text) > 200:
        return []
    if prices:
        before, after = text[: prices[0].start()], text[prices[0].end() :]
        before = re.sub(r"(?i) (?:for|at)$", "", before.strip(_EDGES))
        text = ", ".join(filter(None, (before, after.strip(_EDGES))))
    copies = count = None
    if several := _SEVERAL.fullmatch(text):
        copies, count, text = several[1] and int(several[1]), int(several[2]), several[3]
    elif trailing := _TRAILING.match(text):
        count, text = int(trailing[2] or trailing[3]), trailing[1] + text[trailing.end() :]
    name, gear, sheet = _named(text, faction, catalogue)
    if not sheet and not (prices and re.search(r"[^\W\d]", name) and len(name.split()) <= 4):
        return []
    entry = Entry(line, name, number(prices[0][1]) if prices else None, count, gear, sheet=sheet)
    entry.typed = True
    return copied(entry, int(copies or 1))


def _named(
    text: str, faction: str | None, catalogue: Catalogue
) -> tuple[str, str, Datasheet | None]:
    """The longest start that is a name, since `Captain with Jump Pack` has a `with` of its own."""
    cuts = [(text[: cut.start()], text[cut.end() :]) for cut in _GEAR.finditer(text)][:4]
    first, _, last = text.rpartition(" ")
    cuts.append((first, last) if first and key(last) in WARLORD else (text, ""))
    readings = [
        (name, gear, meant(re.sub(r"(?i) w/ ?| w ", " with ", name), faction, catalogue))
        for name, gear in cuts
        if "(" not in name
    ] or [(text, "", None)]
    name, gear, sheet = next((each for each in reversed(readings) if each[2]), readings[0])
    gear = re.sub(r"(?i)[()+]| with | w/ ?", ",", f" {gear}")
    return name.strip(_EDGES), gear.strip(_EDGES), sheet


def copied(entry: Entry, copies: int) -> list[Entry]:
    """`3x Ballistus` is three units, and `10x Boyz` one. A price may be for one or for all."""
    sheet = entry.sheet
    too_few = sheet and sheet.sizes and entry.count and entry.count < min(sheet.sizes)
    alone = sheet and sheet.sizes and max(sheet.sizes) == 1
    if copies == 1 and entry.count and (alone or (too_few and entry.count <= 3)):
        copies, entry.count = entry.count, None
    if not 1 < copies <= MOST_COPIES:
        entry.count = entry.count or (copies if copies > MOST_COPIES else None)
        return [entry]
    if (points := entry.points) and not EACH.search(entry.line.text):
        prices = sheet.prices if sheet else ()
        one, all_ = (
            min((abs(price - points / n) / price for price in prices if price), default=1)
            for n in (1, copies)
        )
        whole = points % copies == 0 and all_ <= one
        entry.points = points // copies if whole else points
        said = f"{points} points are read as the price of {'all' if whole else 'each of the'} "
        (entry.notes if abs(one - all_) > 0.2 else entry.doubts).append(f"{said}{copies} units.")
    return [deepcopy(entry) for _ in range(copies)]
