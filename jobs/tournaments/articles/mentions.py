"""What the sentences of a write-up say about a player, as far as code can tell."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from . import dates, entries
from .numbers import ORDINAL

_RANK = re.compile(
    rf"(?i)(?<!\bat\s)\b{ORDINAL}\b(?![\s-](?:edition|ed\b|turn|round|game|day|time|year|event|blood"
    r"|half|annual|ever|outing|loss|win|company|tournament|major|gt\b|weekend|of\s(?:jan|feb|mar|apr"
    r"|may|jun|jul|aug|sep|oct|nov|dec)))"
)
_IN_OTHER_WORDS = {
    1: re.compile(
        r"(?i)\b(?:won(?!['\u2019]t)|wins|win(?:ning)?\s(?:the|it)|the\swin|winner|champion|gold"
        r"|victor(?:y|ious)|triumph\w*|trophy|title|crown\w*|top\s(?:spot|honou?rs|prize)|on\stop"
        r"|took\sit|(?:beat|beating|defeat\w*|overcame)\s[^.;]{1,80}\sin\sthe\sfinal(?!\sr))\b"
    ),
    2: re.compile(r"(?i)\b(?:runners?[\s-]up|silver|finalist|(?:in|lost)\sthe\sfinal(?!\sr))\b"),
    3: re.compile(r"(?i)\b(?:bronze|podium)\b"),
}
_NO_RESULT = re.compile(
    r"(?i)\b(?:last\s(?:year|season|month|time)|previous|former|defending|reigning|20\d\d)"
    r"(?:['\u2019]s)?\s(?:winner|champion|runner[\s-]up)|\bwon\b[^.,;]{0,30}\blast\s(?:year|season)"
    r"|\b(?:won|winner\sof|took)\s(?:the\s)?(?:best|prize|award|raffle|painting|wooden)"
    r"|\b(?:would|might|hop\w+\sto|almost|nearly)\s(?:have\s)?(?:w[io]n|t[ao]\w+)\b[^.,;]{0,20}"
)
_GOES_ON = re.compile(r"(?i)(?:s?he|his|her|they|their|both|that|it)\b")
_CLAUSE = re.compile(r";|\s(?:while|whereas|but|and(?!\s(?:his|her|their)\s))\s")


class Sentence(NamedTuple):
    start: int
    text: str
    opens: bool


def ranks_in(text: str) -> set[int]:
    """Every rank that the words could give someone."""
    if day := dates.find(text):
        text = text[: day.start] + text[day.end :]
    text = _NO_RESULT.sub(" ", text)
    ranks = {entries.rank_of(each[0]) or 0 for each in _RANK.finditer(text)}
    return (ranks | {rank for rank, words in _IN_OTHER_WORDS.items() if words.search(text)}) - {0}


def _pattern(player: str, others: list[str]) -> re.Pattern[str]:
    """The name in full, or a part of it that no other player has."""
    taken = {word.casefold() for other in others for word in other.split()}
    words = re.findall(r"[^\W_]+", player[:200]) or [re.escape(player)]
    short = [w for w in (words[0], words[-1]) if len(w) > 2 and w.casefold() not in taken]
    full = r"[\W_]{0,4}".join(words)
    return re.compile(rf"(?<!\w)(?:{'|'.join((f'(?i:{full})', *short))})(?!\w)")


def mentions(
    player: str, others: list[str], sentences: Sequence[Sentence]
) -> Iterator[tuple[Sentence, str]]:
    """Each sentence that names the player or goes on about them, and the player's part of it.

    A part ends with the last clause before the next player's name, or else at that name.
    """
    own, rivals = _pattern(player, others), [_pattern(each, [player]) for each in others]
    follows = False
    for sentence in sentences:
        text = sentence.text
        ours = [found.start() for found in own.finditer(text)]
        theirs = [found.start() for rival in rivals for found in rival.finditer(text)]
        ours += [-1] * bool(follows and not sentence.opens and _GOES_ON.match(text))
        if follows := bool(ours):
            cuts = [0, *_cuts(text, sorted({*ours, *theirs})), len(text)]
            parts = zip(sorted({*ours, *theirs}), pairwise(cuts), strict=True)
            yield sentence, " ; ".join(text[a:b] for at, (a, b) in parts if at in ours)


def _cuts(text: str, names: list[int]) -> Iterator[int]:
    for one, following in pairwise(names):
        yield max(
            (m.start() for m in _CLAUSE.finditer(text, one + 1, following)), default=following
        )
