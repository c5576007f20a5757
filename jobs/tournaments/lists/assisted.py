"""What code could not read of a typed list goes to a model.

The model only points at the words that name a unit, and says which unit they mean. Those words must
be in the line, and code reads the numbers around them, so it can make up no count and no price.
"""

import re
from dataclasses import replace

from pydantic import BaseModel

from .... import prompts
from ....checks import verdicts
from ....checks.instructions import instructions_in
from ....contracts.errors import Refusal, UnparseableAnswer
from ....contracts.jobs import Job
from ....models.gateway import Gateway
from ....models.question import Question
from ..catalogue import Catalogue
from . import phrases, reader
from .draft import Draft, Entry
from .lines import Line
from .names import Datasheet
from .shorthand import is_hedged
from .vocabulary import key

_MOST_LINES = 40
"""Each is a call of its own: given several lines, a small model skips some."""
_LONGEST_LINE = 400
_MOST_OFFERED = 3
"""Names for each word of a line."""
_JOINT = re.compile(r"(?i)(?:[ ,]+(?:and|with|plus|led by|leading|in|inside|the))*[ ,]*$")


class Mention(BaseModel):
    words: str
    unit: str


class Mentions(BaseModel):
    units: list[Mention]


async def read(draft: Draft, catalogue: Catalogue, models: Gateway, job: Job, account: str) -> None:
    """If a call fails, what code read stays, and the list's notes say so."""
    assert job.model
    if draft.army.format != "text":
        return
    draft.asked = True
    faction = draft.army.faction or reader.common_faction(draft, catalogue)
    unknown = [entry.line for entry in draft.entries if entry.typed and not entry.sheet]
    unclear = sorted(dict.fromkeys([*unknown, *draft.unread]), key=lambda line: line.number)
    asked = [line for line in unclear if _is_worth_asking(line)][:_MOST_LINES]
    for line in asked:
        answer = await models.ask(job.model, account, _question(line, faction, catalogue))
        if isinstance(answer.value, Mentions):
            _apply(draft, line, answer.value.units, faction, catalogue)
            continue
        draft.army.notes.append(f"The model did not read line {line.number}: {answer.error}")
        if not isinstance(answer.error, UnparseableAnswer | Refusal):
            break
    await _confirm(draft, faction, catalogue, models, job, account)
    for entry in [each for each in draft.entries if each.by_model]:
        at = draft.entries.index(entry)
        draft.entries[at : at + 1] = phrases.copied(entry, entry.copies)


def _is_worth_asking(line: Line) -> bool:
    text = line.text
    return len(text) <= _LONGEST_LINE and not is_hedged(text) and not instructions_in(text)


def _question(line: Line, faction: str | None, catalogue: Catalogue) -> Question:
    told = [f"Army: {faction}"] if faction else []
    told.append(f"Line: {line.text}")
    for word in dict.fromkeys(re.findall(r"[^\W\d]{3,}", line.text)) if faction else ():
        if (len(word) > 4 or word.isupper()) and (names := _fitting(word, faction, catalogue)):
            told.append(f'Hint: "{word}" may be {" or ".join(names[:_MOST_OFFERED])}')
    return Question(prompts.text("army_list"), "\n".join(told), Mentions, 60 + 2 * len(line.text))


def _fitting(written: str, faction: str | None, catalogue: Catalogue) -> list[str]:
    """The names that the words could be short for, the plainest first."""
    words = key(written).split()
    names = {sheet.name for sheet in catalogue.sheets(faction).values()}
    fitting = [name for name in names if words and all(_shortens(word, name) for word in words)]
    return sorted(fitting, key=lambda name: (len(name), name))


def _shortens(word: str, name: str) -> bool:
    """`termies` and `infils` keep a word's start, `zerks` its middle, and `PBC` a few letters."""
    whole = key(name).split()
    stem = re.sub(r"(?<=\w{3})(?:ie|y|o|z)$", "", word)[:5]
    if word in whole or (len(stem) > 2 and any(each.startswith(stem) for each in whole)):
        return True
    if len(word) > 3:
        return any(word in each for each in whole)
    initials = "".join(each[0] for each in whole if each not in ("with", "of", "in", "on"))
    spelt = re.match(".*".join(map(re.escape, word)), "".join(whole))
    return (
        len(word) > 1
        and len(initials) > 1
        and bool(
            (len(word) > 2 and set(word) <= set(initials) and len(set(word)) == len(word))
            or (spelt and word[-1] == initials[-1])
        )
    )


