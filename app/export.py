"""`loremaster export`: the bible in another tool's format."""

import importlib
import json
from argparse import Namespace
from pathlib import Path

from ..actors.workspace import Workspace
from ..contracts.errors import UsageError
from . import edition, settings
from .exports import Options, Written
from .terminal import safe


def run(flags: Namespace) -> int:
    config = settings.load(flags)
    workspace, named = (
        Workspace(Path(config.workspace)),
        flags.packages_in and Path(flags.packages_in),
    )
    if flags.entry_tokens < 20:
        raise UsageError("--entry-tokens must be at least 20.")
    packages = edition.find_packages(workspace, Path(config.out), named)
    edited = edition.edit(packages, players=flags.players)
    options = Options(flags.entry_tokens, workspace.archive if workspace.archive.exists() else None)
    module = importlib.import_module(f".exports.{flags.format}", __package__)
    written: Written = module.write(edited, Path(flags.target).expanduser(), options)
    notes = list(written.notes)
    if edited.withheld:
        notes.append(f"Left out, since they await `loremaster review`: {edited.withheld} records.")
    if flags.players:
        notes.append("Spoilers were taken out by rule. Read it before your players do.")
    zones = len(edited.packages)
    data = {"path": str(written.path), "files": written.files, "zones": zones, "notes": notes}
    counts = (
        f"{n:,} {word}{'s' * (n != 1)}" for n, word in ((zones, "zone"), (written.files, "file"))
    )
    told = f"Wrote {written.path}: {', '.join(counts)}."
    print(json.dumps(data, indent=2) if flags.json else safe("\n".join([told, *notes])))
    return 0
