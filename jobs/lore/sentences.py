"""Whether a sentence is about a page's subject, and how to word it so that it stands alone."""

import re
from collections.abc import Iterable

_CONNECTIVE = re.compile(
    r"(?:(?:However|Later|Meanwhile|Afterwards?|Nevertheless|Nonetheless|Subsequently|Eventually"
    r"|Ultimately|Thus|Therefore|Furthermore|Moreover|Additionally|Also|Instead|Still|Then|Indeed"
    r"|Finally|Likewise|Similarly|Consequently|Regardless|Even so|In addition|In response|In turn"
    r"|As a result|As such|In fact|In particular|In retaliation|Soon after|Shortly after(?:wards?)?"
    r"|Some ?time later|Later on|The next (?:day|morning)|The following (?:day|morning)"
    r"|For example|That night),|But|And|Yet) "
)
_ASIDE = re.compile(r", however,| (?:also|then|therefore)(?= )(?! known| called)")
_OPENING_CLAUSE = re.compile(
    r"(?:After|Following|During|In|At|On|When|While|As|Despite|Upon|With|Before|Although|Though"
    r"|Unlike|Like|By|For|Since|Once|Deep down|\w+(?:ing|ed|ly))\b[^,]{0,90}, |\w+ and \w+, "
)
_PRONOUN = re.compile(r"(?:[Hh]e|[Ss]he|[Ii]t|[Tt]hey|[Hh]is|[Hh]er|[Ii]ts|[Tt]heir)\b(?!')")
_LEANS = re.compile(
    r"(?i:he|she|it|they|his|her|its|their|this|that|these|those|such|both|neither|there|here"
    r"|another|other|others|the (?:two|pair|latter|former|rest|others?|same)|one of (?:them|these)"
    r"|most|some|many|each|all of them|among (?:them|these))\b"
)
_POINTS_BACK = re.compile(r"\b(?:this|these|them|the latter|as well|doing so)\b")
_NAME = re.compile(r"(?<=\S )[A-Z]")
_FINISHED = re.compile("[.!?\u3002][\"'\u201d\u2019)]*$")
_PERSONAL = {"he": "", "she": "", "his": "'s", "her": "'s"}
_IMPERSONAL = {"it": "", "they": "", "its": "'s", "their": "'s"}
_EMPTY_IT = re.compile(r"[Ii]t (?:is|was|has been|would be) (?:\w+ ){0,2}(?:that|to|whether|if)\b")


class Subject:
    def __init__(self, name: str, others: Iterable[str], *, person: bool, article: bool = False):
        """`article` is whether the name takes "the"."""
        self.name = f"the {name}" if article else name
        self._pronouns = _PERSONAL if person else _IMPERSONAL
        parts = [part for part in name.split() if part[:1].isupper() and len(part) > 2]
        short = parts if person else parts[-1:]
        names = "|".join(
            map(re.escape, sorted({name, *others, *short}, key=lambda n: (-len(n), n)))
        )
        rank = r"(?:[A-Z][a-z]+ )?" if person else ""
        # A rank may come before a whole name, but before a surname it could be a relative's name.
        first = "|".join(map(re.escape, dict.fromkeys([name, *parts[:1]])))
        self._opens = re.compile(rf"(?:[Tt]he )?(?:{names}|{rank}(?:{first}))(?!\w| [A-Z])('s)?")
        self._named = re.compile(rf"\b(?:{names})\b")

    def named_in(self, text: str) -> bool:
        return bool(self._named.search(text))

    def read(self, sentence: str, *, follows_subject: bool) -> tuple[str, bool]:
        """Returns the sentence as it can stand alone, or "", and whether it is about the subject.

        `follows_subject` is whether a pronoun here could only mean the subject.
        """
        text = sentence
        if connective := _CONNECTIVE.match(text):
            text = text[connective.end() :]
        clause = None if self._opens.match(text) else _OPENING_CLAUSE.match(text)
        at = clause.end() if clause else 0
        about = False
        if opens := self._opens.match(text, at):
            about = not opens[1]
        elif pronoun := _PRONOUN.match(text, at):
            ending = self._pronouns.get(pronoun[0].lower())
            if follows_subject and ending is not None and not _EMPTY_IT.match(text, at):
                name = self.name + (ending[:1] if self.name.endswith("s") else ending)
                text, about = text[:at] + name + text[pronoun.end() :], not ending
            elif not (clause and self.named_in(clause[0])):
                return "", False
        if not _stands(text, at, about):
            return "", about
        text = _ASIDE.sub("", text[:60], count=1) + text[60:]
        return text[:1].upper() + text[1:], about


def _stands(text: str, main: int, about: bool) -> bool:
    if _LEANS.match(text) or (main and _LEANS.match(text, main) and not _PRONOUN.match(text, main)):
        return False
    if not _FINISHED.search(text) or "\u2026" in text or len(text) < 20 or text[0] in "\"('":
        return False
    if _POINTS_BACK.search(text, 0, 60):
        return False
    # With no name in it, "The guards refuse." could be from any story.
    return about or bool(_NAME.search(text)) or not text.startswith(("The ", "A ", "An "))
