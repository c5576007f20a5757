"""Writes each package as it arrives, and reports on them all at the end."""

import json
import os
from pathlib import Path
from typing import Any

import msgspec

from ..contracts.errors import WorkspaceError
from ..contracts.events import Failure, ZoneCompleted
from ..contracts.jobs import ResearchJob
from ..contracts.package import Estimate, Package
from . import summary
from .terminal import complain, safe


class Results:
    def __init__(self, job: ResearchJob, out: Path, *, as_json: bool):
        """Fails now, not after the tokens are spent, if `out` can't hold packages."""
        self._job, self._out, self._as_json = job, out, as_json
        self._zones: list[dict[str, Any]] = []
        self._summaries: dict[str, str] = {}
        self._failures: list[dict[str, Any]] = []
        existing = next(folder for folder in (out, *out.resolve().parents) if folder.exists())
        if not job.dry_run and not (existing.is_dir() and os.access(existing, os.W_OK)):
            raise WorkspaceError(
                f"Packages can't be written to {out}: {existing} is not a writable folder."
            )

    def add(self, event: ZoneCompleted, data: bytes) -> None:
        if self._job.dry_run:
            estimate = Estimate.model_validate_json(data)
            self._zones.append(estimate.model_dump())
            self._summaries[event.slug] = summary.of_estimate(estimate, self._job)
            return
        package, path = Package.model_validate_json(data), self._out / f"{event.slug}.json"
        _write(path, msgspec.json.format(data, indent=2) + b"\n")
        headline = {"zone_name", "engine", "confidence", "quality_warnings", "usage"}
        self._zones.append({"path": str(path), **package.model_dump(include=headline)})
        self._summaries[event.slug] = summary.of_package(package, path)

    def fail(self, zone: str | None, failure: Failure) -> None:
        self._failures.append({"zone": zone, "code": failure.code, "message": failure.message})

    def report(self) -> int:
        """Returns the exit status."""
        if self._as_json:
            zones = sorted(self._zones, key=lambda zone: zone["zone_name"])
            print(json.dumps({"zones": zones, "failures": self._failures}, indent=2))
        elif self._summaries:
            blocks = [self._summaries[slug] for slug in sorted(self._summaries)]
            print(safe("\n\n".join([*blocks, *summary.closing(self._job)])))
        for failure in self._failures:
            zone, message = failure["zone"], failure["message"]
            complain(f"{zone}: {message}" if zone and zone not in message else message)
        return 1 if self._failures else 0


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all, so that a reader never meets half a package."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise WorkspaceError(f"{path} can't be written: {error.strerror}.") from None
