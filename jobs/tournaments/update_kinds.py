"""Tells dataslates, points updates, major FAQs and editions from other downloads, by name."""

import re

from ...contracts.balance import UpdateKind
from ...contracts.names import fold

_ANOTHER_WAY_TO_PLAY = re.compile(
    r"\b(?:combat patrol|boarding actions?|crusade|legends|quick ?start|kill team|horus heresy"
    r"|sigmar|aos|old world|necromunda|apocalypse|imperial armour)\b"
)
_DATASLATE = re.compile(r"\bbalance\b|\bdata ?slates?\b")
_POINTS = re.compile(
    r"\b(?:munitorum|mfm|field manual|points? (?:updates?|changes?|values?|costs?|adjustments?"
    r"|review)|(?:updated|new) points)\b"
)
_FAQ = re.compile(r"\b(?:faqs?|errata|commentary|rules? updates?|frequently asked questions)\b")
_FOR_EVERY_ARMY = re.compile(
    r"\b(?:core|rulebook|universal|general|big|major|matched play|chapter approved"
    r"|(?:rules|designers?) commentary)\b"
)
_EDITION = re.compile(r"\bcore (?:rules|book)\b|\brulebook\b")
_NAMES_AN_EDITION = re.compile(r"\b(?:\d{1,2}th|[a-z]{1,9}th|new) edition\b")
_SAYS_NOTHING = re.compile(
    r"\b(?:warhammer|wh|new)?\d\w*|\b(?:warhammer|the|and|of|for|v\d*|version|rules?|updates?"
    r"|official|pdf|download|eng|english|launch|spring|summer|autumn|winter|q\d|january|february"
    r"|march|april|may|june|july|august|september|october|november|december)\b"
)


def kind_of(name: str) -> UpdateKind | None:
    """`name` is a title, or a file's name."""
    words = " ".join(re.findall(r"[^\W_]+", fold(name[:300]).replace("'", "")))
    if _ANOTHER_WAY_TO_PLAY.search(words):
        return None
    if _DATASLATE.search(words):
        return "dataslate"
    if _POINTS.search(words):
        return "points"
    rest = _SAYS_NOTHING.sub("", _NAMES_AN_EDITION.sub("", _FAQ.sub("", words))).strip()
    if _FAQ.search(words):
        # What is left of a minor FAQ's title is its army or its book.
        return "faq" if _FOR_EVERY_ARMY.search(words) or not rest else None
    if _EDITION.search(words) or (_NAMES_AN_EDITION.search(words) and not rest):
        return "edition"
    return None


def is_for_another_game(title: str) -> bool:
    return bool(_ANOTHER_WAY_TO_PLAY.search(fold(title[:300])))
