"""The grammar of a description: which words say what the monster is, and which speak of others."""

import re
from collections.abc import Callable
from typing import NamedTuple

BREAKS = frozenset((
    "of", "that", "which", "who", "whose", "with", "from", "in", "on", "at", "made", "wielding",
    "riding", "by", "under", "for", "to", "but", "without", "afraid", "vulnerable", "immune",
    "resistant", "wreathed", "covered", "wrapped", "clad", "built", "grown", "raised", "guarding",
    "leading", "carrying", "wearing", "inside", "beneath", "as", "like", "full",
))  # fmt: skip
"""Words that end the phrase which says what a thing is."""
_ARTICLES = ("a", "an", "the", "some")
_COLLECTIVES = ("swarm", "pack", "horde", "flock")
_REMAINS = ("ghost", "spirit", "shade", "skeleton", "corpse", "skull")
_ITS_OWN = r"like|with|(?:command|lead|summon|raise|ride|breed|spawn|control|call|throw)s"
"""What follows these is a part of it, or fights beside it."""
_WORD = re.compile(r"[^\W_]+(?:['\u2019-][^\W_]+)*|[,.;:!?(]")
_RATING = re.compile(r"(?i)\bCR ?(\d+(?:[/.]\d+)?)")
_OTHERS = re.compile(
    rf"(?i)\b(?:by|that|which|who|whose)\b(.*?)(?=\b(?:{_ITS_OWN})\b|[,;.]|$)"
    r"|(\w+)(?:-\w\w+ing|[- ](?:rider|slayer|hunter|eater|killer|tamer))\b"
)


class Phrases(NamedTuple):
    opening: list[str]
    """As written, with no article: "giant hermit crab" of "a giant hermit crab using a chest"."""
    rest: list[str]


def split(text: str, is_creature: Callable[[str], bool]) -> Phrases:
    """An owner is left out: "a fire giant's hound" may have no fire, though his ghost would."""
    words: list[str] = _WORD.findall(_RATING.sub("", text))
    while words[1:] and (words[0].lower() in _ARTICLES or not words[0][0].isalnum()):
        del words[0]
    lower = [word.lower() for word in words]
    nouns = [at for at, word in enumerate(lower) if word != "giant" and is_creature(word)]

    def ends(at: int) -> bool:
        word = lower[at]
        if word in BREAKS:
            return word != "of" or lower[at - 1] not in _COLLECTIVES
        is_verb = word.endswith(("ing", "ed")) and word != "king" and at not in nouns
        # A "troll throwing goblins" is a troll, and a "dragon slaying knight" is a knight.
        is_verb &= at + 1 < len(lower) and (at + 1 not in nouns or lower[at + 1].endswith("s"))
        follows_it = bool(nouns) and nouns[0] < at
        return word in ".;:!?(" or (follows_it and (is_verb or word in (",", *_ARTICLES)))

    end = next((at for at in range(1, len(words)) if ends(at)), len(words))
    last = max((at for at in nouns if at < end), default=0)
    owners = [at for at in range(last) if lower[at][-2:] in ("'s", "\u2019s")]
    start = owners[-1] + 1 if owners and lower[last] not in _REMAINS else 0
    return Phrases([word for word in words[start:end] if word != ","], words[end:])


def of_others(text: str) -> str:
    """Its makers, mounts and prey: "built by gnomes", "wolf-rider", "that hunts sailors"."""
    return " ".join(clause or eaten for clause, eaten in _OTHERS.findall(text))


def rating_in(text: str) -> str:
    found = _RATING.search(text)
    return found[1] if found else ""
