"""Drives the state machines. State, tasks and public events always commit together."""

import sqlite3
from datetime import UTC, datetime
from typing import Any

import msgspec

from ..contracts import events, subjects
from ..contracts.jobs import AnyJob
from ..contracts.names import short_hash, slug
from ..jobs.machine import Child, Outcome, Step, Task
from ..jobs.registry import MACHINES
from .ledger import Ledger

Run = sqlite3.Row


class Runs:
    """Only one fleet's jobs move. Those that an earlier fleet left unfinished stay as they are."""

    def __init__(self, db: sqlite3.Connection, ledger: Ledger, fleet: str):
        self._db, self._ledger, self._fleet = db, ledger, fleet

    def submit(self, job: AnyJob) -> None:
        """A job whose id is known is ignored."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        with self._db:
            row = (job.id, self._fleet, msgspec.json.encode(job), now)
            if self._db.execute("INSERT OR IGNORE INTO jobs VALUES (?, ?, ?, ?)", row).rowcount:
                root = Child("", str(job.__struct_config__.tag), "", "", b"null")
                self._start(job, job.id, None, root)

    def complete(self, done: events.TaskCompleted) -> None:
        """A task that is not open, as when its event comes twice, is ignored."""
        row = self._db.execute("SELECT * FROM tasks WHERE id = ?", (done.task_id,)).fetchone()
        if row is None:
            return
        run = self._run(row["run_id"])
        key = msgspec.json.decode(row["task"], type=Task).key
        with self._db:
            self._db.execute("DELETE FROM tasks WHERE id = ?", (done.task_id,))
            parts = [(run["id"], name, bytes(data)) for name, data in done.parts.items()]
            self._db.executemany("REPLACE INTO parts VALUES (?, ?, ?)", parts)
            self._advance(self._job(run), run, Outcome(key, bytes(done.result), done.failure))

    def open_tasks(self) -> dict[str, int]:
        """How often each has been published."""
        query = (
            "SELECT tasks.id, attempts FROM tasks JOIN runs ON runs.id = run_id"
            " JOIN jobs ON jobs.id = job_id WHERE fleet = ? ORDER BY tasks.rowid"
        )
        return dict(map(tuple, self._db.execute(query, (self._fleet,))))

    def attempt(self, task_id: str) -> tuple[str, events.TaskRequested] | None:
        """Counts an attempt, and returns the subject and the event to publish; None if it ended."""
        with self._db:
            self._db.execute("UPDATE tasks SET attempts = attempts + 1 WHERE id = ?", (task_id,))
        row = self._db.execute("SELECT * FROM tasks WHERE id = ?", (task_id,)).fetchone()
        if row is None:
            return None
        task, run = msgspec.json.decode(row["task"], type=Task), self._run(row["run_id"])
        query = "SELECT name, data FROM parts WHERE run_id = ? AND name GLOB ? ORDER BY name"
        parts = [part for glob in task.needs for part in self._db.execute(query, (run["id"], glob))]
        query = "SELECT name, data FROM memories WHERE name GLOB ? ORDER BY name"
        parts += [memory for glob in task.recalls for memory in self._db.execute(query, (glob,))]
        return subjects.requested(task.stage, task.lane), events.TaskRequested(
            task_id=task_id,
            run_id=run["id"],
            job=self._job(run),
            action=task.action,
            payload=msgspec.Raw(task.payload),
            parts={name: msgspec.Raw(data) for name, data in parts},
        )

    def unpublished(self) -> list[tuple[int, events.PublicEvent]]:
        rows = self._db.execute(
            "SELECT events.id, event FROM events JOIN jobs ON jobs.id = job_id"
            " WHERE NOT published AND fleet = ? ORDER BY events.id",
            (self._fleet,),
        )
        return [
            (number, msgspec.json.decode(data, type=events.PublicEvent)) for number, data in rows
        ]

    def mark_published(self, number: int) -> None:
        with self._db:
            self._db.execute("UPDATE events SET published = 1 WHERE id = ?", (number,))

    def delivery(self, run_id: str) -> bytes:
        return self._run(run_id)["delivery"]

    def _run(self, run_id: str) -> Run:
        return self._db.execute("SELECT * FROM runs WHERE id = ?", (run_id,)).fetchone()

    def _job(self, run: Run) -> AnyJob:
        (spec,) = self._db.execute(
            "SELECT spec FROM jobs WHERE id = ?", (run["job_id"],)
        ).fetchone()
        return msgspec.json.decode(spec, type=AnyJob)

    def _start(self, job: AnyJob, run_id: str, parent_id: str | None, child: Child) -> None:
        self._db.execute(
            "INSERT INTO runs (id, job_id, parent_id, key, machine, zone, slug, budget, memory)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                run_id,
                job.id,
                parent_id,
                child.key,
                child.machine,
                child.zone,
                child.slug,
                job.budget,
                child.memory,
            ),
        )
        run = self._run(run_id)
        if parent_id:
            self._announce(events.ZoneStarted(**_about(run), budget=job.budget))
        memory = self._db.execute(
            "SELECT data FROM memories WHERE name = ?", (child.memory,)
        ).fetchone()
        self._apply(
            job, run, *MACHINES[child.machine].start(job, child.payload, memory and memory[0])
        )

    def _advance(self, job: AnyJob, run: Run, outcome: Outcome) -> None:
        machine = MACHINES[run["machine"]]
        state = machine.state_type.model_validate_json(run["state"])
        self._apply(job, run, *machine.advance(job, state, outcome))

    def _apply(self, job: AnyJob, run: Run, state: Any, step: Step) -> None:
        db, run_id = self._db, run["id"]
        db.execute("UPDATE runs SET state = ? WHERE id = ?", (state.model_dump_json(), run_id))
        if step.memory is not None:
            db.execute("REPLACE INTO memories VALUES (?, ?)", (run["memory"], step.memory))
        db.executemany(
            "INSERT INTO memories SELECT printf('%s/%09d', ?1, count(*)), ?2 FROM memories"
            " WHERE name GLOB ?1 || '/*'",
            step.log,
        )
        tasks = [(f"{run_id}/{task.key}", run_id, msgspec.json.encode(task)) for task in step.tasks]
        db.executemany("INSERT INTO tasks (id, run_id, task) VALUES (?, ?, ?)", tasks)
        for name, finished, done, total, detail in step.progress:
            self._announce(
                events.ZoneProgress(
                    **_about(run), step=name, finished=finished, steps_done=done, steps_total=total,
                    tokens=self._ledger.usage(run_id).tokens, detail=detail,
                )
            )  # fmt: skip
        for zone, failure in step.rejected:
            about = _about(run) | {"zone": zone, "slug": slug(zone)}
            self._announce(events.ZoneFailed(**about, failure=failure))
        for child in step.children:
            self._start(job, f"{job.id}.{child.id or child.slug}", run_id, child)
        if step.failure or step.result is not None:
            self._end(job, run, step)

    def _end(self, job: AnyJob, run: Run, step: Step) -> None:
        db, run_id = self._db, run["id"]
        usage = self._ledger.usage(run_id, final=True)

        def sealed(name: str) -> bytes:
            query = "SELECT data FROM parts WHERE run_id = ? AND name = ?"
            (part,) = db.execute(query, (run_id, name)).fetchone()
            return MACHINES[run["machine"]].seal(part, usage)

        finished = {name: sealed(name) for name in {step.deliver, *step.keep.values()} if name}
        delivery = finished.get(step.deliver)
        kept = [(memory, finished[name]) for memory, name in step.keep.items()]
        db.executemany("REPLACE INTO memories VALUES (?, ?)", kept)
        status = "failed" if step.failure else "completed"
        db.execute(
            "UPDATE runs SET status = ?, delivery = ? WHERE id = ?", (status, delivery, run_id)
        )
        db.execute("DELETE FROM tasks WHERE run_id = ?", (run_id,))
        db.execute("DELETE FROM parts WHERE run_id = ?", (run_id,))
        if not run["parent_id"]:
            self._announce(events.JobFinished(job_id=job.id, failure=step.failure))
            return
        if step.failure:
            self._announce(events.ZoneFailed(**_about(run), failure=step.failure))
        else:
            name = f"packages/{job.id}/{short_hash(run_id, 16)}.json"
            self._announce(events.ZoneCompleted(**_about(run), package=name, tokens=usage.tokens))
        outcome = Outcome(run["key"], step.result or b"null", step.failure)
        self._advance(job, self._run(run["parent_id"]), outcome)

    def _announce(self, event: events.PublicEvent) -> None:
        row = (event.job_id, msgspec.json.encode(event))
        self._db.execute("INSERT INTO events (job_id, event) VALUES (?, ?)", row)


def _about(run: Run) -> dict[str, Any]:
    return {"job_id": run["job_id"], "run_id": run["id"], "zone": run["zone"], "slug": run["slug"]}
