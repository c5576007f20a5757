import asyncio
import uuid

import pytest
from loremaster.actors.database import open_database
from loremaster.actors.ledger import Ledger
from loremaster.actors.schema import MIGRATIONS
from loremaster.contracts.handles import Reservation, Settlement


@pytest.fixture
def ledger(tmp_path):
    db = open_database(tmp_path / "db", MIGRATIONS)
    db.execute("INSERT INTO jobs VALUES ('job', 'fleet', '', '')")
    for run in ("a", "b"):
        db.execute(
            "INSERT INTO runs (id, job_id, key, machine, zone, slug, budget, memory)"
            " VALUES (?, 'job', '', '', '', '', 1000, '')",
            (run,),
        )
    yield Ledger(db)
    db.close()


def wanting(worst_case, **changes):
    unique = uuid.uuid4().hex
    defaults = {
        "lease_id": unique,
        "request_hash": unique,
        "account": "a",
        "slots": 99,
        "seconds": 60,
    }
    return Reservation(worst_case=worst_case, endpoint="server", **defaults | changes)


async def is_waiting(task):
    await asyncio.sleep(0.02)
    return not task.done()


async def test_what_could_fit_waits_and_what_never_could_is_refused(ledger):
    first = wanting(700)
    assert (await ledger.reserve(first)).outcome == "lease"
    assert (await ledger.reserve(wanting(1001))).outcome == "no_budget"
    fits, does_not = (asyncio.create_task(ledger.reserve(wanting(n))) for n in (800, 801))
    assert await is_waiting(fits)
    await ledger.settle(Settlement(lease_id=first.lease_id, tokens=200))
    assert [(await fits).outcome, (await does_not).outcome] == ["lease", "no_budget"]


async def test_reserving_and_settling_twice_count_once(ledger):
    asked = wanting(700)
    assert [(await ledger.reserve(asked)).outcome for _ in range(2)] == ["lease", "lease"]
    for tokens in (150, 999):
        await ledger.settle(Settlement(lease_id=asked.lease_id, tokens=tokens))
    assert (ledger.usage("a").tokens, ledger.usage("a").calls) == (150, 1)


async def test_no_report_and_an_expired_lease_are_charged_in_full(ledger):
    silent, late = wanting(300), wanting(400, seconds=-1)
    await ledger.reserve(silent)
    await ledger.settle(Settlement(lease_id=silent.lease_id, tokens=None))
    await ledger.reserve(late)
    assert (await ledger.reserve(wanting(301))).outcome == "no_budget"
    await ledger.settle(Settlement(lease_id=late.lease_id, tokens=10))
    assert (ledger.usage("a").tokens, ledger.usage("a").lost_tokens) == (700, 700)


async def test_slots_hold_across_zones(ledger):
    first = wanting(10, slots=1)
    await ledger.reserve(first)
    other = asyncio.create_task(ledger.reserve(wanting(10, slots=1, account="b")))
    assert await is_waiting(other)
    await ledger.settle(Settlement(lease_id=first.lease_id, tokens=5))
    assert (await other).outcome == "lease"


async def test_a_zone_has_at_most_eight_calls_in_flight(ledger):
    for _ in range(8):
        await ledger.reserve(wanting(10))
    ninth = asyncio.create_task(ledger.reserve(wanting(10)))
    assert await is_waiting(ninth)
    ninth.cancel()


async def test_a_request_in_flight_is_joined_and_its_answer_is_free(ledger):
    first = wanting(500, request_hash="same")
    await ledger.reserve(first)
    second = asyncio.create_task(ledger.reserve(wanting(500, request_hash="same", account="b")))
    assert await is_waiting(second)
    await ledger.settle(Settlement(lease_id=first.lease_id, tokens=120, answer=b"hello"))
    grant = await second
    assert (grant.outcome, grant.answer, grant.price) == ("cached", b"hello", 120)
    assert (ledger.usage("b").tokens, ledger.usage("b").cached_calls) == (0, 1)


async def test_leases_of_a_dead_fleet_free_their_slots(ledger):
    await ledger.reserve(wanting(100, slots=1))
    ledger.write_off("another fleet")
    assert (await ledger.reserve(wanting(100, slots=1, account="b"))).outcome == "lease"
    assert ledger.usage("a").lost_tokens == 100
