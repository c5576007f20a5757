"""The decision gate: whether a record is accepted, stored with a flag, or held for review."""

from collections.abc import Sequence
from typing import NamedTuple

from ..contracts.findings import Status

HIGH = 0.7
LOW = 0.3
"""Under this, a record holds barely anything."""


class Ruling(NamedTuple):
    status: Status
    reasons: list[str]
    """Why it is not accepted."""


def decide(confidence: float, doubts: Sequence[str] = (), failures: Sequence[str] = ()) -> Ruling:
    """A record is verified when it has neither `doubts` nor `failures`."""
    reasons = [*failures, *doubts]
    if confidence < HIGH:
        reasons.append(f"Its confidence is {'low' if confidence < LOW else 'medium'}.")
    if failures or confidence < LOW:
        return Ruling("review", reasons)
    return Ruling("flagged" if reasons else "accepted", reasons)
