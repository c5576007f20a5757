"""Turns the numbers that a model cites into passages, and drops claims that they can't carry."""

import math
import re

from ....contracts.names import fold
from ....prompts import prompt
from ....sources.sentences import split
from ..dossier import Brief, Excerpt, Mention
from ..sentences import repeats
from ..vocabulary import says, shows
from .answers import Cited, Claim

_TOKEN = re.compile(r"[^\W_]+")
_INNER_NAME = re.compile(r"(?<![.!?] )(?<!^)\b(?:[A-Z][^\W\d_]{2,}|\d+)")
_NON_ANSWER = re.compile(
    r"(?i)^(?:null|none|n/?a|unknown)\W*$|<[^>]*>|\bpassages?\b"
    r"|\bnot (?:\w+ )?(?:mentioned|specified|stated|described|provided|given|known)\b"
)
_BRACKETED = re.compile(r"<([^<>]*)>")
_LONG_NAME = re.compile(r"\b[A-Z][a-z]{4,}\b")
_ACTOR_AND_DEED = re.compile(r"((?:[A-Z][a-z]+ ){1,3})([a-z]{4,})")
_WHEN = re.compile(r"\b((?i:during|before|after)) (?:the )?([A-Z]\w+)")
_SAME_TIME = {
    "during": "during|in(?! the wake)|at|of the|throughout|amid",
    "before": "before|prior|preceding|until",
    "after": "after|following|wake|since|aftermath",
}
_MARKER = re.compile(r"\s*\[\d+(?:, ?\d+)*\]")
_SIGN_OF = {
    "subordinate": "liege", "overlord": "liege", "vassal": "liege", "allied": "ally",
    "hostile": "enemy",
}  # fmt: skip
_MOST_CARRIERS = 3
_LEAST_SHARED = 0.55
"""Of a sentence's longer words, this share must be in its passages."""


def _stems(text: str) -> set[str]:
    return {word[:5] for word in _TOKEN.findall(fold(text)) if len(word) > 3 or word.isdecimal()}


def _said(excerpt: Excerpt) -> str:
    return f"{excerpt.source} {excerpt.passage.text}"


def _swaps_actor(sentence: str, carriers: list[Excerpt]) -> bool:
    """Whether a deed from one passage is given to someone whom only another passage names."""
    if not (opening := _ACTOR_AND_DEED.match(sentence)):
        return False
    actor, deed = _stems(opening[1]), _stems(opening[2])
    telling = [excerpt for excerpt in carriers if deed & _stems(excerpt.passage.text)]
    named = (actor & _stems(f"{excerpt.alone} {_said(excerpt)}") for excerpt in telling)
    return bool(actor and telling) and not any(named) and all(e.alone for e in telling)


def _shifts_time(sentence: str, source: str) -> bool:
    """Whether "during X" stands where the passages have, say, "after X"."""
    return any(
        not re.search(rf"(?i)\b(?:{_SAME_TIME[word.lower()]})\b(?: \S+){{0,4}} {name}", source)
        for word, name in _WHEN.findall(sentence)
    )


def _bears_out(sign: str, text: str, name_words: set[str]) -> bool:
    """Where a passage speaks of both friends and foes, the word nearest the name decides."""
    text = fold(text)
    places = [word.start() for word in _TOKEN.finditer(text) if word[0] in name_words]

    def distance(which: str) -> float:
        return min(
            (abs(at - place) for at in shows(which, text) for place in places), default=math.inf
        )

    opposite = {"ally": "enemy", "enemy": "ally"}.get(sign)
    return bool(shows(sign, text)) and (not opposite or distance(sign) <= distance(opposite))


