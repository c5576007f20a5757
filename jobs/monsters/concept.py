"""Reads a description, or a tool's query: which creatures and which themes it names."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz import fuzz, process

from ...contracts.errors import UsageError
from ...contracts.names import fold
from .lexicon import Theme, meanings, themes

LONGEST = 500
"""Characters in a description."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BREAKS = _set(
    "of that which who whose with from in on at made wielding riding by under for to but without "
    "afraid vulnerable wreathed covered wrapped clad built grown raised guarding leading carrying "
    "wearing inside beneath"
)
"""Words that end the phrase which says what a thing is."""
_EMPTY = BREAKS | _set(
    "a an any the its it is are was has have can their his her they them this into as be very like "
    "monster creature thing infused touched born bound powered cr through and or"
)
_DENIALS, _WEAKNESSES = _set("no not non without never"), _set("fears afraid vulnerable hates weak")
_ONLY_AS_HEAD = _set("giant swarm elemental sword armor rug guardian noble guard spawn stalker")
"""Nouns that are more often said of something else."""
_CALLINGS = _set(
    "mage priest druid knight veteran bandit spy assassin scout berserker cult cultist noble "
    "commoner guard acolyte archmage gladiator thug warrior guardian stalker"
)
_ENDINGS = (("ies", "y"), ("ves", "f"), ("men", "man"), ("es", ""), ("s", ""), ("ing", ""),
            ("ing", "e"), ("ed", ""), ("ed", "e"), ("ish", ""), ("like", ""), ("kin", ""),
            ("folk", ""), ("en", ""), ("y", ""))  # fmt: skip
_TYPING_ERROR = 88


@dataclass(frozen=True)
class Form:
    """A creature that a word names."""

    word: str
    names: tuple[str, ...]
    """Words of the names of the SRD's creatures that are like it, the likest first."""

    @property
    def is_calling(self) -> bool:
        return self.names[0].split()[0] in _CALLINGS


@dataclass
class Concept:
    words: list[str]
    """In the singular, and with compounds taken apart."""
    forms: list[Form] = field(default_factory=list[Form])
    """The first is what it is. The others are what it also takes after."""
    themes: list[Theme] = field(default_factory=list[Theme])
    denied: list[Theme] = field(default_factory=list[Theme])
    """What it is said to be without."""
    were: str = ""
    """The beast of a lycanthrope that the SRD lacks."""
    weaknesses: list[str] = field(default_factory=list[str])
    type: str = ""
    size: str = ""
    rank: int = 0
    environment: str = ""
    rest: list[str] = field(default_factory=list[str])
    """The words that mean nothing to the lexicon."""


def checked(description: str) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in description).split())
    if not any(c.isalpha() for c in text):
        raise UsageError(
            'The description is empty. Say what the monster is: "a frost-bitten ogre".'
        )
    if len(text) > LONGEST:
        raise UsageError(f"The description has {len(text):,} characters. The most is {LONGEST}.")
    return text


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"'s\b", "", fold(text)))


def stems(word: str) -> Iterator[str]:
    yield word
    for ending, instead in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            yield word.removesuffix(ending) + instead


def content_words(text: str) -> set[str]:
    """Each cut to a stem that its plural and its participles share."""
    kept = (word for word in tokens(text) if len(word) > 2 and word not in _EMPTY)
    return {re.sub(r"(?<=...)(?:ing|ed|es|s|e)$", "", word) for word in kept}


