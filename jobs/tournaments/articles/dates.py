"""Dates as articles write them. What could be two days is none."""

import re
from datetime import date
from email.utils import parsedate_to_datetime
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_TH = r"(?:st|nd|rd|th)?\b"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thur?s?|fri|sat(?:ur)?|sun)(?:day)?\b[.,]?\s(?:the\s)?)?"
_TO = rf"\s?(?:[-\u2010-\u2015/&]|to|and|until|through)\s?{_WEEKDAY}"
_YEAR = r"(?:,?\s(?P<year>20\d\d)\b(?!\s?(?:points|pts)))?"
_FORMS = [
    re.compile(rf"(?<![\w/.]){_WEEKDAY}{form}", re.I)
    for form in (
        r"(?P<year>20\d\d)[-/.\u2013](?P<month>\d\d?)[-/.\u2013](?P<day>\d\d?)(?!\d)",
        r"(?P<day>\d\d?)(?:[-\u2013]\d\d?(?=[/.]))?(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)"
        r"(?P<year>20\d\d|(?<=/)[1-9]\d)\b",
        rf"(?P<day>\d\d?)-(?P<month>{_MONTH})-(?P<year>(?:20)?\d\d)\b",
        rf"(?P<day>\d\d?){_TH}(?:{_TO}\d\d?{_TH})?\.?\s(?:of\s)?(?P<month>{_MONTH})"
        rf"(?:{_TO}\d\d?{_TH}\s(?P<last>{_MONTH}))?{_YEAR}",
        rf"(?P<month>{_MONTH})\s(?:the\s)?(?P<day>\d\d?){_TH}(?!-?\s?(?:player|round))"
        rf"(?:{_TO}(?:(?P<last>{_MONTH})\s)?\d\d?{_TH}(?!-?\s?(?:player|round)))?{_YEAR}",
    )
]


class Dated(NamedTuple):
    start: int
    end: int
    day: str | None
    note: str = ""


def of_stamp(stamp: str) -> str | None:
    """The day of an ISO 8601 or an RFC 822 time."""
    try:
        if re.match(r"\d{4}-", stamp):
            return date.fromisoformat(stamp[:10]).isoformat()
        return parsedate_to_datetime(stamp).date().isoformat()
    except (ValueError, OverflowError):
        return None


def find(text: str, published: str | None = None, name: str = "") -> Dated | None:
    """The first date; of a range, its first day. The year may come from the other two."""
    found = [match for form in _FORMS if (match := form.search(text))]
    if not found:
        return None
    match = min(found, key=lambda each: (each.start(), -each.end()))
    parts, written = match.groupdict(), " ".join(match[0].split())
    day, month = int(parts["day"]), _month(parts["month"])
    if parts.get("mark") in ("/", "-") and day != month and max(day, month) <= 12:
        return Dated(*match.span(), None, f'The date "{written}" could be day or month first.')
    if month > 12 and parts.get("mark"):
        day, month = month, day
    note, named = "", re.search(r"\b20[1-9]\d\b", name)
    if parts["year"]:
        over_new_year = bool(parts.get("last")) and _month(parts["last"]) < month
        year = 2000 + int(parts["year"]) % 100 - over_new_year
    elif named and f"{named[0]}-{month:02}-{day:02}" <= (published or "9"):
        year, note = int(named[0]), f'The year of "{written}" is that in the event\'s name.'
    elif published:
        year = int(published[:4]) - (f"{month:02}-{day:02}" > published[5:])
        note = f'The year of "{written}" follows from the article\'s date, {published}.'
    else:
        return Dated(*match.span(), None, f'The date "{written}" has no year.')
    try:
        return Dated(*match.span(), date(year, month, day).isoformat(), note)
    except ValueError:
        return Dated(*match.span(), None, f'"{written}" is not a day of the calendar.')


def _month(written: str) -> int:
    return int(written) if written.isdecimal() else _MONTHS.index(written[:3].casefold()) + 1
