"""Turns the markup within a line into marked text."""

import html
import re
from collections.abc import Callable

from ..marked import HOLE, OPEN, link, plain
from .dialect import Dialect
from .templates import LITERALS, Template

MAX_NESTING = 40
"""Templates and links nested deeper than this are dropped."""
BREAK = "\x06"
"""Where a line break or bullet separates the values of a list."""
SLOT = re.compile("\x04(\\d+)\x05")
"""What `scan` leaves in place of a template."""

_SIMPLE_LINK = re.compile(r"\[\[([^\[\]{}|\n]*+)(?:\|([^\[\]{}\n]*+))?\]\]([a-z]*)")
_BRACKET = re.compile(r"(\{\{|\}\}|\[\[|\]\])")
_EXTERNAL = re.compile(r"\[(?:https?:)?//[^\s\]]*+ *([^\[\]\n]*+)\]?")
_LINE_BREAK = re.compile(r"</?(?:br|hr|li|p|div|tr)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_EMPHASIS = re.compile("''+")
_LEFTOVERS = ("{", "}", "[[", "]]", "\u2020", "&dagger;", "&#123;", "&#125;")
_MAYBE_LEFTOVER = re.compile("[][{}\u2020&]")
_MAYBE_UNTIDY = re.compile(" [,.;:)]")
_UNTIDY = re.compile(r" \([ ,;]*\)| (?=[,.;:)](?: |$))|(?<=\() ")
_CONTROL = re.compile("[\x00-\x1f]")
_PARAMETER = re.compile(r"\{\{\{([^{}|]*)(?:\|([^{}]*))?\}\}\}")
_WORD = re.compile(r"[A-Z][a-z]{4,}")
_NAME = re.compile(r"[A-Z][a-z]+(?:[ '-][A-Za-z]+)*")
_LOWER_WORD = re.compile(r"(?:^| )[a-z]{3}")

Definitions = Callable[[str], str | None]
"""A template's body by name, where the source has it and it is plain text."""


class Inline:
    """The state of reading one page."""

    def __init__(self, title: str, dialect: Dialect, definitions: Definitions | None = None):
        self.title = title
        self.dialect = dialect
        self.definitions = definitions
        self.templates: list[Template] = []
        self.categories: list[str] = []

    def scan(self, text: str) -> str:
        """Marks links and puts a slot for each template, so that every `|` left is a table's."""
        if "[[" in text:
            text = _SIMPLE_LINK.sub(lambda found: self._link(*found.groups()), text)
        if "{{" not in text and "[[" not in text:
            return text
        stack: list[list[str]] = [[""]]
        too_deep = 0
        for piece in _BRACKET.split(text):
            if piece in ("{{", "[["):
                if len(stack) > MAX_NESTING:
                    too_deep += 1
                else:
                    stack.append([piece])
            elif too_deep:
                too_deep -= piece in ("}}", "]]")
            elif piece == "}}":
                while stack[-1][0] == "[[":
                    _abandon(stack)
                if len(stack) > 1:
                    self.templates.append(Template.parse("".join(stack.pop()[1:])))
                    stack[-1].append(f"\x04{len(self.templates) - 1}\x05")
            elif piece == "]]":
                if stack[-1][0] == "[[":
                    target, pipe, label = "".join(stack.pop()[1:]).partition("|")
                    target = plain(self.render(target))
                    stack[-1].append(self._link(target, label if pipe else None, ""))
            else:
                stack[-1].append(piece)
        while len(stack) > 1:
            _abandon(stack)
        return "".join(stack[0])

    def _link(self, target: str, label: str | None, trail: str) -> str:
        kind, title = self.dialect.target(target)
        if kind == "article" and label is None and "_" not in target and target[0] != ":":
            return link(title, target + trail)
        if kind == "article":
            shown = (
                plain(label).replace("|", " ") if label else target.lstrip(":").replace("_", " ")
            )
            return link(title, (self.dialect.bare(title) if label == "" else shown) + trail)
        if kind == "category":
            self.categories.append(title)
        return (label or title) + trail if kind == "elsewhere" else trail

    def render(self, scanned: str, *, value: bool = False, separator: str = " ") -> str:
        """Marked text on one line. In an infobox `value`, short notes are kept in brackets."""
        text = self._fill(scanned, value, 0)
        if "//" in text:
            text = _EXTERNAL.sub(r"\1", text)
        if "<" in text:
            text = _TAG.sub("", _LINE_BREAK.sub(BREAK, text))
        if "''" in text:
            text = _EMPHASIS.sub("", text)
        if _MAYBE_LEFTOVER.search(text):
            for leftover in _LEFTOVERS:
                text = text.replace(leftover, "")
        text = text.replace(BREAK, separator).replace("|", " ")
        if "&" in text:
            text = re.sub(r"&#?\w{1,10};", _character, text)
        text = " ".join(text.split())
        return (
            _UNTIDY.sub("", text)
            if _MAYBE_UNTIDY.search(text) or "( " in text or "()" in text
            else text
        )

    def heading(self, wikitext: str) -> str:
        """Plain text. A template alone gives its name."""
        if wikitext.replace(" ", "").isalnum():
            return wikitext.strip()
        if (known := self.dialect.headings.get(wikitext)) is not None:
            return known
        scanned = self.scan(wikitext)
        alone = SLOT.fullmatch(scanned.strip())
        text = plain(self.render(scanned))
        if "{{" not in wikitext:
            self.dialect.headings[wikitext] = text
        return text or (self.templates[int(alone[1])].name if alone else "")

    def _fill(self, text: str, value: bool, depth: int) -> str:
        if "\x04" not in text:
            return text
        if depth > MAX_NESTING:
            return SLOT.sub("", text)
        return SLOT.sub(lambda slot: self._fill(self._words(slot, value), value, depth + 1), text)

    def _words(self, slot: re.Match[str], value: bool) -> str:
        template = self.templates[int(slot[1])]
        if (literal := LITERALS.get(template.name.lower())) is not None:
            return literal
        match template.use:
            case "title":
                return self.dialect.bare(self.title)
            case "separator":
                return BREAK
            case "citation" | "dialogue":
                return ""
            case "quote":
                return f'"{template.argument(0, "text", "quote")}"'
            case "wrapper" if "list" in template.name.lower() or template.name.lower() == "ubl":
                return BREAK.join(template.positional).replace("\n*", BREAK).lstrip("*")
            case "wrapper":
                last = template.name.lower().startswith(("lang", "col", "w"))
                position = max(0, len(template.positional) - 1) if last else 0
                return template.argument(position, "text", "year", "date")
            case _:
                return self._defined(template) or _guess(template, slot, value)

    def _defined(self, template: Template) -> str:
        if not self.definitions or not (body := self.definitions(template.name)):
            return ""
        arguments = template.named | {str(n): v for n, v in enumerate(template.positional, 1)}
        return self.scan(_PARAMETER.sub(lambda m: arguments.get(m[1], m[2] or ""), body))


def _character(entity: re.Match[str]) -> str:
    return _CONTROL.sub(" ", html.unescape(entity[0]))


def _guess(template: Template, slot: re.Match[str], value: bool) -> str:
    """An unknown template is a note, a word in a sentence, or decoration."""
    line = slot.string
    before, after = line[max(0, slot.start() - 2) : slot.start()], line[slot.end() : slot.end() + 1]
    said = template.argument(0, "text")
    if said and len(template.positional) <= 1 and (OPEN in said or _LOWER_WORD.search(said)):
        if value or before.endswith(" "):
            return f" ({said})"
        return f"{said}:" if not before and after == " " else ""
    if len(template.positional) == 1 and _NAME.fullmatch(said) and _is_mid_sentence(before, after):
        return said
    if not template.positional and not template.named and _WORD.fullmatch(template.name):
        if value:
            return template.name if line.strip() == slot[0] else ""
        if _is_mid_sentence(before, after):
            return template.name
    return HOLE if not value and _is_mid_sentence(before, after) else ""


def _is_mid_sentence(before: str, after: str) -> bool:
    return len(before) == 2 and before[0].islower() and before[1] == " " and bool(after)


def _abandon(stack: list[list[str]]) -> None:
    """An opening bracket that never closed: keep the words, lose the syntax."""
    opener, *inside = stack.pop()
    first, newline, rest = "".join(inside).partition("\n")
    words = first.rpartition("|")[2]
    if opener == "{{" and "|" not in first:
        words = first.partition(" ")[2] if len(first) > 40 else ""
    stack[-1].append(words + newline + rest)
