"""Text as people save it."""

import codecs
import re
import unicodedata

_STRAY = re.compile("\x1b\\[[0-9;]*m|\0")
"""What a terminal or a fixed-width export leaves in copied text."""


def decode(data: bytes, declared: str = "") -> str:
    """By byte-order mark, else as UTF-8, else as `declared`, else as Windows-1252.

    Line ends become LF, and accents are composed, as macOS doesn't do.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2] and len(data) % 2 == 0:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = _legacy(data, declared)
    text = _STRAY.sub("", text)
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def _legacy(data: bytes, declared: str) -> str:
    # What says that it is UTF-8 and has a stray byte is still mostly UTF-8.
    lenient = data.decode("utf-8", "ignore")
    if not declared and len(lenient.encode()) - len(lenient) > len(data) - len(lenient.encode()):
        declared = "utf-8"
    try:
        name = codecs.lookup(declared or "cp1252").name
        if name == "utf-8" and lenient.isascii():
            name = "cp1252"
        return data.decode("cp1252" if name in ("iso8859-1", "ascii") else name, "replace")
    except LookupError:
        return data.decode("cp1252", "replace")
