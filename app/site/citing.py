"""Ties each sentence on a page to its quotes, and finds the text around them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from ...contracts.findings import Evidence
from ...contracts.package import Source
from ...contracts.records import Record
from ...sources.sentences import split

_WORD = re.compile(r"\w+")
_CONTEXT = 240
_MOST_QUOTES = 3


@dataclass(frozen=True)
class Note:
    number: int
    before: str
    quote: str
    after: str
    title: str
    section: str
    url: str | None


@dataclass(frozen=True)
class Claim:
    text: str
    notes: Sequence[int]
    check: str = ""
    """How a model-written one fared, or `edited`."""


class Citations:
    """The notes of one page, numbered as they are met."""

    def __init__(self, sources: Mapping[str, Source], text_of: Callable[[str], str | None]):
        self._sources, self._text_of = sources, text_of
        self._notes: dict[tuple[str, int, int], Note] = {}

    @property
    def notes(self) -> list[Note]:
        return list(self._notes.values())

    def numbers(self, evidence: Sequence[Evidence]) -> list[int]:
        return list(dict.fromkeys(map(self._number, evidence)))

    def whole(self, record: Record, path: str, text: str = "") -> Claim:
        """A value that is one claim, such as an item of a list."""
        evidence = [entry for entry in record.evidence if entry.field == path]
        return Claim(text, self.numbers(evidence), _check(record, path, text))

    def loose(self, text: str, evidence: Sequence[Evidence]) -> Claim:
        """One that is in no record, such as a side of a conflict."""
        return Claim(text, self.numbers(evidence), "loose")

    def opening(self, record: Record, path: str) -> Claim:
        """A field's first sentence."""
        sentences = split(" ".join(getattr(record, path).split())) or [""]
        cited = _share_out(sentences, [e for e in record.evidence if e.field == path])[0]
        return Claim(sentences[0], self.numbers(cited), _check(record, path, sentences[0]))

    def paragraphs(self, record: Record, path: str, text: str) -> list[list[Claim]]:
        parts = [split(part) for part in text.split("\n") if part.strip()]
        sentences = [sentence for part in parts for sentence in part]
        evidence = [entry for entry in record.evidence if entry.field == path]
        claims = (
            Claim(sentence, self.numbers(cited), _check(record, path, sentence))
            for sentence, cited in zip(sentences, _share_out(sentences, evidence), strict=True)
        )
        return [[next(claims) for _ in part] for part in parts]

    def _number(self, entry: Evidence) -> int:
        key = (entry.sha256, entry.start, entry.end)
        if key not in self._notes:
            before, after = _around(self._text_of(entry.sha256) or "", entry)
            source = self._sources.get(entry.url)
            title, url = (
                source.title if source else entry.url,
                web_address(entry.url, entry.section),
            )
            number = len(self._notes) + 1
            self._notes[key] = Note(number, before, entry.quote, after, title, entry.section, url)
        return self._notes[key].number


def web_address(url: str, section: str = "") -> str | None:
    """None for what a browser can't or must not open, such as a note or a `javascript:` address."""
    try:
        host = urlsplit(url).hostname or ".invalid"
    except ValueError:
        return None
    if not url.startswith(("http://", "https://")) or host.endswith(".invalid"):
        return None
    heading = section.rpartition(" > ")[2]
    return f"{url}#{quote(heading.replace(' ', '_'), ':')}" if heading and "#" not in url else url


def _check(record: Record, path: str, text: str) -> str:
    field = path.partition("[")[0]
    if field in record.edited:
        return "edited"
    written = (claim for claim in record.written if claim.field == field)
    return next((claim.check for claim in written if text and text in claim.text), "")


def _share_out(sentences: list[str], evidence: list[Evidence]) -> list[list[Evidence]]:
    """Evidence names a field, not a sentence, so they are matched by their words."""
    if len(sentences) < 2 or not evidence:
        return [evidence for _ in sentences]
    said = [set(_WORD.findall(sentence.lower())) for sentence in sentences]
    quoted = [set(_WORD.findall(entry.quote.lower())) for entry in evidence]

    def likeness(words: set[str], at: int) -> float:
        return len(words & quoted[at]) / (len(words | quoted[at]) or 1)

    chosen = [[max(range(len(evidence)), key=lambda at: likeness(words, at))] for words in said]
    used = {each[0] for each in chosen}
    for at in (at for at in range(len(evidence)) if at not in used):
        # It belongs where it accounts for most that the closest quote does not.
        lacking = [words - quoted[each[0]] for words, each in zip(said, chosen, strict=True)]
        worth = [(len(lacking[n] & quoted[at]), likeness(said[n], at)) for n in range(len(said))]
        chosen[worth.index(max(worth))].append(at)
    for words, each in zip(said, chosen, strict=True):
        while len(each) < _MOST_QUOTES:
            rest = {
                word for word in words.difference(*(quoted[at] for at in each)) if len(word) > 3
            }
            best = max(range(len(evidence)), key=lambda at, rest=rest: len(rest & quoted[at]))
            if len(rest & quoted[best]) < 3:
                break
            each.append(best)
    return [[evidence[at] for at in each] for each in chosen]


def _around(text: str, entry: Evidence) -> tuple[str, str]:
    """Within the section, and cut at a space."""
    if text[entry.start : entry.end] != entry.quote:
        return "", ""
    before = text[max(0, entry.start - _CONTEXT) : entry.start]
    after = text[entry.end : entry.end + _CONTEXT]
    if "\n\n" in before or entry.start <= _CONTEXT:
        before = before.rpartition("\n\n")[2].partition("\n")[2]
    else:
        before = "\u2026 " + before.split(maxsplit=1)[-1] if before.strip() else ""
    if "\n\n" in after or len(after) < _CONTEXT:
        return before, after.partition("\n\n")[0].rstrip()
    return before, after.rsplit(maxsplit=1)[0] + " \u2026" if after.strip() else ""
