"""Scores `tournaments import`, with no model, against labelled events and placements.

    python benchmarks/placements.py FOLDER

The folder has articles as HTML, `events.jsonl` and `placements.jsonl`. A second pass gives the
players awkward names in place of `Player001 Anon001`. A placement is right if its event, rank,
player, faction and detachment all are; the last two as written or in the catalogue's spelling.
"""

import html
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

from loremaster.contracts.names import fold

NAMES = (
    "Dave \u201cSquig\u201d O\u2019Neill{}", "sam hale{}", "\U0001f525 Ola{} Berg \U0001f43a",
    "Jean-Luc{} d\u2019Arcy", "Ann Lee{} \u2013 Team Tarn", "\u674e\u4f1f{}", "xX_mort{}_Xx",
    "Bo{} (Bobby) Knights Jr.", "José María de la Cruz{} y Ortega", "J. R. Smith{}, III",
    'Al{} "First Place" Orks', "Mo{} - the 2nd", "kit{} [TARN]", "Lu{} | Dice Bag",
)  # fmt: skip
FACTS = ("date", "location", "player_count", "round_count")


def renamed(text: str, escape: Callable[[str], str] = str) -> str:
    def name(placeholder: re.Match[str]) -> str:
        turn, at = divmod(int(placeholder[1]), len(NAMES))
        return escape(NAMES[at].format(chr(ord("a") + turn % 26)))

    return re.sub(r"Player(\d+) Anon\d+", name, text)


def imported(paths: list[Path], workspace: Path) -> dict[str, Any]:
    command = [Path(sys.executable).with_name("loremaster"), "tournaments", "import", *paths]
    done = subprocess.run([*command, "--workspace", workspace, "--json"], stdout=subprocess.PIPE)
    return json.loads(done.stdout)


def score(folder: Path, found: list[dict[str, Any]], rename: Callable[[str], str]) -> None:
    events, placements = (
        [json.loads(line) for line in (folder / name).read_text("utf-8").splitlines()]
        for name in ("events.jsonl", "placements.jsonl")
    )
    labelled = {_row(each["name"], *map(each.get, FACTS)) for each in events}
    _tell("events", labelled, [{_row(each["name"], *map(each.get, FACTS))} for each in found])
    labelled = {
        _row(p["event"], p["rank"], rename(p["player"]), p["faction"], p["detachment"])
        for p in placements
    }
    for kind, ends in (("placements", ("", "_as_written")), ("in the label's spelling", ("",))):
        spellings = [
            {
                _row(e["name"], p["rank"], p["player_name"], p[f"faction{a}"], p[f"detachment{b}"])
                for a, b in product(ends, ends)
            }
            for e in found
            for p in e["placements"]
        ]
        _tell(kind, labelled, spellings)


def _row(*values: object) -> str:
    return fold(" | ".join(map(str, values)))


def _tell(kind: str, labelled: set[str], found: list[set[str]]) -> None:
    missed, others = labelled.difference(*found), [min(f) for f in found if not f & labelled]
    print(f"  {kind}: {len(labelled) - len(missed)} of {len(labelled)}, and {len(others)} others")
    for label, rows in (("missed", missed), ("other", others)):
        print(*(f"    {label}: {row}\n" for row in sorted(rows)[:10]), sep="", end="")


def main(folder: Path) -> None:
    articles = sorted(folder.glob("*.html"))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        first, second = (imported(articles, scratch / "plain") for _ in range(2))
        print("As they are:")
        score(folder, first["events"], str)
        same = first["events"] == second["events"]
        print(f"  again: {second['new_events']} new events, {'same' if same else 'OTHER'} records")
        for path in articles:
            (scratch / path.name).write_text(renamed(path.read_text("utf-8"), html.escape), "utf-8")
        print("With awkward names:")
        found = imported(sorted(scratch.glob("*.html")), scratch / "renamed")
        score(folder, found["events"], renamed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
