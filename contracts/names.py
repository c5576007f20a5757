"""How names become slugs, ids and comparison keys. Ids are stored, so these rules are fixed."""

import hashlib
import re
import unicodedata

_MAX_SLUG_BYTES = 96


def fold(name: str) -> str:
    """The key under which names compare equal: case, accents and spacing don't count."""
    name = name.replace("_", " ")
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name.replace("\u2019", "'"))
        name = "".join(c for c in letters if not "\u0300" <= c <= "\u036f")
        name = unicodedata.normalize("NFC", name)
    return " ".join(name.casefold().split())


def slug(name: str) -> str:
    """A name that is safe as a file name and as one token of a NATS subject."""
    words = re.sub(r"[\W_]+", "-", fold(name).replace("'", "")).strip("-")
    if words and len(words.encode()) <= _MAX_SLUG_BYTES:
        return words
    start = words.encode()[:_MAX_SLUG_BYTES].decode(errors="ignore")
    return f"{start}-{short_hash(name)}".strip("-")


def entity_id(name: str, url: str) -> str:
    """A readable id. `url` is the entity's canonical page, or `site#name` if it has none."""
    return f"{slug(name)}-{short_hash(url)}"


def short_hash(text: str, length: int = 6) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def without_qualifier(title: str) -> str:
    """`Moonbrook (town)` is called Moonbrook."""
    return (re.sub(r"\s+\([^()]*\)$", "", title) if title.endswith(")") else title) or title
