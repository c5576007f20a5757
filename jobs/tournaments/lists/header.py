"""The lines that describe the whole army: faction, detachments, total and battle size."""

import re

from ....contracts.army_lists import ArmyList
from ..catalogue import Catalogue
from .lines import NUMBER, POINTS, Line, items, keyed, number, priced
from .vocabulary import BATTLE_SIZES, DISPOSITIONS, KEYS, key

_DETACHMENT_POINTS = re.compile(r"(?i) ?\([\d/]+ (?:detachment points?|points? de d\w+|DP)\)$")
_FORCE = re.compile(r"(?i)(army roster|.{1,60}? detachment)\b[^(\[]{0,12}(?:\(([^()]*)\))?")
_TOTAL = re.compile(
    rf"(?i)(?:(?:grand )?total(?: {POINTS})?|=)[ =-]*({NUMBER})(?: ?/ ?{NUMBER})? ?(?:{POINTS})?"
    rf"|({NUMBER})(?: ?/ ?{NUMBER})? ?(?:(?:{POINTS} )?(?:in )?total|{POINTS})"
)
_ROUND = re.compile(rf"(?i)\b(\d(?:\.\d)?)k\b|({NUMBER}) ?(?:{POINTS})?")
_LEAST_ARMY = 400
_SEGMENTS = re.compile(r" [-\u2013\u2014|/]+ |[,:()]")


