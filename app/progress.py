"""Live progress on standard error: a row for each zone in a terminal, plain lines elsewhere."""

import sys
from typing import TYPE_CHECKING, Self

from ..contracts.events import (
    JobAccepted,
    JobPaused,
    PublicEvent,
    ZoneCompleted,
    ZoneFailed,
    ZoneProgress,
    ZoneStarted,
)
from .terminal import safe

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


class Display:
    def __init__(self):
        self._bars = _bars() if sys.stderr.isatty() else None
        self._rows: dict[str, TaskID] = {}
        self._budgets: dict[str, int] = {}

    def __enter__(self) -> Self:
        if self._bars:
            self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bars:
            self._bars.stop()

    def waiting(self, text: str) -> None:
        self._remove("")
        if self._bars:
            self._rows[""] = self._bars.add_task(text, total=None, status="")

    def show(self, event: PublicEvent) -> None:
        if isinstance(event, JobAccepted):
            return
        self._remove("")
        if isinstance(event, JobPaused):
            told = f"The daily budget is spent. Zones that wait until {event.until}: "
            self.waiting(f"{told}{event.zones_waiting}")
            if not self._bars:
                print(f"{told}{event.zones_waiting}.", file=sys.stderr)
        elif isinstance(event, ZoneStarted):
            self._budgets[event.run_id] = event.budget
            if self._bars:
                self._rows[event.run_id] = self._bars.add_task(
                    safe(event.zone), total=None, status="discovering"
                )
        elif isinstance(event, ZoneProgress):
            budget = self._budgets[event.run_id]
            spent = f"{event.tokens:,}/{budget:,} tokens" if event.tokens else ""
            status = ", ".join(filter(None, (event.step, event.detail, spent)))
            if self._bars:
                row = self._rows[event.run_id]
                self._bars.update(
                    row, completed=event.steps_done, total=event.steps_total, status=status
                )
            else:
                print(
                    f"{safe(event.zone)} [{event.steps_done}/{event.steps_total}] {status}",
                    file=sys.stderr,
                )
        elif isinstance(event, ZoneCompleted | ZoneFailed):
            self._remove(event.run_id)

    def _remove(self, row: str) -> None:
        if self._bars and row in self._rows:
            self._bars.remove_task(self._rows.pop(row))


def _bars() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    return Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=18),
        TimeElapsedColumn(),
        TextColumn("{task.fields[status]}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
