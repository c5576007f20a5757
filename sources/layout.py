"""Lays blocks out as the text that is archived, and numbers its passages."""

import hashlib
import re
from collections.abc import Iterable

from pydantic import TypeAdapter

from ..contracts.pages import Passage
from . import sentences
from .marked import Block, separate

CATEGORY_LABEL = "Filed under"
"""Categories are passages too, so that what is inferred from them can be cited."""
_PASSAGES = TypeAdapter(tuple[Passage, ...])
_WORDY = re.compile(r"[^\W_]")


def lay_out(
    title: str, sections: Iterable[tuple[tuple[str, ...], list[Block]]]
) -> tuple[str, str, tuple[Passage, ...]]:
    """Returns the text, its SHA-256 and its passages. Offsets count code points."""
    pieces = [title]
    at = len(title)
    passages: list[dict[str, object]] = []
    paragraph = 0
    for path, blocks in sections:
        if path:
            pieces.append(f"\n\n{path[-1]}")
            at += len(pieces[-1])
        for block in blocks:
            paragraph += 1
            gap = "\n"
            for marked in sentences.split(block.text) if block.kind == "sentence" else [block.text]:
                text, links = separate(marked)
                text = text.strip()
                if not _WORDY.search(text):
                    continue
                if block.kind == "fact":
                    text = f"{block.label}: {text}"
                start = at + len(gap)
                at = start + len(text)
                pieces += (gap, text)
                gap = " "
                passages.append(
                    {
                        "number": len(passages) + 1,
                        "kind": block.kind,
                        "section": path,
                        "paragraph": paragraph,
                        "start": start,
                        "end": at,
                        "text": text,
                        "links": links,
                        "label": block.label,
                    }
                )
            if block.kind == "quote" and block.label:
                pieces.append(f" \u2014 {block.label}")
                at += len(pieces[-1])
    text = "".join(pieces) + "\n"
    return text, hashlib.sha256(text.encode()).hexdigest(), _PASSAGES.validate_python(passages)
