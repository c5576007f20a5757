"""Tells a challenge, a login page or an empty shell from content."""

import re

from ...contracts.errors import Blocked
from . import furniture

_CHALLENGE = re.compile(
    r"_cf_chl_opt|cf-browser-verification|id=\"challenge-(?:form|running|stage)|captcha-delivery"
    r"|_Incapsula_Resource|px-captcha|anubis_challenge|awsWafCookie|class=\"(?:g-re|h-)captcha"
    r"|cf-turnstile|<title>\s*(?:Just a moment|Attention Required|Access Denied|DDoS-Guard"
    r"|Client Challenge|Making sure you|Are you a (?:robot|human)|Security check)"
    r"|verify(?:ing)? (?:that )?you are (?:a )?human|checking your browser before",
    re.I,
)
_LOGIN = re.compile(
    r"<input[^>]{0,300}type=[\"']?password|<title>\s*(?:log|sign)[ -]?in\b(?! to the )", re.I
)
_SCRIPT = re.compile(r"<script\b", re.I)
_EMBEDS_DATA = re.compile(r"new Listview\(|WH\.Gatherer")
_LITTLE = 600
"""A page with more prose than this is content, whatever widgets it has beside it."""
_NEXT_TO_NOTHING = 25
_ASKS_FOR_SCRIPTS = re.compile(r"(?i)loading|javascript|please wait")


def _content(html: str) -> str:
    return " ".join(furniture.content(furniture.parse(html)).text_content().split())


def is_challenge(html: str) -> bool:
    return bool(_CHALLENGE.search(html)) and len(_content(html)) < _LITTLE


def refuse(html: str, address: str) -> None:
    """Raises if the page stands in front of the content."""
    if is_challenge(html):
        raise Blocked(f"{address} is a challenge page. It is not read, and not evaded.")
    if _LOGIN.search(html):
        # Many a site has a login box on every page. A login page has nothing else to say.
        said = _content(html)
        asks = re.search(r"(?i)\b(?:log|sign)(?:ged)?[ -]?in\b|password|members only", said)
        if len(said) < _NEXT_TO_NOTHING or (asks and len(said) < _LITTLE):
            raise Blocked(f"{address} is a login page. It is not read, and no login is tried.")


def needs_a_browser(html: str) -> bool:
    if not _SCRIPT.search(html) or _EMBEDS_DATA.search(html):
        return False
    root = furniture.content(furniture.parse(html))
    for heading in root.findall(".//h1"):
        heading.drop_tree()
    said = " ".join(root.text_content().split())
    if len(said) < _NEXT_TO_NOTHING:
        return root.find(".//a") is None
    return len(said) < 4 * _NEXT_TO_NOTHING and bool(_ASKS_FOR_SCRIPTS.search(said))
