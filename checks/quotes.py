"""Every quote must be exactly its span of the archived text."""

from collections.abc import Mapping

from ..contracts.records import Evidence, Record


def is_exact(evidence: Evidence, texts: Mapping[str, str]) -> bool:
    """`texts` holds archived texts by hash."""
    text = texts.get(evidence.sha256, "")
    within = 0 <= evidence.start < evidence.end <= len(text)
    return within and text[evidence.start : evidence.end] == evidence.quote


def drop_inexact(record: Record, texts: Mapping[str, str]) -> list[str]:
    """Empties each field that has an inexact quote, and returns those fields."""
    wrong = {_field(entry) for entry in record.evidence if not is_exact(entry, texts)}
    for name in wrong:
        setattr(
            record, name, type(record).model_fields[name].get_default(call_default_factory=True)
        )
    record.evidence = [entry for entry in record.evidence if _field(entry) not in wrong]
    return sorted(wrong)


def _field(evidence: Evidence) -> str:
    return evidence.field.partition("[")[0]
