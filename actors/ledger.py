"""The ledger: no request leaves without its worst case set aside from the run's budget.

A charge is `open` (its worst case is held), `settled` (the server's count), `lost` (no usable
report came, so the worst case stands), `free` (the server did no work) or `cached`.
"""

import asyncio
import contextlib
import sqlite3
import time

from ..contracts.handles import Grant, Reservation, Settlement
from ..contracts.package import Usage

MOST_IN_FLIGHT = 8
"""For each run. A worst case is about four times the real cost, so more would only hold budget."""
_RECHECK = 1.0


class Ledger:
    """Implements `Tokens`."""

    def __init__(self, db: sqlite3.Connection):
        self._db = db
        self._changed = asyncio.Event()

    async def reserve(self, reservation: Reservation) -> Grant:
        """Waits while the reservation could fit once others settle."""
        while True:
            changed = self._changed
            with self._db:
                grant = self._decide(reservation)
            if grant:
                return grant
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_RECHECK):
                    await changed.wait()

    def _decide(self, asked: Reservation) -> Grant | None:
        db = self._db
        db.execute(
            "UPDATE charges SET status = 'lost' WHERE status = 'open' AND deadline < ?",
            (time.time(),),
        )
        known = db.execute(
            "SELECT status FROM charges WHERE lease_id = ?", (asked.lease_id,)
        ).fetchone()
        if known and known["status"] == "open":
            return Grant("lease")
        run = db.execute("SELECT * FROM runs WHERE id = ?", (asked.account,)).fetchone()
        if run is None or run["status"] != "running":
            return Grant("no_budget")
        cached = db.execute(
            "SELECT * FROM answers WHERE request_hash = ?", (asked.request_hash,)
        ).fetchone()
        if cached:
            self._charge(asked, "cached", 0)
            return Grant("cached", cached["answer"], cached["price"])
        bar = "SELECT 1 FROM barred WHERE job_id = ? AND endpoint = ?"
        if db.execute(bar, (run["job_id"], asked.endpoint)).fetchone():
            return Grant("barred")
        spent, held, in_flight = db.execute(
            "SELECT total(tokens) FILTER (WHERE status != 'open'),"
            " total(tokens) FILTER (WHERE status = 'open'), total(status = 'open')"
            " FROM charges WHERE run_id = ?",
            (asked.account,),
        ).fetchone()
        if known or spent + asked.worst_case > run["budget"]:
            return Grant("no_budget")
        slots_taken, same_request = db.execute(
            "SELECT count(*), total(request_hash = ?) FROM charges"
            " WHERE status = 'open' AND endpoint = ?",
            (asked.request_hash, asked.endpoint),
        ).fetchone()
        fits = spent + held + asked.worst_case <= run["budget"]
        if not fits or in_flight >= MOST_IN_FLIGHT or slots_taken >= asked.slots or same_request:
            return None
        self._charge(asked, "open", asked.worst_case)
        return Grant("lease")

    def _charge(self, asked: Reservation, status: str, tokens: int) -> None:
        deadline = time.time() + asked.seconds
        self._db.execute(
            "INSERT OR IGNORE INTO charges VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                asked.lease_id,
                asked.account,
                asked.endpoint,
                asked.request_hash,
                status,
                tokens,
                deadline,
            ),
        )

    async def settle(self, settlement: Settlement) -> None:
        """A lease that has expired stays charged in full, but its answer is still kept."""
        db, tokens = self._db, settlement.tokens
        charge = db.execute(
            "SELECT * FROM charges WHERE lease_id = ?", (settlement.lease_id,)
        ).fetchone()
        if charge is None:
            return
        price = charge["tokens"] if tokens is None else tokens
        status = "lost" if tokens is None else "settled" if tokens else "free"
        with db:
            db.execute(
                "UPDATE charges SET status = ?, tokens = ? WHERE lease_id = ? AND status = 'open'",
                (status, price, settlement.lease_id),
            )
            if settlement.answer is not None:
                row = (charge["request_hash"], settlement.answer, price)
                db.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?)", row)
            if settlement.overran:
                db.execute(
                    "INSERT OR IGNORE INTO barred SELECT job_id, ? FROM runs WHERE id = ?",
                    (charge["endpoint"], charge["run_id"]),
                )
        self._changed.set()
        self._changed = asyncio.Event()

    def write_off(self, fleet: str) -> None:
        """Leases taken in earlier fleets died with their workers. Frees their slots."""
        with self._db:
            self._db.execute(
                "UPDATE charges SET status = 'lost' WHERE status = 'open' AND run_id IN"
                " (SELECT runs.id FROM runs JOIN jobs ON jobs.id = job_id WHERE fleet != ?)",
                (fleet,),
            )

    def usage(self, run_id: str, *, final: bool = False) -> Usage:
        """In the `final` count, a lease that is still open is lost."""
        budget, settled, lost, calls, cached = self._db.execute(
            "SELECT (SELECT budget FROM runs WHERE id = :run),"
            " total(tokens) FILTER (WHERE status = 'settled'),"
            " total(tokens) FILTER (WHERE status = 'lost' OR (status = 'open' AND :final)),"
            " total(status != 'cached'), total(status = 'cached') FROM charges WHERE run_id = :run",
            {"run": run_id, "final": final},
        ).fetchone()
        return Usage(
            budget=budget, tokens=settled + lost, lost_tokens=lost, calls=calls, cached_calls=cached
        )
