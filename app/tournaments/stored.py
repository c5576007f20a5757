"""The events that a workspace holds."""

from ...actors.memories import recall
from ...actors.workspace import Workspace
from ...contracts.tournaments import Tournament
from ...jobs.tournaments.readings import READINGS, Reading


def load(workspace: Workspace) -> list[Tournament]:
    """By date, merged, and with review decisions applied. Rejected ones are left out."""
    readings = map(Reading.model_validate_json, recall(workspace, READINGS).values())
    return [event for reading in readings for event in reading.events]
