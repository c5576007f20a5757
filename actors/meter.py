"""The fleet's metrics. In one process nobody reads them."""

from typing import Literal, NamedTuple


class Metric(NamedTuple):
    kind: Literal["counter", "gauge", "histogram"]
    meaning: str
    labels: tuple[str, ...] = ()


METRICS = {
    "tokens": Metric("counter", "Tokens charged", ("status",)),
    "calls": Metric("counter", "Model calls", ("outcome",)),
    "page_reads": Metric("counter", "Pages that researchers asked for", ("cache",)),
    "zones": Metric("counter", "Zones that ended", ("outcome",)),
    "task_failures": Metric("counter", "Failed attempts at tasks", ("code",)),
    "rate_limits": Metric("counter", "429s from model servers"),
    "queue_depth": Metric("gauge", "Waiting zones, open tasks and waiting calls", ("queue",)),
    "zones_running": Metric("gauge", "Zones admitted"),
    "calls_in_flight": Metric("gauge", "Open leases"),
    "workers": Metric("gauge", "Workers whose heartbeat is heard"),
    "call_seconds": Metric("histogram", "From a lease to its settlement"),
    "task_seconds": Metric("histogram", "A task's time in its worker", ("action",)),
}


class Meter:
    def record(self, name: str, value: float = 1, **labels: str) -> None:
        """Adds to a counter, sets a gauge, or observes for a histogram."""

    def show(self, doing: list[str]) -> None:
        """Says what the actor is working on."""


NO_METER = Meter()
