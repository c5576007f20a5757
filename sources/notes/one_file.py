"""A campaign kept in one file, cut into the notes that a vault would have.

A heading such as NPCs is a folder. Any other heading with a name is a note of its own, set in the
nearest such note above it.
"""

import re
from dataclasses import dataclass, field

_HEADING = re.compile(r"^(#{1,6}) +(.+?) *#*$", re.M)
_LABEL = re.compile(
    r"(?i)(?:\w+ )?(?:npcs?|characters|people|cast|residents|villains|factions|groups|guilds"
    r"|organi[sz]ations|locations|places|towns|regions|dungeons|landmarks|items|artifacts|events"
    r"|lore|gods|deities|history|background|overview|summary|description|personality|appearance"
    r"|goals?|motivations?|relationships|secrets?|hooks|rumou?rs|notes|sessions?|quests?|politics"
    r"|government|culture|geography|members|bosses|encounters)(?: (?:&|and) \w+)?|session \d.*"
)
_LEAST_NOTES = 3


@dataclass
class _Part:
    level: int
    path: str
    name: str
    lines: list[str] = field(default_factory=list[str])


def split(name: str, text: str) -> dict[str, str] | None:
    """The notes by their paths. None if the file reads as one note."""
    pieces = _HEADING.split(text)
    whole = _Part(0, name, "", [pieces[0]])
    parts, open_parts, labels = [whole], [whole], list[tuple[int, str]]()
    for marks, heading, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        level, title = len(marks), re.sub(r"[*_\[\]/]", "", heading).strip()
        open_parts = [part for part in open_parts if part.level < level]
        labels = [label for label in labels if label[0] < level]
        above = open_parts[-1]
        folder = [label for at, label in labels if at > above.level]
        is_label = _LABEL.fullmatch(title) or not title[:1].isupper() or len(title.split()) > 6
        in_story = any(re.search(r"(?i)history|background|session", label) for label in folder)
        if is_label or in_story or any(part.name == title for part in parts):
            labels.append((level, title))
            above.lines += (f"\n{'#' * max(2, level - above.level + 1)} {heading}", body)
            continue
        home = f"---\nlocation: [[{above.name}]]\n---\n" if above.name and above.level > 1 else ""
        above.lines.append(f"\n- [[{title}]]\n")
        parts.append(_Part(level, "/".join([*folder, f"{title}.md"]), title, [home, body]))
        open_parts.append(parts[-1])
    if len(parts) <= _LEAST_NOTES:
        return None
    return {part.path: "".join(part.lines) for part in parts}
