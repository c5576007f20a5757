"""Every job's machines and handlers. A job's kind names the machine that starts it."""

from collections.abc import Mapping
from typing import Any

from ..contracts.events import Stage
from .lore import handlers
from .lore.job_machine import JobMachine
from .lore.topics import TOPICS
from .lore.zone_machine import ZoneMachine
from .machine import Handler, Machine

MACHINES: Mapping[str, Machine[Any]] = {"lore": JobMachine(), "lore.zone": ZoneMachine()}

HANDLERS: Mapping[str, Handler] = {
    "lore.locate": handlers.locate_zones,
    "lore.survey": handlers.survey_zone,
    "lore.research": handlers.research_topic,
    "lore.excerpt": handlers.excerpt_category,
    "lore.write": handlers.write_record,
    "lore.validate": handlers.validate_zone,
    "lore.estimate": handlers.estimate_zone,
}

LANES: tuple[tuple[Stage, str], ...] = (
    *(("research", topic.name) for topic in TOPICS),
    *(("extraction", topic.category) for topic in TOPICS),
    ("validation", "all"),
)
"""One worker serves each."""
