"""How much of a list of expected pages the packages hold, with no model.

    python benchmarks/recall.py pages.xml.gz essentials.json

The list is `{zone: {category: [title, ...]}}`.
"""

import io
import json
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from loremaster.actors.archive import archived_text
from loremaster.actors.workspace import Workspace
from loremaster.app.cli import main as loremaster
from loremaster.checks.quotes import is_exact
from loremaster.contracts.names import slug
from loremaster.contracts.package import Package


def main(dump: str, listed: str) -> None:
    expected = json.loads(Path(listed).read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as folder:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            loremaster(
                [
                    "research",
                    *expected,
                    "--source",
                    dump,
                    "--model",
                    "none",
                    "--workspace",
                    folder,
                    "--out",
                    folder,
                ]
            )
        packages = {
            zone: Package.model_validate_json(Path(folder, f"{slug(zone)}.json").read_bytes())
            for zone in expected
        }
        archive = Workspace(Path(folder)).archive
        hashes = {source.sha256 for package in packages.values() for source in package.sources}
        texts = {sha256: archived_text(archive, sha256) or "" for sha256 in hashes}

    for category in ("npcs", "factions", "lore", "narrative_items", "connected_zones"):
        wanted = [(zone, title) for zone in expected for title in expected[zone].get(category, [])]
        missed = [
            f"{title} ({zone})"
            for zone, title in wanted
            if slug(title) not in held(packages[zone], category)
        ]
        most = max(len(held(package, category)) for package in packages.values())
        print(
            f"{category}: {len(wanted) - len(missed)} of {len(wanted)}, "
            f"at most {most} a zone; missed {missed}"
        )
    quotes = [
        entry for p in packages.values() for record in p.records() for entry in record.evidence
    ]
    print(f"exact quotes: {sum(is_exact(entry, texts) for entry in quotes)} of {len(quotes)}")
    cast = [npc for package in packages.values() for npc in package.npcs]
    fields = ("summary", "role", "personality", "motivations", "relationships", "state")
    shares = (
        f"{name} {sum(bool(getattr(npc, name)) for npc in cast) / len(cast):.0%}" for name in fields
    )
    print(f"filled, of {len(cast)} characters: {', '.join(shares)}")


def held(package: Package, category: str) -> list[str]:
    if category == "connected_zones":
        return package.zone_data.connected_zones
    return [slug(record.page or "") for record in getattr(package, category)]


if __name__ == "__main__":
    main(*sys.argv[1:])
