"""Reads a description, or a tool's query: which creatures and which themes it names."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz import fuzz, process

from ...contracts.errors import UsageError
from ...contracts.names import fold
from . import phrasing
from .lexicon import Theme, meanings, themes
from .phrasing import BREAKS, Phrases

LONGEST = 500
"""Characters in a description."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_EMPTY = BREAKS | _set(
    "a an any the its it is are was has have can their his her they them this into be very "
    "monster creature thing infused touched born bound powered cr through and or my your just "
    "only also when while then many about over out people"
)
_DENIALS, _IMMUNITIES = _set("no not non without never"), _set("immune resistant")
_WEAKNESSES = _set("fears afraid scared terrified dreads vulnerable allergic hates weak")
_MOODS = _DENIALS | _IMMUNITIES | _WEAKNESSES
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
_TABLES = ("themes", "kin", "types", "likenesses", "sizes", "ranks", "environments", "weapons",
           "natures", "speeds")  # fmt: skip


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
    phrases: Phrases = field(default_factory=lambda: Phrases([], []))
    opening: list[str] = field(default_factory=list[str])
    """Those of `words` that say what it is. Only they shape its body."""
    forms: list[Form] = field(default_factory=list[Form])
    """The first is what it is. The others are what it also takes after."""
    themes: list[Theme] = field(default_factory=list[Theme])
    denied: list[Theme] = field(default_factory=list[Theme])
    """What it is said to be without."""
    were: str = ""
    """The beast of a lycanthrope that the SRD lacks."""
    weaknesses: list[str] = field(default_factory=list[str])
    immunities: list[str] = field(default_factory=list[str])
    speeds: list[str] = field(default_factory=list[str])
    weapon: str = ""
    keeps_away: bool = False
    """Whether it is said to have no melee attack."""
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
        if word.endswith(ending) and len(word) - len(ending) + len(instead) >= 3:
            yield word.removesuffix(ending) + instead


def content_words(text: str) -> set[str]:
    """Each cut to a stem that its plural and its participles share."""
    kept = (word for word in tokens(text) if len(word) > 2 and word not in _EMPTY)
    return {re.sub(r"(?<=...)(?:ing|ed|es|s|e)$", "", word) for word in kept}


def read(text: str, nouns: Mapping[str, bool]) -> Concept:
    """`nouns` has every word of the SRD's names, and whether it names a creature by itself."""
    known = {*nouns, *(word for table in _TABLES for word in meanings(table))}

    def understood(*texts: str) -> list[str]:
        return [part for word in tokens(" ".join(texts)) for part in _understood(word, known)]

    text = text[:LONGEST]
    phrases = phrasing.split(text, lambda w: any(_form(e, nouns) for e in understood(w)[-1:]))
    concept = Concept(understood(*phrases.opening, *phrases.rest), phrases)
    opening, rest = (list(_affirmed(understood(*each), concept)) for each in phrases)
    concept.opening, others = opening, understood(phrasing.of_others(text))
    head = _head([word for word in opening if word not in others], nouns)
    head = head or _head(opening, nouns) or _head(rest, nouns, late=True)
    if head and ("werebeast", head.word) in pairwise(opening + rest):
        concept.were, head = head.word, Form(f"were{head.word}", ("werewolf",))
    concept.forms = [head] if head else []
    for at, (word, following) in enumerate(pairwise([*opening, *rest, ""])):
        is_head, opens = bool(head) and word == concept.forms[0].word, at < len(opening)
        is_other = word in others and following != "rider"
        if not is_other:
            concept.environment = meanings("environments").get(word, concept.environment)
        concept.speeds += meanings("speeds").get(word, "").split()
        concept.rank += int(meanings("ranks").get(word, 0))
        if opens and not (is_head and word == "giant"):
            concept.size = meanings("sizes").get(word, concept.size)
            concept.type = concept.type or meanings("types").get(word, "")
        theme = themes().get(meanings("themes").get(word, ""))
        if theme and theme not in concept.themes and (opens or _is_its_own(theme, following)):
            concept.themes.append(theme)
        if word in meanings("weapons") and not is_head:
            concept.weapon = concept.weapon or word
        elif not is_other and (form := _likeness(word, nouns, opens, is_head or bool(theme))):
            concept.forms += [form] * all(form.names != each.names for each in concept.forms)
        elif word not in known and word not in _EMPTY | _MOODS and len(word) > 2:
            concept.rest.append(word)
    if head and head.names[0] == "commoner" and concept.type and concept.forms[1:]:
        # A drowned sailor is more of a zombie than a sailor.
        concept.forms[0] = Form(head.word, concept.forms.pop(1).names + head.names)
    return concept


def _is_its_own(theme: Theme, following: str) -> bool:
    """What serves a queen is no leader, and what has a rusty axe is not of iron."""
    return theme.role != "leader" and bool(theme.damage or following not in meanings("weapons"))


def _understood(word: str, known: set[str]) -> list[str]:
    """A word as the lexicon has it, else the two that it is made of, else its right spelling."""
    if word in _EMPTY or word in _MOODS:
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
    """Takes out the word after "without", "fears" or "immune to", and notes what it means."""
    mood = ""
    for word in words:
        if mood and word not in _EMPTY:
            theme = themes().get(meanings("themes").get(word, ""))
            if mood in _WEAKNESSES and theme and theme.damage:
                concept.weaknesses.append(theme.damage)
            elif mood in _IMMUNITIES and theme and theme.damage:
                concept.immunities.append(theme.damage)
            elif mood in _DENIALS and word == "melee":
                concept.keeps_away = True
            elif mood != "weak" and theme:
                concept.denied.append(theme)
            elif mood == "weak":
                yield word
            mood = ""
        else:
            mood = word if word in _MOODS else mood
            yield word


def _form(word: str, nouns: Mapping[str, bool]) -> Form | None:
    """The lexicon goes first: a dog is more like a mastiff than like a death dog."""
    names = [*filter(None, meanings("kin").get(word, "").split(", ")), *[word] * nouns.get(word, 0)]
    return Form(word, tuple(names)) if names else None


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


def _likeness(word: str, nouns: Mapping[str, bool], opens: bool, is_taken: bool) -> Form | None:
    """A word that `is_taken` as its noun or as a theme names no second creature by itself."""
    if (name := meanings("likenesses").get(word)) and (opens or not is_taken):
        return Form(word, (name,))
    return None if is_taken or word in _ONLY_AS_HEAD else _form(word, nouns)
