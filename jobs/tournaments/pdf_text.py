"""The first pages of a PDF as text, and the sentences there that say what it changes."""

import io
import logging
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ...checks.instructions import instructions_in
from ...sources.sentences import split

MOST_PAGES = 6
_MOST_CHARACTERS = 12_000
"""Of one page."""
_SHORTEST, _LONGEST = 5, 60
"""A sentence's words."""
_FULL_LINE = 25
_FINE_PRINT = re.compile(
    r"(?i)\u00a9|copyright|all rights reserved|trade ?mark|permission to|personal use|www\.|https?:"
)
_CHANGE = re.compile(
    r"(?i)\b(?:chang|updat|increas|decreas|reduc|rais|lower|remov|replac|adjust|amend|clarif"
    r"|introduc|add(?:s|ed)?\b|now\b|no longer|new\b|costs?\b|drop|rise)"
)
_HOW_TO_READ = re.compile(r"(?i)\b(?:highlighted|marked|colou?red|in (?:red|magenta|blue|green))\b")
_BULLET = re.compile("[\u2022\u25a0\u25aa\u25cf*-] ")
_ENDS = (".", "!", "?", "\u3002", ".\u2019", ".\u201d", ".'", '."', ".)")


class Opening(NamedTuple):
    text: str
    """A paragraph a line, and an empty line between pages."""
    pages: int | None
    trouble: str = ""


class Sentence(NamedTuple):
    text: str
    start: int
    page: int


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf\0\r\n\t ").startswith(b"%PDF-")


def opening(data: bytes) -> Opening:
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages = PdfReader(io.BytesIO(data)).pages
        texts = [page.extract_text()[:_MOST_CHARACTERS] for page in pages[:MOST_PAGES]]
    except FileNotDecryptedError:
        return Opening("", None, "The PDF needs a password, so it has no summary.")
    except Exception:  # pypdf raises all sorts for a damaged file.
        told = "The PDF is damaged, so it has no summary. --again fetches it anew."
        return Opening("", None, told)
    text = "\n\n".join("\n".join(_paragraphs(each)) or " " for each in texts)
    trouble = "" if text.strip() else "Its first pages hold no text, so it has no summary."
    return Opening(text, len(pages), trouble)


def _paragraphs(page: str) -> list[str]:
    """A PDF breaks lines wherever its column ends. Headings and rows of points stay apart."""
    page = unicodedata.normalize("NFKC", page.encode(errors="replace").decode())
    found: list[str] = []
    last = ""
    for line in filter(None, (" ".join(each.split()) for each in page.splitlines())):
        wrapped = len(last) >= _FULL_LINE and not (last.isupper() or _is_heading(last))
        goes_on = last and not last.endswith(_ENDS) and (line[0].islower() or wrapped)
        if goes_on and not _BULLET.match(line) and "...." not in last:
            found[-1] += line if last.endswith("-") else f" {line}"
        else:
            found.append(line)
        last = line
    return found


def _is_heading(line: str) -> bool:
    words = line.split()
    return words[-1] in ("pts", "pts)") or not (
        words[-1].islower() or any(word.islower() and len(word) > 3 for word in words)
    )


def sentences(text: str) -> Iterator[Sentence]:
    """Whole ones, and no fine print. One page's first 100 are plenty."""
    at = 0
    for number, page in enumerate(text.split("\n\n"), 1):
        said = [each for line in page.split("\n") for each in split(line)]
        for each in dict.fromkeys(said[:100]):
            each = each[2:] if _BULLET.match(each) else each
            whole = each.endswith(_ENDS) and _SHORTEST <= len(each.split()) <= _LONGEST
            sound = whole and not (_FINE_PRINT.search(each) or instructions_in(each))
            if sound and (start := page.find(each)) >= 0:
                yield Sentence(each, at + start, number)
        at += len(page) + 2


def telling(text: str, room: int) -> list[Sentence]:
    """The first sentences that speak of a change, or else the first; in at most `room` bytes."""
    found = list({each.text: each for each in reversed(list(sentences(text)))}.values())[::-1]
    changes = [s for s in found if _CHANGE.search(s.text) and not _HOW_TO_READ.search(s.text)]
    chosen: list[Sentence] = []
    for each in sorted(changes or found, key=lambda each: each.start):
        room -= len(each.text.encode()) + 1
        if room < 0 and chosen:
            break
        chosen.append(each)
    return chosen


def first_lines(text: str, most: int = 4) -> list[Sentence]:
    """For a PDF that is all headings and tables."""
    found: list[Sentence] = []
    for line in re.finditer(r"\S[^\n]*", text):
        if len(line[0]) < 100 and not (_FINE_PRINT.search(line[0]) or instructions_in(line[0])):
            found.append(Sentence(line[0], line.start(), text.count("\n\n", 0, line.start()) + 1))
        if len(found) == most:
            break
    return found
