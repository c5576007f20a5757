"""Counts words, cuts a text to a number of them, and tells rules from story."""

import re

RULES = re.compile(
    r"(?i)\d|\bDC\b|saving throw|hit points?|\bdamage\b|\b(?:dis)?advantage|\bimmun|resistan|"
    r"\b(?:bonus|extra|additional) (?:action|attack)|\breaction|\bper (?:day|round|turn)|[<>{}]"
)
"""In a sentence that makes rules of its own, which the arithmetic would know nothing of."""
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bft\.) +(?=[A-Z\"'(])")


def word_count(text: str) -> int:
    return len(text.split())


def sentences(text: str) -> list[str]:
    return [each for each in _SENTENCE_END.split(" ".join(text.split())) if each]


def within(text: str, most: int) -> str:
    """Whole sentences, unless the first is already too long."""
    kept: list[str] = []
    for sentence in sentences(text):
        if word_count(" ".join([*kept, sentence])) > most:
            break
        kept.append(sentence)
    words = text.split()[:most]
    return " ".join(kept) if kept or not words else " ".join(words).rstrip(",;:") + "..."
