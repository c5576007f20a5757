"""Markdown or plain text as lines. Rendering it whole would renumber tied ranks."""

import re
from functools import cache
from typing import TYPE_CHECKING

from . import dates
from .text import Article, Draft, assemble

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"\A---\n((?:\w+:.*\n|[ -] .*\n){1,50})---\n")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(?=\S)")
_RULE = re.compile(r"={3,}|-{3,}|\*{3,}|_{3,}")
_TABLE_RULE = re.compile(r"[-=+|: ]{3,}")
_BULLET = re.compile(r"(?:[-*+•]|\d{1,4}[.)])\s")
_MARKUP = re.compile(r"[*_`\[<&\\]")
_LONGEST_MARKED = 5000


def read(text: str, url: str, title: str = "", published: str | None = None) -> Article:
    stated: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        pairs = (line.partition(":") for line in front[1].split("\n"))
        stated = {key.lower(): value.strip(" \"'") for key, _, value in pairs}
        text = text[front.end() :]
    title = stated.get("title", title)
    drafts = [Draft(title, 1), Draft("")]
    box = 0
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        bare = line.strip()
        if bare.startswith(("```", "~~~")):
            box = 0 if box else number
        elif box:
            drafts.append(Draft(line, box=box))
        elif _RULE.fullmatch(bare):
            if bare[0] in "=-" and len(drafts) > 2 and not drafts[-2].text.strip():
                drafts[-1] = drafts[-1]._replace(level=1 if bare[0] == "=" else 2)
            drafts.append(Draft(""))
        elif heading := _HEADING.match(line):
            words = _plain(line[heading.end() :].rstrip("# "))
            drafts += (Draft(""), Draft(words, len(heading[1])), Draft(""))
        elif not (_TABLE_RULE.fullmatch(bare) and "-" in bare):
            indent = line[: len(line) - len(line.lstrip())]
            bare = bare.removeprefix("> ")
            drafts.append(Draft(indent + _plain(bare), item=bool(_BULLET.match(bare))))
    return assemble(drafts, url, title, dates.of_stamp(stated.get("date", "")) or published)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def _plain(line: str) -> str:
    if len(line) > _LONGEST_MARKED or not _MARKUP.search(line):
        return line
    tokens = _parser().parseInline(line.replace("\\|", "\\\\|"))[0].children or []
    return "".join(token.content for token in tokens if token.type in ("text", "code_inline"))
