"""Counts words, and cuts a text to a number of them."""

import re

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
