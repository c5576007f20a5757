"""JSON Schemas of the public interface. `make schemas` writes them into the docs."""

import json
import sys
from pathlib import Path

import msgspec

from .control import Status
from .events import PublicEvent
from .jobs import AnyJob
from .monsters import MonsterReport
from .package import Package


def schemas() -> dict[str, str]:
    """By file name."""
    found = {
        "event": msgspec.json.schema(PublicEvent),
        "job": msgspec.json.schema(AnyJob),
        "status": msgspec.json.schema(Status),
        "package": Package.model_json_schema(),
        "monster": MonsterReport.model_json_schema(),
    }
    lore = found["job"]["$defs"]["ResearchJob"]
    lore["required"] = [name for name in lore["required"] if name not in ("kind", "id")]
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    # Python's end of text is not that of the schemas' dialect.
    return {
        f"{name}.json": json.dumps(dialect | schema, indent=1).replace("\\\\Z", "$") + "\n"
        for name, schema in found.items()
    }


if __name__ == "__main__":
    for name, text in schemas().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