class Header:
    def __init__(self, army: ArmyList, catalogue: Catalogue):
        self.army, self._catalogue = army, catalogue
        self._bare_detachment: Line | None = None

    def read_keyed(self, line: Line) -> bool:
        """`+ FACTION KEYWORD: ...` and the like, which may stand anywhere."""
        text = line.text.strip("+#* ")
        name, value = keyed(text)
        if (force := _FORCE.match(text)) and line.text.startswith(("++", "# ++")):
            self._force(line, force[1], force[2] or "")
        elif total := _TOTAL.fullmatch(text):
            self.set("stated_points", number(total[1] or total[2]), line)
        elif name in KEYS["setting"]:
            pass
        elif not value:
            return False
        elif name in KEYS["faction"]:
            if not self.faction(line, value) and not self.army.faction:
                self.set("faction", value, line)
                self.army.notes.append(f'The faction "{value}" is not in the catalogue.')
        elif name in KEYS["subfaction"]:
            if not self.faction(line, value):
                self.set("subfaction", value, line)
        elif name in KEYS["detachment"]:
            if self._bare_detachment:  # That line was the list's title.
                self.army.detachments.clear()
                del self.army.stated_on["detachments"]
                self.set("title", self._bare_detachment.text.strip("#* "), self._bare_detachment)
                self._bare_detachment = None
            self.detachments(line, value, stated=True)
        elif name in KEYS["total"] and (found := re.search(NUMBER, value)):
            price = priced(value)
            self.set("stated_points", price.points if price else number(found[0]), line)
        elif name in KEYS["limit"]:
            self.limit(line, value)
        elif name in KEYS["title"]:
            self.set("title", value, line)
        else:
            return False
        return True

    def read_bare(self, line: Line) -> bool:
        """A line of the GW app's header, which has no keys."""
        if limit := battle_size(line):
            self.set("points_limit", limit, line)
            return True
        if priced(line.text):
            return False
        if key(line.text) in DISPOSITIONS or self.faction(line, line.text, whole=True):
            return True
        first = not self.army.detachments
        found = self.detachments(line, line.text, stated=bool(_DETACHMENT_POINTS.search(line.text)))
        if first and self.army.detachments and not self.army.faction:
            self._bare_detachment = line
        return found

    def read_title(self, line: Line) -> None:
        """ListForge, New Recruit and players put the faction and the detachment in it."""
        price = priced(line.text)
        title = (price.before if price else line.text).strip("-\u2013 *#")
        if price and self.army.stated_points is None:
            self.set("stated_points", price.points, line)
        if title and not self.army.title:
            self.set("title", title, line)
        segments = [each.strip() for each in _SEGMENTS.split(title) if each.strip()]
        for segment in segments if not self.army.faction else ():
            self.faction(line, segment)
        for segment in segments if not self.army.detachments else ():
            self.detachments(line, segment)

    def read_typed(self, line: Line) -> bool:
        """A heading such as `2k necrons, awakened dynasty`: any run of words may be a name."""
        words = re.findall(r"[\w'\u2019-]+", line.text)[:30]
        runs = [
            " ".join(words[at : at + size])
            for size in (4, 3, 2, 1)
            for at in range(len(words) - size + 1)
        ]
        found = not self.army.faction and any(self.faction(line, run) for run in runs)
        if self.army.faction and not self.army.detachments:
            named = (self._catalogue.detachment(run, self.army.faction) for run in runs)
            if name := next(filter(None, named), None):
                found = self.detachments(line, name)
        for size in _ROUND.finditer(line.text) if found else ():
            points = round(float(size[1]) * 1000) if size[1] else number(size[2])
            # "2000 pts" over a typed list is the game's size as often as the army's total.
            name = "stated_points" if points % 250 else "points_limit"
            if points >= _LEAST_ARMY and (size[1] or size[0][-1].isalpha() or points <= 2000):
                self.set(name, getattr(self.army, name) or points, line)
        if found and not self.army.title:
            self.set("title", line.text, line)
        return found

    def limit(self, line: Line, text: str) -> None:
        if limits := re.findall(r"\d[,. ]\d{3}|\d{3,4}", text):
            self.set("points_limit", number(limits[-1]), line)

    def faction(self, line: Line, text: str, *, whole: bool = False) -> bool:
        found = self._catalogue.faction(text)
        if not found or self.army.faction not in (None, found[0]):
            return False
        parts = [part for part in _SEGMENTS.split(text) if part.strip()]
        if whole and not self._catalogue.faction(parts[-1]):
            return False
        if not self.army.faction:
            self.set("faction", found[0], line)
        if found[1] and not self.army.subfaction:
            self.set("subfaction", found[1], line)
        return True

    def detachments(self, line: Line, text: str, *, stated: bool = False) -> bool:
        """What is `stated` to be a detachment is one, whether or not the catalogue has it."""
        text = _DETACHMENT_POINTS.sub("", text)
        names = [name for item in items(text) for name in self._joined(item)]
        known = [self._catalogue.detachment(name, self.army.faction) for name in names]
        if not names or not (stated or all(known)):
            return False
        for name, canonical in zip(names, known, strict=True):
            name = canonical or re.sub(r" \([^()]*\)$", "", name)
            if name not in self.army.detachments and key(name) not in ("", "n a", "none"):
                self.army.detachments.append(name)
                self.army.stated_on.setdefault("detachments", line.number)
                if not canonical:
                    self.army.notes.append(f'The detachment "{name}" is not in the catalogue.')
        return True

    def _joined(self, text: str) -> list[str]:
        """`Penitents and Pilgrims` is one detachment."""
        parts = re.split(r"(?i) (?:and|et|und|&|\+) ", text)
        if self._catalogue.detachment(text, self.army.faction):
            return [text]
        return parts if any(map(self._catalogue.detachment, parts[:4])) else [text]

    def _force(self, line: Line, name: str, catalogue: str) -> None:
        self.faction(line, catalogue)
        if name.lower() != "army roster":
            self.army.detachments.append(name[: -len(" detachment")])
            self.army.stated_on.setdefault("detachments", line.number)
        elif (price := priced(line.text)) and self.army.stated_points is None:
            self.set("stated_points", price.points, line)

    def set(self, name: str, value: object, line: Line) -> None:
        setattr(self.army, name, value)
        self.army.stated_on[name] = line.number


def battle_size(line: Line) -> int | None:
    name, _, rest = line.text.partition("(")
    limit = re.match(NUMBER, rest)
    return number(limit[0]) if limit and key(name) in BATTLE_SIZES else None
