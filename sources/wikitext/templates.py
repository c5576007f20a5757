"""What a template stands for, judged by its name and shape: exports leave them unexpanded."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

Use = Literal["title", "separator", "citation", "quote", "dialogue", "wrapper", "other"]

LITERALS = {
    "!": "/", "=": "=", "'": "'", "'s": "'s", "`": "'", "nbsp": " ", "ndash": "\u2013",
    "mdash": "\u2014", "snd": " \u2013 ", "-": "", "clear": "", "clr": "",
}  # fmt: skip

_USES: tuple[tuple[Use, str], ...] = (
    ("title", r"(full|base|sub)?pagename"),
    ("separator", r"[*\u2022\u00b7]|dot|bull(et)?|br|break"),
    ("citation", r".*ref|ref\b.*|cit(e|ation)\b.*|.*note|sfn|efn|fact|cn|r|source.*|.*icon.*"
                 r"|.*[- ]inline|main( article)?|see ?also|further|about|for|other ?uses|anchor"),
    ("dialogue", r"dialog.*"),
    ("quote", r".*(quote|quotation|zitat|cytat).*|cita|q"),
    ("wrapper", r"nowrap|nobr|big|cent(er|re)|b|i|em|strong|tooltip|abbr|tt|nihongo|lang.*|w"
                r"|wp|wikipedia|colou?r|year|date|(plain|flat|h|ub|unbulleted ) ?list|ubl"),
)  # fmt: skip
_PRESENTATION = re.compile(
    r".*(image|img|caption|icon|logo|theme|width|height|size|colou?r|style|link|map).*|title|name|id"
)
_NAMED_INFOBOX = re.compile(r".*infobox.*|(?!nav|scroll|succession|message|[aim]m?box|user).*box")
_NOT_INFOBOX = re.compile(r".*(nav|succession|tabs?\b|dis(ambig)|tree|stub|banner|notice).*")


@dataclass(slots=True)
class Template:
    name: str
    positional: list[str]
    named: dict[str, str]

    @classmethod
    def parse(cls, inside: str) -> "Template":
        name, *arguments = inside.split("|")
        template = cls(" ".join(name.replace("_", " ").split()).removeprefix("Template:"), [], {})
        for argument in arguments:
            key, equals, value = argument.partition("=")
            key = key.strip()
            if equals and len(key) < 40 and key.isprintable() and "<" not in key:
                if key.isdecimal():
                    template.positional.append(value.strip())
                else:
                    template.named[key] = value.strip()
            else:
                template.positional.append(argument.strip())
        return template

    @property
    def use(self) -> Use:
        return _use(self.name.lower())

    def argument(self, position: int, *keys: str) -> str:
        for key, value in self.named.items():
            if key.lower() in keys:
                return value
        return self.positional[position] if position < len(self.positional) else ""

    def data(self) -> dict[str, str]:
        """The named arguments that say something about the subject, not about the layout."""
        return {key: value for key, value in self.named.items() if not _is_presentation(key)}

    def infobox_likeness(self) -> int:
        """Zero for what can't be an infobox. The likeliest template of a lead is its infobox."""
        name = self.name.lower()
        if _NAMED_INFOBOX.fullmatch(name):
            return 1000 + len(self.named)
        if self.use != "other" or _NOT_INFOBOX.fullmatch(name):
            return 0
        keys = len(self.data())
        return keys if keys >= 2 and len(self.named) >= 3 else 0


@lru_cache(maxsize=4096)
def _use(name: str) -> Use:
    if name.startswith("#") or ":" in name:
        return "citation"
    for use, pattern in _USES:
        if re.fullmatch(pattern, name):
            return use
    return "other"


@lru_cache(maxsize=4096)
def _is_presentation(key: str) -> bool:
    return bool(_PRESENTATION.fullmatch(key.lower()))
