"""One typed unit, as in `2x5 scouts w/ shotguns - 70 each`: its name, numbers and gear."""

import re
from copy import deepcopy
from functools import lru_cache

from ..catalogue import Catalogue
from .draft import Entry
from .lines import POINTS, Line
from .names import Datasheet
from .vocabulary import NUMBER_WORDS, WARLORD, key

MOST_COPIES = 9
LEAST_POINTS = 25
"""A bare number under this counts models."""
_MOST_MODELS = 30
EDGES = " -\u2013\u2014:=@,.;|"
_EACH = r"\b(?:each|ea|apiece|a piece|a pop|per unit|per squad)\b"
_PRICE = re.compile(
    rf"(?i)[(\[]?~?(?<![\w\u00d7])(\d{{1,4}})(?: ?({POINTS}|p\b)|\b(?! ?(?:x |models|man\b)))"
    rf"[)\]]?(?: ?{_EACH}\.?| total\b)?[)\]]?"
)
_N = rf"\d{{1,2}}|{'|'.join(NUMBER_WORDS)}"
_GROUP = r"(?:units?|squads?|mobs?|bricks?|blobs?|blocks?|packs?|broods?|lots?|teams?)"
AMOUNT = (
    rf"(?i)(?<![\w'\u2019])(?:(?P<copies>{_N}|an?) (?:\w+ )?{_GROUP} of (?:(?P<each>{_N}) )?"
    rf"|(?P<times>\d) ?[x\u00d7] ?(?P<size>\d{{1,2}})x? |(?:an? )?(?P<pair>pair) of "
    rf"|\(?(?P<count>{_N})(?: ?[x\u00d7] ?|\)? |-man )|an? )"
)
"""What counts a unit, in front of its name."""
_TRAILING = re.compile(
    r"(?i)(.+?)[ ,;|-]*(?:(?<!\w)[x\u00d7] ?(\d{1,2})\b|\(x?(\d{1,2})(?: models?)?\)"
    r"|\b(\d{1,2})(?: models?\b|(?=$| ?[|])))"
)
_GEAR = re.compile(r"(?i) with | w/ ?| w |[,:;|(\[+]| [-\u2013\u2014] ")
_GENERIC = frozenset({"squad", "with", "of", "in", "on", "and", "unit", "team"})


@lru_cache(maxsize=2048)
def meant(text: str, faction: str | None, catalogue: Catalogue) -> Datasheet | None:
    """The datasheet that a short name can only mean, as `Guilliman` or `redemptor dread`."""
    text = re.sub(r"(?i) w/ ?| w ", " with ", text)
    if sheet := catalogue.unit(text, faction):
        return sheet
    words = key(text).split()
    if not words or len("".join(words)) < 4 or _GENERIC.issuperset(words):
        return None
    if catalogue.is_wargear(text) or catalogue.faction(text):
        return None
    fitting = {
        sheet.name: sheet
        for name, sheet in catalogue.sheets(faction).items()
        if words[0] in name
        and all(
            any(each == word or (len(word) > 3 and each.startswith(word)) for each in name.split())
            for word in words
        )
    }
    return next(iter(fitting.values())) if len(fitting) == 1 else None


def prices(text: str) -> list[re.Match[str]]:
    def is_price(found: re.Match[str]) -> bool:
        counts = int(found[1]) <= _MOST_MODELS and re.match(r" ?[^\W\d]", text[found.end() :])
        return bool(found[2]) or (int(found[1]) >= LEAST_POINTS and not counts)

    return list(filter(is_price, _PRICE.finditer(text)))


def read(line: Line, faction: str | None, catalogue: Catalogue) -> tuple[Entry, int]:
    """The unit, whether or not the catalogue has it, and how many copies of it are stated."""
    text, points = line.text.strip(EDGES), None
    if found := prices(text):
        # In "2x Rhino (75 each) = 150", the first is the unit's.
        points = int(found[0][1])
        parts = [
            text[: found[0].start()],
            text[found[0].end() : found[1].start() if found[1:] else None],
        ]
        parts[0] = re.sub(r"(?i) (?:for|at)$", "", parts[0].strip(EDGES))
        text = ", ".join(filter(None, (part.strip(EDGES) for part in parts)))
    copies, count = 1, None
    if amount := re.match(AMOUNT, text):
        copies = 2 if amount["pair"] else _value(amount["copies"] or amount["times"]) or 1
        count = _value(amount["each"] or amount["size"] or amount["count"])
        text = text[amount.end() :]
    if (trailing := _TRAILING.match(text)) and not _GEAR.search(trailing[1]):
        number = int(trailing[2] or trailing[3] or trailing[4])
        if count is None:
            count = number
        elif trailing[2]:
            copies = number
        else:
            copies, count = count, number
        text = trailing[1] + text[trailing.end() :]
    name, gear, sheet = _named(text, faction, catalogue)
    entry = Entry(line, name, points, count, gear, sheet=sheet, typed=True)
    if len(found) == 2 and "+" in line.text[found[0].end() : found[1].end()]:
        entry.points = sum(int(price[1]) for price in found)
        entry.doubts.append(f"Its points are the sum of two prices: {line.text}")
    elif len(found) > 1 and not re.search(_EACH, found[0][0], re.I):
        entry.doubts.append(f"Its line has several prices, and the first is taken: {line.text}")
    return entry, copies


def _value(word: str | None) -> int | None:
    if not word:
        return None
    return int(word) if word.isdigit() else NUMBER_WORDS.get(word.lower(), 1)


def _named(
    text: str, faction: str | None, catalogue: Catalogue
) -> tuple[str, str, Datasheet | None]:
    """The longest start that is a name, since `Captain with Jump Pack` has a `with` of its own."""
    cuts = [(text[: cut.start()], text[cut.end() :]) for cut in _GEAR.finditer(text)][:4]
    first, _, last = text.rpartition(" ")
    cuts.append((first, last) if first and key(last) in WARLORD else (text, ""))
    readings = [
        (name, gear, meant(name, faction, catalogue))
        for name, gear in cuts
        if not re.search(r"[(\[]", name)
    ] or [(text, "", None)]
    name, gear, sheet = next((each for each in reversed(readings) if each[2]), readings[0])
    return name.strip(EDGES), as_gear(gear), sheet


def as_gear(text: str) -> str:
    return re.sub(r"(?i)[()\[\]+;|]| with | w/ ?", ",", f" {text}").strip(EDGES)


def copied(entry: Entry, copies: int) -> list[Entry]:
    """`3x Ballistus` is three units, and `10x Boyz` one. A price may be for one or for all."""
    sheet = entry.sheet
    too_few = sheet and sheet.sizes and entry.count and entry.count < min(sheet.sizes)
    if copies == 1 and entry.count and sheet and (sheet.is_lone or (too_few and entry.count <= 3)):
        copies, entry.count = entry.count, None
    if not 1 < copies <= MOST_COPIES:
        entry.count = entry.count or (copies if copies > MOST_COPIES else None)
        return [entry]
    if (points := entry.points) and not re.search(_EACH, entry.line.text, re.I):
        known = sheet.prices if sheet else ()
        one, all_ = (
            min((abs(price - points / n) / price for price in known if price), default=1)
            for n in (1, copies)
        )
        whole = points % copies == 0 and all_ <= one
        entry.points = points // copies if whole else points
        said = f"{points} points are read as the price of {'all' if whole else 'each of the'} "
        (entry.notes if abs(one - all_) > 0.2 else entry.doubts).append(f"{said}{copies} units.")
    return [deepcopy(entry) for _ in range(copies)]
