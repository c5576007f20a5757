"""Carries a user's edits from one version of a note to the next.

The old version is known only by the hashes of its lines: a copy would give the players every
spoiler that their export leaves out.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

_FRONT = re.compile(r"\A---[ \t]*\n(.*?)^---[ \t]*(?:\n|\Z)", re.S | re.M)
_KEY = re.compile(r"([^\s#-][^:]*):(?: |$)")
_ITEM = re.compile(r"^\s*- ")


class Prints(NamedTuple):
    """The hashes of a note's lines."""

    properties: list[str]
    body: list[str]


class Merged(NamedTuple):
    text: str
    clashed: bool
    """Whether the user and the export changed the same line. Both versions are in the text."""


def prints(note: str) -> Prints:
    properties, body = _split(note)
    marks = [_property_hash(key, each) for key, lines in properties.items() for each in lines]
    return Prints(marks, [_hash(each) for each in body])


def merge(old: Prints, current: str, new: str) -> Merged:
    (their_front, their_body), (our_front, our_body) = _split(current), _split(new)
    front = list(_properties(set(old.properties), their_front, our_front))
    body, clashed = _body(old.body, their_body, our_body)
    text = "\n".join([*(["---", *front, "---"] if front else []), *body]).strip("\n")
    return Merged(text and f"{text}\n", clashed)


def _split(note: str) -> tuple[dict[str, list[str]], list[str]]:
    """Each property's lines by its key, and the lines below the properties."""
    note = note.removeprefix("\ufeff").replace("\r\n", "\n")
    front = _FRONT.match(note)
    properties: dict[str, list[str]] = {}
    key = ""
    for each in front[1].split("\n")[:-1] if front else ():
        key = named[1] if (named := _KEY.match(each)) else key
        properties.setdefault(key, []).append(each)
    body = note[front.end() if front else 0 :].rstrip("\n")
    return properties, body.split("\n") if body else []


def _hash(text: str) -> str:
    data = text.rstrip().encode(errors="surrogateescape")
    return hashlib.sha256(data).hexdigest()[:12] if data else ""


def _property_hash(key: str, text: str) -> str:
    """Obsidian requotes every property when one is edited, which is no edit of the others."""
    return _hash(key + re.sub(r"""["'\\\s]""", "", text))


def _properties(
    old: set[str], theirs: dict[str, list[str]], ours: dict[str, list[str]]
) -> Iterator[str]:
    for key in ours | theirs:
        held, wanted = theirs.get(key, []), ours.get(key, [])
        present = {_property_hash(key, each) for each in held}
        generated = old | {_property_hash(key, each) for each in wanted}
        added = [each for each in held if _property_hash(key, each) not in generated]
        if added and added[0] is held[0]:
            yield from held
            continue
        deleted = old - present
        if not held and wanted and _property_hash(key, wanted[0]) in deleted:
            continue
        kept = [each for each in wanted if _property_hash(key, each) not in deleted]
        if added and not kept and held[0].rstrip().endswith(":"):
            kept = held[:1]
        yield from (*kept, *(_ITEM.sub("  - ", each) for each in added))


def _body(old: list[str], theirs: list[str], ours: list[str]) -> tuple[list[str], bool]:
    our_hashes, their_hashes = [_hash(each) for each in ours], [_hash(each) for each in theirs]
    # For each old line, the place among our lines that follows it or what replaced it.
    after: list[int] = []
    same: dict[int, int] = {}
    for tag, i1, i2, j1, j2 in _changes(old, our_hashes):
        after += range(j1 + 1, j2 + 1) if tag == "equal" else [j2] * (i2 - i1)
        same.update(zip(range(i1, i2), range(j1, j2), strict=True) if tag == "equal" else ())
    withdrawn = set(old) - set(our_hashes) - {""}
    # A line that they only moved is still the export's, and so is one that both added.
    not_theirs = withdrawn | (set(our_hashes) - set(old) - {""})
    inserted: defaultdict[int, list[str]] = defaultdict(list)
    dropped: set[int] = set()
    clashed = False
    for tag, i1, i2, j1, j2 in _changes(old, their_hashes):
        if tag == "equal":
            continue
        own = [theirs[j] for j in range(j1, j2) if their_hashes[j] not in not_theirs]
        dropped.update(same[i] for i in range(i1, i2) if i in same)
        clash = any(map(str.strip, own)) and any(old[i] in withdrawn for i in range(i1, i2))
        clashed |= clash
        inserted[after[i2 - 1] if i2 else 0] += _set_apart(own) if clash or not ours else own
    lines: list[str] = []
    for at in range(len(ours) + 1):
        lines += inserted[at]
        lines += ours[at : at + 1] if at not in dropped else []
    return lines, clashed


def _set_apart(lines: list[str]) -> list[str]:
    return lines if not lines or not lines[0].strip() else ["", *lines]


def _changes(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    return list(SequenceMatcher(None, old, new, autojunk=False).get_opcodes())
