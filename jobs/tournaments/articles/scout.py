"""The event scout: an event's name, date, place and size, from its title and the lines under it."""

import re
from collections.abc import Sequence

from ....contracts.tournaments import Tournament
from . import dates, numbers
from .numbers import COUNT, DASHES
from .text import Article, Line

_LONGEST_INTRO = 700
_VAGUE = r"(?:top|best|last|final|first|after|other|remaining|over|about|around|nearly|almost)\s"
_NOT_VAGUE = "".join(rf"(?<!{word}\s)" for word in re.findall(r"[a-z]{3,}", _VAGUE))
PLAYERS = re.compile(
    rf"\b(?:players|player count|attend(?:ance|ees)|entrants|participants)\s?[:|]\s?({COUNT})"
    rf"|{_NOT_VAGUE}({COUNT})[{DASHES}\s]{{1,3}}(?:player|person|entrant|competitor|participant"
    r"|attendee|general)s?\b(?!:|\s(?:teams?|on\s[\dx]-|went|finished|were\sundefeated))"
    rf"|\bfield\sof\s({COUNT})",
    re.I,
)
ROUNDS = re.compile(
    rf"\b(?:rounds|round count|games)\s?[:|]\s?({COUNT})"
    rf"|(?<!first\s)(?<!last\s)(?<!final\s)({COUNT})[{DASHES}\s]{{1,3}}(?:swiss\s)?"
    rf"(?:rounds?\b(?!:)|(?<=[{DASHES}])game\b)"
    rf"|(?<=players,\s)({COUNT})\sgames\b",
    re.I,
)
_LABELLED_PLACE = re.compile(r"\b(?:location|venue|where|city)\s?[:|]\s?([^\n|·•;]{2,120})", re.I)
_PREPOSITION = re.compile(r"\b(in|at)\s(?:the\s)?", re.I)
_PLACE_ENDS = re.compile(
    rf"\s(?:on|over|from|for|with|during|last|this|and|that|which|where|between|at|in|was|to)\s"
    rf"|\s[{DASHES}]\s|[(;:|!·•\u2014]|(?<!\bSt)(?<!\bFt)(?<!\bMt)(?<!\b[A-Z])\.(?:\s|$)|,\s\d|\0"
)
_NO_PLACE = re.compile(
    r"(?i)(?:best coast|bcp\b|warhammer(?! world)|40k|swiss|round\b|part\b|(?:january|february"
    r"|march|april|may|june|july|august|september|october|november|december)$)"
)
_FIELD = re.compile(rf"[^|·•;\n\0]+?(?=\s[{DASHES}]\s|[|·•;\n\0]|$)")
_BYLINE = re.compile(r"(?i)(?:by\s|written\s|posted\b|published\b|(?:last\s)?updated\b)")
_SUBJECT = re.compile(
    r"(?:The\s)?((?:[A-Z\d][^\s,]*\s(?:(?:of|the|on|in|at|and|&)\s){0,2}){2,9})"
    r"(?:was|took\splace|ran|drew|had|saw|brought|attracted)\s"
)
_LABEL = re.compile(
    r"(?i)^(?:event|tournament|(?:event\s|tournament\s)?(?:results|report|recap)):\s"
)
_DAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day(?:['\u2019]s)?|day\s(?:\d|one|two|three))"
_BILLING = re.compile(
    rf"(?i)(?:the\s)?(?:(?:{_DAY}\s)?(?:(?:side|main|second|other|bonus)[\s-])?(?:event|tournament)"
    rf"(?:\s\d)?|{_DAY})(?::|\s[{DASHES}])\s(?=\S+\s\S)"
)
"""Where an event stands in a weekend's programme, as `Sunday side event: `."""
_THANKED = re.compile(
    rf"(?i:\ball\s({COUNT})\sof\syou\s(?:who|that)\s(?:came|attended|played|turned\s(?:up|out))"
    r"(?:\s(?:out|along|down))?)(?:\sto\s((?:[A-Z][\w-]*,?\s?){1,4}?))?(?=\s(?:on|for)\s|[.!])"
)
_TRAILER = re.compile(
    rf"(?i)[\s:,{DASHES}]{{1,4}}(?:(?:final|full|event|tournament)\s(?=s|r))?"
    r"(?:results|standings|recap|report|write-?up|top\s\d{1,2}):?$"
)
EVENTISH = re.compile(
    r"(?i)\b(?:g\.?t\d*|rtt|open|(?:super)?major|tournament|cup|champ(?:s|ionships?)|masters"
    r"|invitational|classic|brawl|clash|qualifier|finals|trophy|nationals)\b"
)
ADVERT = re.compile(
    r"(?i)\b(?:event news|upcoming|coming (?:up|soon)|tickets?|sign[ -]?ups?|register(?: now| here)"
    r"|registration|will (?:be held|take place|run|be running)|is going to be|join us|book now"
    r"|save the date|sponsored|advertisement|next (?:week|weekend|month|event)|preview)\b"
)


def published(article: Article) -> str | None:
    """The article's own date: from its metadata, or else its byline."""
    bylines = (line.text[:200] for line in article.lines[:8] if _BYLINE.match(line.text))
    days = (found.day for text in bylines if (found := dates.find(text)))
    return article.published or next(days, None)


def event_under(article: Article, title: Line, intro: Sequence[Line]) -> Tournament:
    """What the title and the first lines under it state, each value with its evidence."""
    name = _name(title.text)
    event = Tournament(name=name, evidence=[article.cite("name", title.start, title.end)])
    spans = _paragraphs([line for line in intro if not _BYLINE.match(line.text)])
    # A paragraph that gives the size is about the event. Others may be about anything.
    spans.sort(key=lambda span: not PLAYERS.search(article.text[slice(*span)]))
    for start, end in spans:
        read_facts(event, article, start, end)
        subject = _SUBJECT.match(article.text[start:end]) if (start, end) == spans[0] else None
        if subject and EVENTISH.search(subject[1]) and not EVENTISH.search(name):
            event.name = " ".join(subject[1].split())
            event.evidence[0] = article.cite("name", start, end)
    if (at := title.text.find(name) + len(name)) < len(title.text):
        read_facts(event, article, title.start + at, title.end)
    for start, end in spans:
        _read_thanks(event, article, start, end)
    return event


def _read_thanks(event: Tournament, article: Article, start: int, end: int) -> None:
    """`All 28 of you who came to Dundee`. Only a sentence with the rounds is surely about play."""
    text = article.text[start:end]
    thanked = _THANKED.search(text)
    if not thanked or not ROUNDS.search(re.split(r"[.!?]\s", text[thanked.end() :])[0]):
        return
    place = _proper(thanked[2] or "")
    # People come to an event as well as to a town.
    if EVENTISH.search(place) or set(place.lower().split()) & set(event.name.lower().split()):
        place = ""
    for field, value in (("player_count", numbers.count(thanked[1])), ("location", place)):
        if value and getattr(event, field) is None:
            setattr(event, field, value)
            event.evidence.append(article.cite(field, start, end))


def _paragraphs(lines: Sequence[Line]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for line in lines:
        start = line.start if line.opens or not spans else spans.pop()[0]
        spans.append((start, min(line.end, start + _LONGEST_INTRO)))
    return spans


def _name(title: str) -> str:
    """Without the facts that follow it: `Tarn Open (40 players, 3 May 2026)`."""
    day = dates.find(title)
    starts = [match.start() for pattern in (PLAYERS, ROUNDS) if (match := pattern.search(title))]
    starts += [day.start] if day else []
    first = min(starts, default=0)
    if first:
        breaks = list(re.finditer(rf"\s[{DASHES}|·]\s|\s?[(\u2014]|[,:]\s", title[:first]))
        opening = [each for each in breaks if "(" in each[0]]
        title = title[: (opening or breaks)[-1].start()] if breaks else title
    if (billing := _BILLING.match(title)) and (
        EVENTISH.search(title, billing.end()) or billing[0].lower().endswith("event: ")
    ):
        title = title[billing.end() :]
    return _TRAILER.sub("", _LABEL.sub("", title)).strip().removesuffix(":") or title


def read_facts(event: Tournament, article: Article, start: int, end: int) -> None:
    """Fills the fields that are still empty."""
    text = article.text[start:end]
    found: dict[str, object] = {}
    rest = text
    for field, pattern in (("player_count", PLAYERS), ("round_count", ROUNDS)):
        if match := pattern.search(text):
            found[field] = numbers.count(match[match.lastindex or 0]) or None
            rest = _blanked(rest, *match.span())
    if day := dates.find(rest, published(article), event.name):
        found["date"] = day.day
        rest = _blanked(rest, day.start, day.end)
        if day.note and event.date is None:
            event.notes.append(day.note)
    found["location"] = _place(rest, event.name, beside_facts=bool(found))
    for field, value in found.items():
        if value is not None and getattr(event, field) is None:
            setattr(event, field, value)
            event.evidence.append(article.cite(field, start, end))


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + "\0" * (end - start) + text[end:]


def _place(text: str, name: str, *, beside_facts: bool) -> str | None:
    """`text` has NULs where its other facts were."""
    if labelled := _LABELLED_PLACE.search(text):
        return re.split(r"\0|\s\w+:", labelled[1])[0].strip(" .,") or None
    if not beside_facts:
        return None
    flowing = re.sub(r"\s", " ", text).replace(name, "\1" * len(name))
    for word in sorted(_PREPOSITION.finditer(flowing), key=lambda each: each[1].lower() != "in"):
        clause = _PLACE_ENDS.split(flowing[word.end() :] + " ", maxsplit=1)[0]
        # Facts stand in the sentence that gives the place. Later ones link to the lists.
        sentence = (
            flowing[: word.start()].rpartition(". ")[2] + flowing[word.end() :].split(". ")[0]
        )
        if ("\0" in sentence or word.start() < flowing.find("\0")) and (place := _proper(clause)):
            return place
    fields = (field.strip(" ,.()-\u2013\u2014") for field in _FIELD.findall(text))
    places = (
        f for f in fields if f and _proper(f) == f and not EVENTISH.search(f) and ":" not in f
    )
    return next(places, None) if len(text.replace("\0", "").split()) <= 12 else None


def _proper(clause: str) -> str:
    """The capitalised name that it begins with, which may have parts: `Leeds, England`."""
    parts: list[str] = []
    for part in clause.strip(" ,").split(","):
        words = part.split()
        lower = [word for word in words if word[0].islower() and len(word) > 5]
        if not words or not words[0][0].isalpha() or words[0].islower() or len(words) > 6 or lower:
            break
        parts.append(" ".join(words))
    place = ", ".join(parts)
    return "" if _NO_PLACE.match(place) or "\1" in place else place
