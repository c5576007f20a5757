"""The data that Wowhead embeds in its pages' scripts. It is read as JSON, and never run."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..marked import Block, link, plain
from ..reading import Reading
from .furniture import Element
from .inline import Resolve

_NAMES = re.compile(r"WH\.Gatherer\.addData\((\d+), *\d+, *")
_MAP = re.compile(r"new ShowOnMap\(")
_OWN_NPC = re.compile(r"\$\.extend\(g_npcs\[\d+\], *")
_LISTVIEW = re.compile(r"new Listview\(")
_TEMPLATE = re.compile(r"template[\"']?: *[\"'](\w+)")
_DATA = re.compile(r"\bdata[\"']?: *(?=\[)")
_QUICK_LEVEL = re.compile(r"(?:\[li\]Level:|ranges from levels|is a level) *(\d+(?: ?- ?\d+)?)")
_ZONE_TYPE = "7"
_MOST_ROWS = 500
_UNSEEN = re.compile("[\x00-\x1f]")


@dataclass
class Embedded:
    kind: str = ""
    facts: list[Block] = field(default_factory=list[Block])
    lists: dict[str, dict[str, str]] = field(default_factory=dict[str, dict[str, str]])
    """Items by heading, then by name."""

    def add_to(self, reading: Reading) -> None:
        reading.infobox = self.kind or reading.infobox
        reading.sections[0][1][:0] = self.facts
        # The page's own list of encounters says more of a boss than the map does.
        told = [plain(b.text) for _, blocks in reading.sections for b in blocks if b.kind == "item"]
        for heading, items in self.lists.items():
            new = [
                item for name, item in items.items() if not any(t.startswith(name) for t in told)
            ]
            if new:
                reading.sections.append(((heading,), [Block("item", item) for item in new]))


def embedded(tree: Element, resolve: Resolve) -> Embedded | None:
    """None for any other site's page. It also keeps the article that is given for no script."""
    script = "\n".join(each.text or "" for each in tree.iter("script"))
    if "WH.Gatherer" not in script and "new Listview(" not in script:
        return None
    for article in tree.xpath("//noscript[.//br or .//a]"):
        article.tag = "div"
        # It opens with a box of the bosses under the page's own title.
        for heading in article.xpath("h2[not(preceding-sibling::text()[normalize-space()])]"):
            for following in list(heading.itersiblings()):
                if following.tag not in ("a", "br") or (following.tail or "").strip():
                    break
                following.drop_tree()
            heading.drop_tree()
    reader = _Reader(script, resolve)
    for step in (reader.map, reader.own_npc, reader.listviews):
        step()
    return reader.found


def _json_after(pattern: re.Pattern[str], script: str) -> Iterator[tuple[re.Match[str], Any]]:
    for found in pattern.finditer(script):
        try:
            yield found, json.JSONDecoder().raw_decode(script, found.end())[0]
        except (ValueError, RecursionError):
            continue


def _rows(value: object) -> list[dict[str, Any]]:
    listed = value[:_MOST_ROWS] if isinstance(value, list) else []
    return [row for row in listed if isinstance(row, dict) and isinstance(row.get("name"), str)]


def _text(value: object) -> str:
    return _UNSEEN.sub(" ", str(value or "")).strip()


def _levels(row: dict[str, Any]) -> str:
    return "-".join(
        dict.fromkeys(_text(row[key]) for key in ("minlevel", "maxlevel") if row.get(key))
    )


class _Reader:
    def __init__(self, script: str, resolve: Resolve):
        self._script, self._resolve, self.found = script, resolve, Embedded()

    def _list(self, heading: str, kind: str, row: dict[str, Any], *notes: object) -> None:
        name, said = _text(row["name"]), ", ".join(filter(None, map(_text, notes)))
        item = self._link(kind, row.get("id"), name) + (f" - {said}" if said else "")
        self.found.lists.setdefault(heading, {}).setdefault(name, item)

    def _link(self, kind: str, number: object, name: str) -> str:
        title = self._resolve(f"/{kind}={number}")
        return link(title, name) if title else name

    def _fact(self, key: str, value: object) -> None:
        if text := str(value or "").strip():
            self.found.facts.append(Block("fact", text, key))

    def map(self) -> None:
        for _, shown in _json_after(_MAP, self._script):
            if not isinstance(shown, dict):
                continue
            self.found.kind = "Dungeon" if shown.get("instance") else "Zone"
            self._fact("Level", "".join(_QUICK_LEVEL.findall(self._script)[:1]))
            for row in _rows(shown.get("boss")):
                self._list("Bosses", "npc", row, row.get("description"))
            for row in (
                row for key in shown if key.endswith("quests") for row in _rows(shown[key])
            ):
                quests = "; ".join(
                    f'"{_text(quest["name"])}"' for quest in _rows(row.get("quests"))
                )
                if row.get("type") == 1 and quests:  # Chests and signposts give quests too.
                    self._list("Quest givers", "npc", row, f"a quest giver who offers {quests}")

    def own_npc(self) -> None:
        zones = {
            number: entry.get("name_enus")
            for found, named in _json_after(_NAMES, self._script)
            if found[1] == _ZONE_TYPE and isinstance(named, dict)
            for number, entry in named.items()
            if isinstance(entry, dict)
        }
        for npc in _rows([value for _, value in _json_after(_OWN_NPC, self._script)]):
            self.found.kind = "NPC"
            self._fact("Occupation", _text(npc.get("tag")))
            self._fact("Type", "Boss" if npc.get("boss") else "")
            self._fact("Reaction", "Hostile" if npc.get("react") == [-1, -1] else "")
            self._fact("Level", _levels(npc))
            for number in map(
                str, npc["location"] if isinstance(npc.get("location"), list) else ()
            ):
                if name := _text(zones.get(number)):
                    self._fact("Location", self._link("zone", number, name))

    def listviews(self) -> None:
        for call in _LISTVIEW.split(self._script)[1:]:
            template = "".join(_TEMPLATE.findall(call)[:1])
            for row in _rows(next((data for _, data in _json_after(_DATA, call)), None)):
                if template == "zone":
                    players = row.get("nplayers") and f"for {row['nplayers']} players"
                    self._list(
                        "Zones", "zone", row, _levels(row) and f"level {_levels(row)}", players
                    )
                elif template == "npc" and row.get("boss"):
                    self._list("Bosses", "npc", row, row.get("tag"))
                elif template == "npc" and row.get("tag"):  # The rest are mostly nameless mobs.
                    self._list("NPCs", "npc", row, row["tag"])