def _apply(
    draft: Draft, line: Line, mentions: list[Mention], faction: str | None, catalogue: Catalogue
) -> None:
    """Cuts the line in front of each unit, and reads each piece as code would."""
    found = _located(line.text, mentions, catalogue)
    meanings = {at: _meaning(line.text[slice(*at)], name, faction, catalogue) for at, name in found}
    for at, (sheet, suggested) in meanings.items():
        for entry in draft.entries:
            if not sheet and entry.line == line and entry.written == line.text[slice(*at)]:
                entry.suggested = suggested
    spans = sorted(at for at, (sheet, _) in meanings.items() if sheet)
    if not spans:
        return
    starts = [_with_amount(line.text, start) for start, _ in spans]
    details = next((each.details for each in draft.entries if each.line == line), [])
    draft.entries = [each for each in draft.entries if each.line != line]
    draft.unread = [each for each in draft.unread if each != line]
    left = [line.text[: starts[0]]]
    for (start, end), begin, stop in zip(spans, starts, [*starts[1:], None], strict=True):
        tail = _JOINT.sub("", line.text[end:stop])
        # A stand-in for the name keeps the words after it from being taken for a part of it.
        piece = replace(line, text=f"{line.text[begin:start]}unit{tail}")
        entry, copies = phrases.read(piece, faction, catalogue)
        left.append(entry.written.removeprefix("unit"))
        entry.line = replace(line, text=line.text[begin:end] + tail)
        entry.written, entry.copies, entry.by_model = line.text[start:end], copies, True
        entry.sheet, entry.suggested = meanings[start, end]
        if entry.suggested and _is_too_large(entry):
            entry.sheet = None
        entry.details = details if stop is None else []
        draft.entries.append(entry)
    draft.unread += [replace(line, text=text.strip()) for text in left if key(text)]


def _is_too_large(entry: Entry) -> bool:
    """`2x3 skorpekhs` are no Skorpekh Lords, though `3 skorpekhs` could be."""
    sheet = entry.sheet
    if not sheet or not sheet.sizes or not entry.count:
        return False
    return entry.count > max(sheet.sizes) and (
        entry.copies > 1 or not sheet.is_lone or entry.count > 3
    )


def _located(
    text: str, mentions: list[Mention], catalogue: Catalogue
) -> list[tuple[tuple[int, int], str]]:
    """Words that the line lacks are dropped here, and so are words that are used twice."""
    found: list[tuple[tuple[int, int], str]] = []
    for mention in mentions:
        words = mention.words.strip()
        words = words[amount.end() :] if (amount := re.match(phrases.AMOUNT, words)) else words
        words = re.split(r"(?i) with | w/|[,(]| x?\d| - ", words)[0].strip(phrases.EDGES)
        if not re.search(r"[^\W\d]", words):
            continue
        for place in re.finditer(rf"(?i)(?<![^\W\d]){re.escape(words)}[^\W\d]*", text):
            is_gear = catalogue.is_wargear(place[0]) and not catalogue.unit(place[0])
            if not is_gear and all(place.end() <= a or b <= place.start() for (a, b), _ in found):
                found.append((place.span(), mention.unit[:100]))
                break
    return found


def _with_amount(text: str, start: int) -> int:
    amount = re.search(rf"{phrases.AMOUNT}$", text[:start])
    return amount.start() if amount else start


def _meaning(
    written: str, name: str, faction: str | None, catalogue: Catalogue
) -> tuple[Datasheet | None, str]:
    """The datasheet, and the name that rests on the model's word.

    That name counts only if the faction has it, and the words could be short for it.
    """
    if sheet := phrases.meant(written, faction, catalogue):
        return sheet, ""
    sheet = phrases.meant(name, faction, catalogue)
    if not sheet or (faction and key(sheet.name) not in catalogue.sheets(faction)):
        return None, ""
    words = key(written).split()
    fits = words and all(_shortens(word, sheet.name) for word in words)
    return sheet if fits else None, sheet.name


async def _confirm(
    draft: Draft, faction: str | None, catalogue: Catalogue, models: Gateway, job: Job, account: str
) -> None:
    """The fact checker's second pass, on each name that rests on the model's word."""
    spec = job.checking_model
    named = [each for each in draft.entries if each.sheet and each.suggested]
    assert spec
    for start in range(0, len(named), verdicts.MOST_CASES):
        batch = named[start : start + verdicts.MOST_CASES]
        cases = [f'"{each.written}" for "{each.suggested}"' for each in batch]
        ruled = await verdicts.ask(models, spec, account, "army_list_check", cases, job.budget)
        for entry, verdict in zip(batch, ruled.answers, strict=True):
            if verdict is False:
                entry.sheet = None
                if entry.points is None and entry.count is None:  # Nothing says that it is a unit.
                    draft.entries.remove(entry)
                    draft.unread += [entry.line, *entry.details]
            elif verdict is None:
                entry.doubts.append("No second model call checked the name.")
            elif rivals := [
                name
                for name in _fitting(entry.written, faction, catalogue)
                if name != entry.suggested
            ]:
                entry.doubts.append(f"The name could also be short for {' or '.join(rivals[:2])}.")
