"""A note's properties."""

import re
from collections.abc import Iterator

import yaml

from . import wikilinks

_FRONT = re.compile(r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_LINE = re.compile(r"([^\s:#-][^:]*):\s*(.*)|\s*- (.*)")
_HELD = re.compile("\ue003(\\d+)\ue003")
MAX_SIZE = 32 << 10
_MOST_VALUES = 100
_MAX_NESTING = 20
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
"""Every value stays a string: "no" is no boolean, and no tag builds an object."""


def split(text: str) -> tuple[dict[str, list[str]], str]:
    """The values by key, with their wikilinks repaired, and the rest of the note."""
    found = _FRONT.match(text)
    if not found or not re.match(r"\s*(?:[^\s:][^:\n]*:|#|$)", found[1]):
        return {}, text
    links: list[str] = []

    def hold(target: str, label: str) -> str:
        """To YAML, an unquoted wikilink is a list in a list."""
        links.append(f"[[{target}|{label}]]")
        return f"\ue003{len(links) - 1}\ue003"

    front = wikilinks.rewrite(found[1][:MAX_SIZE].replace("\ue003", ""), hold)
    return {
        key: [_HELD.sub(lambda held: links[int(held[1])], v).strip() for v in values if v.strip()]
        for key, values in _load(front).items()
    }, text[found.end() :]


def _load(front: str) -> dict[str, list[str]]:
    # Anchors let a few lines stand for millions of values, and deep nesting overflows the parser.
    deep = front.count("[") + front.count("{") - front.count("]") > _MAX_NESTING or "[" * 9 in front
    if not deep and "- " * 9 not in front and not re.search(r"[\s\[,]&\w+[\s\[]", front):
        try:
            loaded = yaml.load(front, _LOADER)
        except (yaml.YAMLError, RecursionError):
            loaded = None
        if isinstance(loaded, dict):
            return {str(key): list(_flat(value))[:_MOST_VALUES] for key, value in loaded.items()}
    properties: dict[str, list[str]] = {}
    values: list[str] = []
    for line in filter(None, map(_LINE.fullmatch, front.split("\n"))):
        values = properties.setdefault(line[1].strip(), []) if line[1] else values
        said = line[2] or line[3] or ""
        listed = said[1:-1].split(",") if said[:1] + said[-1:] == "[]" else [said]
        values += [each.strip().strip("\"'") for each in listed][:_MOST_VALUES]
    return properties


def _flat(value: object) -> Iterator[str]:
    if isinstance(value, list):
        yield from (text for each in value for text in _flat(each))
    elif isinstance(value, dict):
        yield from (f"{text} ({key})" for key, each in value.items() for text in _flat(each))
    else:
        yield str(value)
