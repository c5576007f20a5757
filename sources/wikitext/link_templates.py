"""Rewrites templates that only make a link, or a spoken line, in the ordinary markup for it."""

import re

from .dialect import Dialect

_LINKING = re.compile(
    r"\{\{ *((?i:npc|mob|item|loot|quest(?:long)?|zone|char(?:acter)?|faction|location"
    r"|(?:\w+[ _])?link)) *\|([^{}\[\]\n]*+)\}\}"
)
_SPEECH = re.compile(r"\{\{\w+\|(?i:say|yell|whisper)\|(?:([^{}|\n]*+)\|)?([^{}\n]*+)\}\}")


def rewrite(text: str, title: str, dialect: Dialect) -> str:
    def link(template: re.Match[str]) -> str:
        kind = template[1].lower().replace("_", " ")
        arguments = [argument.strip() for argument in template[2].split("|") if "=" not in argument]
        names = [argument for argument in arguments if argument[:1].isalpha()]
        if not names:
            return template[0]
        if kind.endswith("link"):
            target, label = names[0], names[:2][-1]
        else:
            # One word before the name is a tag: a side, a quality, a rank.
            tagged = len(names) > 1 and arguments[0] == names[0] and " " not in names[0]
            target = label = names[tagged and names[1][:1].isupper()]
        home = dialect.prefix(f"{kind.split()[0]}:{target}") or dialect.prefix(title)
        return f"[[{'' if dialect.prefix(target) else home}{target}|{dialect.bare(label)}]]"

    if "|say|" in text or "|yell|" in text or "|whisper|" in text:
        text = _SPEECH.sub(r"{{quote|\2|\1}}", text)
    return _LINKING.sub(link, text)
