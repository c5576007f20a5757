"""The output folder: a package for each zone, and their entities merged."""

import os
from pathlib import Path

import msgspec
from pydantic import ValidationError

from ..contracts.errors import UsageError, WorkspaceError
from ..contracts.package import FORMAT, Package

WORLD = Path("all-zones", "entities.json")
"""In a folder of its own, so that `*.json` finds only packages."""


class _Header(msgspec.Struct):
    format: int
    zone_name: str


def nearby(folder: Path) -> Path:
    """As a user would write it."""
    return folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder


def check_writable(out: Path) -> None:
    existing = next(folder for folder in (out, *out.resolve().parents) if folder.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        raise WorkspaceError(
            f"Packages can't be written to {out}: {existing} is not a writable folder."
        )


def write(folder: Path, slug: str, package: bytes) -> Path:
    return _write(folder / f"{slug}.json", package)


def load(path: Path) -> Package:
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=_Header).format > FORMAT:
            raise UsageError(f"{path} was written by a newer Loremaster. Upgrade to read it.")
        return Package.model_validate_json(data)
    except OSError as error:
        raise UsageError(f"{path} can't be read: {error.strerror}.") from None
    except (msgspec.DecodeError, ValidationError, RecursionError):
        raise UsageError(f"{path} is not a Loremaster package.") from None


def load_all(folder: Path) -> dict[str, Package]:
    """By slug. Other files in the folder are the user's own business."""
    packages: dict[str, Package] = {}
    for path in sorted(folder.glob("*.json")):
        try:
            packages[path.stem] = load(path)
        except UsageError:
            continue
    return packages


def write_world(folder: Path) -> Path | None:
    """None if the folder holds only one zone."""
    if len(list(folder.glob("*.json"))) < 2 or len(packages := load_all(folder)) < 2:
        return None
    from ..jobs.lore.world import merge_zones

    return _write(folder / WORLD, merge_zones(packages).model_dump_json().encode())


def _write(path: Path, data: bytes) -> Path:
    """Whole or not at all, so that a reader never meets half a file."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(msgspec.json.format(data, indent=2) + b"\n")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise WorkspaceError(f"{path} can't be written: {error.strerror}.") from None
    return path
