"""Turns the numbers that a model cites into passages, and drops claims that they can't carry."""

import re

from ....contracts.names import fold
from ..dossier import Brief, Excerpt, Mention
from ..vocabulary import says
from .answers import Cited, Claim

_TOKEN = re.compile(r"[^\W_]+")
_INNER_NAME = re.compile(r"(?<![.!?] )(?<!^)\b(?:[A-Z][^\W\d_]{2,}|\d+)")
_NON_ANSWER = re.compile(
    r"(?i)^(?:null|none|n/?a|unknown)\W*$|\bpassages?\b"
    r"|\bnot (?:\w+ )?(?:mentioned|specified|stated|described|provided|given|known)\b"
)
_MARKER = re.compile(r"\s*\[\d+(?:, ?\d+)*\]")
_LEAST_SHARED = 0.5
"""Of a claim's longer words, this share must be in its passages."""


def _stems(text: str) -> set[str]:
    return {word[:5] for word in _TOKEN.findall(fold(text)) if len(word) > 3 or word.isdecimal()}


def _said(excerpt: Excerpt) -> str:
    return f"{excerpt.source} {excerpt.passage.text}"


class Grounding:
    def __init__(self, brief: Brief, shown: list[Excerpt]):
        self.brief, self.shown = brief, shown
        self.dropped = 0
        self._given = _stems(" ".join([brief.entity.name, brief.zone, *brief.aliases]))

    def cited(self, claim: Cited) -> list[Excerpt]:
        return [self.shown[n - 1] for n in sorted(set(claim.numbers)) if 1 <= n <= len(self.shown)]

    def support(self, claim: Claim | None, *facets: str) -> tuple[str, list[Excerpt]]:
        """The claim's text and passages, or nothing. With `facets`, a passage must serve one.

        Small models often cite the line next to the right one, so a passage that was shown and
        supplies what the cited ones lack is added, and one that supplies nothing is left out.
        """
        if claim is None or not claim.text or _NON_ANSWER.search(claim.text):
            return "", []
        text = " ".join(_MARKER.sub("", claim.text).split())
        wanted = _stems(text) - self._given
        excerpts = [e for e in self.cited(claim) if wanted & _stems(_said(e)) or not wanted]
        missing = wanted.difference(*(_stems(_said(e)) for e in excerpts))
        names = _stems(" ".join(_INNER_NAME.findall(text)))
        for _ in range(3):
            extra = max(self.shown, key=lambda e: len(missing & _stems(_said(e))))
            gained = missing & _stems(_said(extra))
            if len(gained) < 3 and not (gained & names and len(wanted & _stems(_said(extra))) > 1):
                break
            excerpts.append(extra)
            missing -= gained
        fitting = not facets or any(facet in e.facets for e in excerpts for facet in facets)
        outside = says("out_of_world", text) and not any(
            says("out_of_world", _said(e)) for e in excerpts
        )
        if (
            not excerpts
            or not fitting
            or outside
            or missing & names
            or len(missing) > len(wanted) * (1 - _LEAST_SHARED)
        ):
            self.dropped += 1
            return "", []
        return text, sorted(excerpts, key=self.shown.index)

    def whom(self, claim: Cited, name: str, kind: str) -> tuple[Mention, Excerpt] | None:
        """The one entity of this kind that `name` means, with a cited passage that names it."""
        asked = set(_TOKEN.findall(fold(name))) - {"the", "of"}
        known = {m.id: m for m in self.brief.mentions.values() if m.kind in (kind, "missing")}
        known = {m.id: m for m in self.brief.cast if m.kind == kind} | known
        words = {m.id: set(_TOKEN.findall(fold(m.name))) - {"the", "of"} for m in known.values()}
        matches = [m for m in known.values() if words[m.id] <= asked] or [
            m for m in known.values() if asked and asked <= words[m.id]
        ]
        if len(matches) == 1 and matches[0].id != self.brief.entity.id:
            other = matches[0]
            own = (
                words[other.id] - set(_TOKEN.findall(fold(self.brief.entity.name)))
                or words[other.id]
            )
            for excerpt in self.cited(claim):
                linked = other in self.brief.mentioned(excerpt, other.kind)
                if linked or own & set(_TOKEN.findall(fold(excerpt.passage.text))):
                    return other, excerpt
        self.dropped += 1
        return None
