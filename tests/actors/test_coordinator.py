import asyncio
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing

import pytest
from loremaster.actors.client import Client
from loremaster.actors.coordinator import Coordinator
from loremaster.actors.crawl_cache import CrawlCache
from loremaster.actors.in_process import in_process
from loremaster.actors.memory_bus import MemoryBus
from loremaster.actors.worker import Worker
from loremaster.actors.workspace import Workspace, WorkspaceBusy
from loremaster.contracts import subjects
from loremaster.contracts.errors import WorkspaceError
from loremaster.contracts.events import ZoneProgress, ZoneStarted
from loremaster.jobs.registry import HANDLERS, LANES
from running import collect, job, research, timeless


class UnreliableBus(MemoryBus):
    """`copies(subject, n)` says how often the nth message on a work subject arrives."""

    def __init__(self, copies):
        super().__init__()
        self.copies, self.sent = copies, []

    async def publish(self, subject, data, message_id=None):
        copies = self.copies(subject, self.sent.count(subject)) if ".work." in subject else 1
        self.sent.append(subject)
        for _ in range(copies):
            await super().publish(subject, data, message_id)


@asynccontextmanager
async def fleet(folder, bus, overdue_after):
    workspace = Workspace(folder)
    coordinator, cache = Coordinator(workspace, bus, "fleet", overdue_after), CrawlCache(workspace)
    async with AsyncExitStack() as running:
        for actor in (
            coordinator,
            cache,
            *(Worker(*lane, bus, cache, coordinator) for lane in LANES),
        ):
            await actor.start()
            running.push_async_callback(actor.stop)
        running.push_async_callback(bus.close)
        yield Client(bus)


@pytest.mark.parametrize(
    "copies",
    [
        lambda subject, n: 2,
        lambda subject, n: (
            0 if n == 0 and subject.endswith(("requested.npc", "completed.lore")) else 1
        ),
    ],
    ids=["delivered twice", "lost"],
)
async def test_an_unreliable_bus_gives_the_same_package_once(tmp_path, copies):
    async with fleet(tmp_path / "a", UnreliableBus(copies), 1.5) as client:
        await client.bus.publish(subjects.SUBMIT, b'{"kind": "nonsense"')
        ran = await collect(client, job("Westfall"))
    assert timeless(ran.package) == timeless((await research(tmp_path, "Westfall")).package)
    assert sum(isinstance(event, ZoneProgress) for event in ran.events) == 9


async def test_a_task_that_nobody_answers_fails_after_its_attempts(tmp_path):
    bus = UnreliableBus(lambda subject, n: 0)
    async with fleet(tmp_path, bus, 0.05) as client:
        ran = await collect(client, job("Westfall"))
    assert "in 4 attempts" in ran.failures[0].message
    assert bus.sent.count(subjects.requested("research", "zone_overview")) == 4


async def test_a_crash_is_retried_and_then_fails_only_its_zone(tmp_path, monkeypatch):
    survey, crashes = HANDLERS["lore.survey"], []

    async def flaky(task, services):
        if "duskwood" in task.run_id or not crashes:
            crashes.append(task.run_id)
            raise KeyError("surprise")
        return await survey(task, services)

    monkeypatch.setitem(HANDLERS, "lore.survey", flaky)
    ran = await research(tmp_path, "Westfall", "Duskwood")
    assert list(ran.packages) == ["westfall"]
    assert [failure.code for failure in ran.failures] == ["crashed"]
    assert len(crashes) == 5


async def test_a_restarted_coordinator_publishes_its_unfinished_tasks_again(tmp_path):
    asked = job("Westfall")
    async with fleet(
        tmp_path, UnreliableBus(lambda s, n: int("extraction" not in s)), 600
    ) as client:
        async for event in client.run(asked):
            if isinstance(event, ZoneProgress) and event.steps_done == 5:
                break
    async with fleet(tmp_path, MemoryBus(), 600) as client, asyncio.timeout(60):
        ran = await collect(client, asked)
    assert ran.package.npcs
    assert not any(isinstance(event, ZoneStarted) for event in ran.events)


async def test_a_malformed_job_is_turned_down_to_its_client(tmp_path):
    ran = await research(tmp_path, "Westfall", budget=-1)
    assert [(failure.code, "budget" in failure.message) for failure in ran.failures] == [
        ("usage", True)
    ]


async def test_a_zone_reports_its_nine_steps(tmp_path):
    ran = await research(tmp_path, "Westfall")
    steps = [event.step for event in ran.events if isinstance(event, ZoneProgress)]
    assert set(steps[:5]) == {"zone_overview", "npc", "faction", "lore", "narrative_items"}
    assert steps[5:] == [
        "extract_all",
        "cross_reference",
        "discover_connected_zones",
        "package_and_send",
    ]
    assert [subjects.public(event) for event in (ran.events[0], ran.events[-2])] == [
        "loremaster.zones.westfall.started", "loremaster.zones.westfall.completed",
    ]  # fmt: skip


async def test_a_workspace_has_one_coordinator(tmp_path):
    async with in_process(Workspace(tmp_path)):
        with pytest.raises(WorkspaceBusy):
            await Coordinator(Workspace(tmp_path), MemoryBus(), "second").start()


async def test_a_workspace_from_a_newer_version_is_refused_untouched(tmp_path):
    workspace = Workspace(tmp_path)
    with closing(sqlite3.connect(workspace.database)) as db:
        db.execute("PRAGMA user_version = 99")
    before = workspace.database.read_bytes()
    with pytest.raises(WorkspaceError, match="newer"):
        await Coordinator(workspace, MemoryBus(), "fleet").start()
    assert workspace.database.read_bytes() == before
