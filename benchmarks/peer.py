"""langextract on a run's own pages, with its model and its token spend. Needs its own environment:

    python -m venv peer && peer/bin/pip install langextract openai
    peer/bin/python benchmarks/peer.py bible/ZONE.json http://localhost:11434/v1 > peer.jsonl

Run it where `loremaster page` finds the run's workspace. The tokens cover only part of the pages,
so it gets the opening prose of each, in the order of the package's ranks, before any page's second
chunk. It prints one line for each call.
"""

import json
import re
import subprocess
import sys
import time
from itertools import zip_longest
from pathlib import Path

import langextract as lx
from langextract.providers.openai import OpenAILanguageModel

CHUNK = 1000
"""langextract's default, in characters."""
TASK = (
    "Extract the characters, factions, events and items of a story bible, in order of appearance. "
    "Use exact text for each extraction. Give each one a fact that the text states about it."
)
EXAMPLE = lx.data.ExampleData(
    text="Oda Reeve, a blacksmith, led the Ash Oar against the duke in the Toll War.",
    extractions=[
        lx.data.Extraction(kind, name, attributes={"fact": fact})
        for kind, name, fact in (
            ("character", "Oda Reeve", "a blacksmith who led the Ash Oar"),
            ("faction", "Ash Oar", "fought against the duke"),
            ("event", "Toll War", "fought between the Ash Oar and the duke"),
        )
    ],
)
CATEGORIES = ("npcs", "factions", "lore", "narrative_items")


def chunks(sha256: str) -> list[str]:
    text = subprocess.check_output(["loremaster", "page", sha256], text=True)
    prose = " ".join(line for line in text.split("\n") if line.endswith(".") and len(line) > 60)
    return [found.strip() for found in re.findall(rf".{{1,{CHUNK - 1}}}\.(?: |$)", prose)]


def main(path: str, base_url: str) -> None:
    package = json.loads(Path(path).read_bytes())
    hashes = {source["title"]: source["sha256"] for source in package["sources"]}
    ranks = zip_longest(*(package[category] for category in CATEGORIES))
    records = [package["zone_data"], *(record for rank in ranks for record in rank if record)]
    pages = [chunks(hashes[record["page"]]) for record in records if record["page"]]
    model = OpenAILanguageModel(
        package["model"].partition(":")[2], api_key="none", base_url=base_url, temperature=0,
        max_output_tokens=800, max_workers=1,
    )  # fmt: skip
    model.apply_schema(model.get_schema_class().from_examples([EXAMPLE]))
    usage: list[int] = []
    create = model._client.chat.completions.create

    def counted(**request: object) -> object:
        response = create(**request, timeout=1200)
        usage.append(response.usage.total_tokens)
        return response

    model._client.chat.completions.create = counted
    for chunk in (chunk for turn in zip_longest(*pages) for chunk in turn if chunk):
        before, began = sum(usage), time.monotonic()
        if before >= package["usage"]["tokens"]:
            break
        found = lx.extract(
            chunk, TASK, [EXAMPLE], model=model, use_schema_constraints=False, show_progress=False
        )
        extractions = [
            [e.extraction_class, e.extraction_text, e.attributes, e.char_interval is not None]
            for e in found.extractions
        ]
        line = {"tokens": sum(usage) - before, "seconds": round(time.monotonic() - began)}
        print(json.dumps(line | {"text": chunk, "extractions": extractions}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
