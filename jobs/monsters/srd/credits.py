"""The credits that the licences require. Wizards of the Coast prescribes its two word for word."""

from typing import Any

from .creature import plain
from .five_bits import DOCUMENT

_SRD_5_1 = (
    'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by '
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)
_SRD_5_2 = (
    'This work includes material from the System Reference Document 5.2 ("SRD 5.2") by Wizards of '
    "the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the "
    "Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)
_KNOWN = {
    "srd-2014": _SRD_5_1,
    "srd-2024": _SRD_5_2,
    DOCUMENT: f"{_SRD_5_1} It was read in the layout of the 5e-bits database, which offers it "
    "under the Open Game License 1.0a.",
}
CURVES = (
    "Its numbers follow the Lazy GM's 5e Monster Builder Resource Document by Teos Abadía, Scott "
    "Fitzgerald Gray and Michael E. Shea, "
    "https://slyflourish.com/lazy_5e_monster_building_resource_document.html (CC BY 4.0)."
)


def credit(document: dict[str, Any]) -> str:
    """Open5e also holds other publishers' books, each under its own licence."""
    if known := _KNOWN.get(str(document.get("key"))):
        return known
    licences = document.get("licenses") or []
    names = [plain(each.get("name") if isinstance(each, dict) else each) for each in licences]
    said = [
        f"This work includes material from {plain(document.get('name') or document.get('key'))}",
        f" by {plain(document['author'])}" if document.get("author") else "",
        f", {plain(document['permalink'])}" if document.get("permalink") else "",
        f" (licence: {', '.join(names) or 'not stated; check it before you publish'}).",
    ]
    return "".join(said)