def read(text: str, nouns: Mapping[str, bool]) -> Concept:
    """`nouns` has every word of the SRD's names, and whether it names a creature by itself."""
    tables = ("themes", "kin", "types", "likenesses", "sizes", "ranks", "environments")
    known = {*nouns, *(word for table in tables for word in meanings(table))}
    words = [part for word in tokens(text[:LONGEST]) for part in _understood(word, known)]
    concept = Concept(words)
    said = list(_affirmed(words, concept))
    end = next((at for at, word in enumerate(said) if word in BREAKS and at), len(said))
    if said[end - 1 : end + 1] in ([each, "of"] for each in ("swarm", "pack", "horde", "flock")):
        end = next((at for at in range(end + 1, len(said)) if said[at] in BREAKS), len(said))
    head = _head(said[:end], nouns) or _head(said[end:], nouns, late=True)
    if head and ("werebeast", head.word) in pairwise(said):
        concept.were, head = head.word, Form(f"were{head.word}", ("werewolf",))
    concept.forms = [head] if head else []
    for at, word in enumerate(said):
        concept.rank += int(meanings("ranks").get(word, 0))
        concept.environment = meanings("environments").get(word, concept.environment)
        is_head = bool(head) and word == concept.forms[0].word
        if at < end and not (is_head and word == "giant"):
            concept.size = meanings("sizes").get(word, concept.size)
            concept.type = concept.type or meanings("types").get(word, "")
        if (
            theme := themes().get(meanings("themes").get(word, ""))
        ) and theme not in concept.themes:
            concept.themes.append(theme)
        if not theme and not is_head and (form := _likeness(word, nouns)):
            concept.forms += [form] * all(form.names != each.names for each in concept.forms)
        elif word not in known and word not in _EMPTY and len(word) > 2:
            concept.rest.append(word)
    return concept


def _understood(word: str, known: set[str]) -> list[str]:
    """A word as the lexicon has it, else the two that it is made of, else its right spelling."""
    if word in _EMPTY or word in _WEAKNESSES:
        return [word]
    if stem := next((each for each in stems(word) if each in known), None):
        return [stem]
    for at in range(len(word) - 3, 2, -1) if len(word) >= 7 else ():
        last = next((each for each in stems(word[at:]) if each in known), None)
        if last and (word[:at] in known or word[:at] == "were"):
            return [word[:at].replace("were", "werebeast"), last]
    alike = sorted(each for each in known if each[0] == word[0]) if len(word) >= 7 else []
    near = process.extractOne(word, alike, scorer=fuzz.ratio, score_cutoff=_TYPING_ERROR)
    return [near[0] if near else word]


def _affirmed(words: list[str], concept: Concept) -> Iterator[str]:
    """Leaves out the word after "without", and makes a weakness of the one after "fears"."""
    mood = ""
    for word in words:
        if mood and word not in _EMPTY:
            theme = themes().get(meanings("themes").get(word, ""))
            if mood in _WEAKNESSES and theme and theme.damage:
                concept.weaknesses.append(theme.damage)
            elif mood in _DENIALS and theme:
                concept.denied.append(theme)
            elif mood == "weak":
                yield word
            mood = ""
        else:
            mood = word if word in _DENIALS or word in _WEAKNESSES else mood
            yield word


def _form(word: str, nouns: Mapping[str, bool]) -> Form | None:
    if nouns.get(word):
        return Form(word, (word,))
    names = meanings("kin").get(word)
    return Form(word, tuple(names.split(", "))) if names else None


def _head(words: list[str], nouns: Mapping[str, bool], *, late: bool = False) -> Form | None:
    """The last noun of the opening phrase. A goblin shaman is a goblin first."""
    forms = [form for word in words if (form := _form(word, nouns))]
    if late:
        forms = [form for form in forms[::-1] if form.word not in meanings("themes")]
    said = [word for word in words if word not in _EMPTY]
    # The giant of a "frost giant mage" is a noun, and that of a "giant mage" or "giant rat" is not.
    nouns_too = {*said[-1:], *(f.word for f in forms[-2:-1] if forms[-1].is_calling)} - {*said[:1]}
    forms = [form for form in forms if form.word not in _ONLY_AS_HEAD - nouns_too] or forms
    # Of a "shadow knight" the knight is what it is, since a shadow can also be a theme.
    bodies = [
        f
        for f in forms
        if not f.is_calling and (f is forms[-1] or f.word not in meanings("themes"))
    ]
    return (bodies or forms or [None])[-1]


def _likeness(word: str, nouns: Mapping[str, bool]) -> Form | None:
    if name := meanings("likenesses").get(word):
        return Form(word, (name,))
    return None if word in _ONLY_AS_HEAD else _form(word, nouns)
