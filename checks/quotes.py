"""Every quote must be exactly its span of the archived text."""

from collections.abc import Mapping

from ..contracts.findings import Discrepancy, Evidence
from ..contracts.records import Record
from . import records

INEXACT = "inexact_quote"


def is_exact(evidence: Evidence, texts: Mapping[str, str]) -> bool:
    """`texts` holds archived texts by hash."""
    text = texts.get(evidence.sha256, "")
    within = 0 <= evidence.start < evidence.end <= len(text)
    return within and text[evidence.start : evidence.end] == evidence.quote


def drop_inexact(record: Record, texts: Mapping[str, str]) -> list[Discrepancy]:
    """Takes out each field or list item that has an inexact quote."""
    found = [
        Discrepancy(
            record_id=record.id,
            field=path,
            value=str(value),
            evidence=wrong,
            severity="critical",
            code=INEXACT,
            reason="The quote is not what the archived page has there.",
            correction=texts.get(wrong[0].sha256, "")[wrong[0].start : wrong[0].end],
        )
        for path, value, evidence in records.values(record)
        if (wrong := [entry for entry in evidence if not is_exact(entry, texts)])
    ]
    records.remove(record, (discrepancy.field for discrepancy in found))
    return found