class Grounding:
    def __init__(self, brief: Brief, shown: list[Excerpt]):
        self.brief, self.shown = brief, shown
        self.dropped = 0
        self._names = set(_LONG_NAME.findall(" ".join(map(_said, shown))))
        self._given = _stems(" ".join([brief.entity.name, brief.zone, *brief.aliases]))

    def cited(self, claim: Cited) -> list[Excerpt]:
        return [self.shown[n - 1] for n in sorted(set(claim.numbers)) if 1 <= n <= len(self.shown)]

    def support(self, claim: Claim | None, *facets: str) -> tuple[str, list[Excerpt]]:
        """The sentences of a claim that passages carry, with those passages.

        With `facets`, one of the passages must serve one of them.
        """
        if claim is None:
            return "", []
        kept: list[str] = []
        used: list[Excerpt] = []
        for sentence in split(self._tidy(claim.text)):
            if not sentence or _NON_ANSWER.search(sentence):
                continue
            excerpts = self._carriers(sentence, self.cited(claim))
            fitting = not facets or any(facet in e.facets for e in excerpts for facet in facets)
            if not excerpts or not fitting:
                self.dropped += 1
            elif not repeats(sentence, kept):
                kept.append(sentence)
                used += excerpts
        return " ".join(kept), [excerpt for excerpt in self.shown if excerpt in used]

    def _tidy(self, text: str) -> str:
        """Takes out citation marks, and mends what a small model does to the form and to names."""
        text = _MARKER.sub("", text).replace("<Name>", self.brief.entity.name)
        blanks = prompt(self.brief.category)
        text = _BRACKETED.sub(lambda found: found[0] if found[0] in blanks else found[1], text)
        return " ".join(_LONG_NAME.sub(lambda found: self._respell(found[0]), text).split())

    def _respell(self, name: str) -> str:
        """A name that no passage has becomes the only one that is a letter away from it."""
        from rapidfuzz.distance import Hamming

        near = {known for known in self._names if Hamming.distance(name, known) <= 1}
        return near.pop() if len(near) == 1 and name not in self._names else name

    def _carriers(self, sentence: str, cited: list[Excerpt]) -> list[Excerpt]:
        """The few passages that hold all of a sentence's names and most of its words, or none.

        Small models often cite the line next to the right one, so any passage that was shown may
        serve, though a cited one is preferred.
        """
        wanted = _stems(sentence) - self._given
        names = _stems(" ".join(_INNER_NAME.findall(sentence))) & wanted
        missing, carriers = set(wanted), list[Excerpt]()
        while missing and len(carriers) < _MOST_CARRIERS:
            best = max(
                self.shown, key=lambda e: len(missing & _stems(_said(e))) + 0.9 * (e in cited)
            )
            gained = missing & _stems(_said(best))
            if not gained or (best not in cited and len(wanted & _stems(_said(best))) < 2):
                break
            carriers.append(best)
            missing -= gained
        if missing & names or len(missing) > len(wanted) * (1 - _LEAST_SHARED):
            return []
        carriers = carriers if wanted else cited[:1]
        source = " ".join(map(_said, carriers))
        if _swaps_actor(sentence, carriers) or _shifts_time(sentence, source):
            return []
        if says("out_of_world", sentence) and not says("out_of_world", source):
            return []
        return [] if shows("negation", sentence) and not shows("negation", source) else carriers

    def whom(self, claim: Cited, name: str, kind: str, tie: str) -> tuple[Mention, Excerpt] | None:
        """The one entity of this kind that `name` means, and a cited passage that shows the tie."""
        asked = set(_TOKEN.findall(fold(self._tidy(name)))) - {"the", "of"}
        known = {m.id: m for m in self.brief.mentions.values() if m.kind in (kind, "missing")}
        known = {m.id: m for m in self.brief.cast if m.kind == kind} | known
        words = {m.id: set(_TOKEN.findall(fold(m.name))) - {"the", "of"} for m in known.values()}
        matches = [m for m in known.values() if words[m.id] <= asked] or [
            m for m in known.values() if asked and asked <= words[m.id]
        ]
        if (
            len(matches) == 1
            and "and" not in asked - words[matches[0].id]
            and matches[0].id != self.brief.entity.id
        ):
            other = matches[0]
            own = (
                words[other.id] - set(_TOKEN.findall(fold(self.brief.entity.name)))
                or words[other.id]
            )
            for excerpt in self.cited(claim):
                linked = other in self.brief.mentioned(excerpt, other.kind)
                named = linked or own & set(_TOKEN.findall(fold(excerpt.passage.text)))
                if named and _bears_out(_SIGN_OF.get(tie, tie), excerpt.passage.text, own):
                    return other, excerpt
        self.dropped += 1
        return None
