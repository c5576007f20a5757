"""Keeps keys and passwords out of text that others will read."""

import os
import re

_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_USER_INFO = re.compile(r"(?<=://)[^/\s]+@")
_SHORTEST = 8
"""A shorter value is more likely a setting, and would match ordinary words."""
HIDDEN = "[hidden]"


def scrub(text: str, *variables: str | None) -> str:
    """Hides addresses' credentials, and the values of `variables` and of those named as secrets."""
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST and (name in variables or _SECRET_NAME.search(name)):
            text = text.replace(value, HIDDEN)
    return _USER_INFO.sub("", text)


def has_credentials(address: str) -> bool:
    return bool(_USER_INFO.search(address.partition("?")[0]))
