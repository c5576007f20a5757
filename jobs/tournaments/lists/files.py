"""What a list's file holds: text, or a roster as BattleScribe's XML or New Recruit's JSON."""

import io
import json
import lzma
import re
import zipfile
import zlib
from typing import Any

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]
from pydantic import BaseModel, Field, ValidationError

from ....contracts.errors import SourceError
from ....sources.encoding import decode

MOST_BYTES = 16 << 20
"""Of a file, and of the roster in it once unpacked."""
DEEPEST = 40
"""Levels of XML or JSON. A roster's selections take two each."""
_OTHER_KINDS = {
    b"%PDF": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture", b"GIF8": "a picture",
    b"{\\rtf": "an RTF document", b"\xd0\xcf\x11\xe0": "an Office document", b"\x1f\x8b": "gzipped",
}  # fmt: skip
_GROUPS = {"forces", "selections", "costs", "costLimits", "categories", "profiles"}
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError,
)  # fmt: skip


class Named(BaseModel):
    """A cost, a category or a profile."""

    name: str = ""
    value: float = Field(0, ge=-1e6, le=1e9)
    kind: str = Field("", alias="typeName")


class Selection(BaseModel):
    """The roster, its forces and their selections are all of this shape."""

    name: str = ""
    type: str = ""
    number: int = Field(1, ge=0, le=9999)
    group: str = ""
    custom_name: str = Field("", alias="customName")
    catalogue: str = Field("", alias="catalogueName")
    game: str = Field("", alias="gameSystemName")
    costs: list[Named] = []
    limits: list[Named] = Field([], alias="costLimits")
    categories: list[Named] = []
    profiles: list[Named] = []
    selections: list["Selection"] = []
    forces: list["Selection"] = []


def text_of(data: bytes, name: str) -> str:
    """The kind is told by the content. The name only explains a failure."""
    if not data.strip():
        raise SourceError("It is empty.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return decode(_unzipped(data))
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise SourceError(f"It is {kind}, not an army list. Save the list as plain text.")
    text = decode(data)
    if name.lower().endswith(".rosz") and not text.lstrip().startswith(("<", "{")):
        raise SourceError("It is a broken .rosz: it is not a zip archive. Export it again.")
    if len(re.findall("[\x01-\x08\x0e-\x19\ufffd]", text[:2000])) > len(text[:2000]) / 20:
        raise SourceError("It is neither text nor a roster, so it is not an army list.")
    return text


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            rosters = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith(".ros") and "__MACOSX/" not in member.filename
            ]
            if len(rosters) != 1:
                count = len(rosters) or "no"
                raise SourceError(f"It is a zip archive with {count} .ros files. A .rosz has one.")
            # Only these two are unpacked a piece at a time, which is what bounds a bomb.
            if rosters[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise SourceError("It is not compressed as a .rosz is. Unzip it and give the .ros.")
            with archive.open(rosters[0]) as file:
                unpacked = file.read(MOST_BYTES + 1)
    except _DAMAGE as error:
        cause = "it needs a password" if "encrypted" in str(error) else "its zip archive is damaged"
        raise SourceError(f"It is a broken .rosz: {cause}. Export it again.") from None
    if len(unpacked) > MOST_BYTES:
        raise SourceError(f"It unpacks to over {MOST_BYTES >> 20} MB, which no roster does.")
    if not decode(unpacked[:200]).lstrip().startswith(("<", "{")):
        raise SourceError("It is a broken .rosz: the .ros in it is no roster. Export it again.")
    return unpacked


def roster_in(text: str) -> Selection | None:
    """None if the text is neither XML nor JSON."""
    text = text.lstrip()
    if re.match(r"(?i)<(?:!doctype html|html|body|div|p)\b", text):
        raise SourceError(
            "It is a web page. Save the list as plain text, or give an article to "
            "`tournaments import`."
        )
    if re.match(r"<(?:[?!]|(?:\w+:)?roster\b)", text):
        fields = _from_xml(text)
    elif re.match(r'\{\s*["}]|\[\s*[{\[]', text):
        fields = _from_json(text)
    else:
        return None
    try:
        return Selection.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise SourceError(f"It is a broken roster: at {where}: {first['msg']}.") from None


def _from_xml(text: str) -> dict[str, Any]:
    if "<!DOCTYPE" in text or "<!ENTITY" in text:
        raise SourceError("It is XML with a DOCTYPE, which no roster has.")
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise SourceError(f"It is a broken roster: its XML is damaged ({error.msg}).") from None
    if _tag(root) != "roster":
        raise SourceError(f"It is XML, but a <{_tag(root)[:40]}> and not a <roster>.")
    return _element(root, 0)


def _tag(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def _element(element: Any, depth: int) -> dict[str, Any]:
    _check_depth(depth)
    groups = (group for group in element if _tag(group) in _GROUPS)
    inner = {_tag(group): [_element(each, depth + 2) for each in group] for group in groups}
    return {**element.attrib, **inner}


def _from_json(text: str) -> Any:
    try:
        whole = json.loads(text)
    except RecursionError:
        return _check_depth(DEEPEST + 1)
    except ValueError as error:
        raise SourceError(f"It is a broken roster: its JSON is damaged ({error}).") from None
    roster = whole.get("roster", whole) if isinstance(whole, dict) else None
    if not isinstance(roster, dict) or "forces" not in roster:
        raise SourceError(
            'It is JSON, but not a roster as New Recruit exports: it has no "forces".'
        )
    return _present({"gameSystemName": whole.get("gameSystemName"), **roster}, 0)


def _present(value: Any, depth: int) -> Any:
    """Without its nulls, which stand for what XML leaves out."""
    _check_depth(depth)
    if isinstance(value, dict):
        return {name: _present(v, depth + 1) for name, v in value.items() if v is not None}
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return [_present(each, depth + 1) for each in value] if isinstance(value, list) else value


def _check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise SourceError(f"It is nested over {DEEPEST} levels deep, which no roster is.")
