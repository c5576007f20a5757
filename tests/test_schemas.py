import json

import jsonschema
import pytest
from loremaster.contracts.schemas import schemas
from running import ROOT


def test_the_published_schemas_are_those_of_the_code():
    published = {path.name: path.read_text() for path in (ROOT / "docs" / "schemas").iterdir()}
    assert published == schemas(), "Run `make schemas`."


def test_the_job_schema_takes_what_the_fleet_takes():
    schema = json.loads(schemas()["job.json"])
    jsonschema.validate({"zones": ["Westfall"], "sources": ["sample"]}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"id": "a b", "zones": ["Westfall"]}, schema)
