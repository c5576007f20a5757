"""One real Ray and one real nats-server, shared by these tests."""

import asyncio
import json
import os
import uuid

import nats
import psutil
import pytest
from loremaster.actors.on_ray import local_fleet
from loremaster.actors.workspace import Workspace
from loremaster.contracts.package import Package
from running import collect, job, model_at, research, timeless
from standin import StandIn


@pytest.fixture(scope="module")
def head(tmp_path_factory):
    return tmp_path_factory.mktemp("head")


@pytest.fixture(scope="module")
def fleet(head):
    with local_fleet(Workspace(head)) as fleet:
        yield fleet


async def process_of(actor):
    return psutil.Process(await actor.actor.__ray_call__.remote(lambda _: os.getpid()))


async def test_both_hostings_give_the_same_packages(fleet, tmp_path):
    async with fleet.client() as client:
        on_ray = await collect(client, job("Westfall", depth=1))
    here = await research(tmp_path, "Westfall", depth=1)
    assert len(here.packages) == 3
    for slug, package in here.packages.items():
        assert timeless(on_ray.packages[slug]) == timeless(package)


async def test_both_hostings_give_the_same_package_with_a_model(fleet, tmp_path, crowded_tarn):
    with StandIn() as server:
        settings = {"source": crowded_tarn, "model": model_at(server), "budget": 20_000}
        async with fleet.client() as client:
            on_ray = (await collect(client, job("Tarn", **settings))).package
        assert on_ray.usage.tokens == server.counted
        here = (await research(tmp_path, "Tarn", **settings)).package
    assert {record.engine for record in here.npcs} == {"model", "extractive"}
    assert timeless(on_ray) == timeless(here)


async def test_a_client_needs_only_nats(fleet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    await fleet.check()
    connection = await nats.connect(fleet.nats.address.url, token=fleet.nats.address.token)
    completed = await connection.subscribe("loremaster.zones.duskwood.completed")
    asked = {"kind": "lore", "id": uuid.uuid4().hex, "zones": ["duskwood"], "sources": ["sample"]}
    await connection.publish("loremaster.jobs.submit", json.dumps(asked).encode())
    event = json.loads((await completed.next_msg(timeout=120)).data)
    stored = await (await connection.jetstream().object_store("loremaster")).get(event["package"])
    await connection.close()
    assert Package.model_validate_json(stored.data).zone_name == "Duskwood"
    assert os.listdir(tmp_path) == []


async def test_thirteen_actors_each_have_an_empty_folder_and_no_worker_opens_the_workspace(
    fleet, head
):
    async with fleet.client() as client:
        await collect(client, job("Westfall"))
    processes = {name: await process_of(actor) for name, actor in fleet.actors.items()}
    assert len({process.cwd() for process in processes.values()}) == 13
    assert not any(os.listdir(process.cwd()) for process in processes.values())
    on_head = {
        name
        for name, process in processes.items()
        if any(file.path.startswith(str(head)) for file in process.open_files())
    }
    assert on_head == {"coordinator", "crawl-cache"}


async def test_everything_listens_on_loopback_only(fleet):
    await fleet.check()
    listening = {
        connection.laddr.ip.removeprefix("::ffff:")
        for process in (psutil.Process(), *psutil.Process().children(recursive=True))
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening and listening <= {"127.0.0.1", "::1"}


async def test_an_error_crosses_ray_as_itself(fleet, tmp_path):
    async with fleet.client() as client:
        ran = await collect(client, job("Tarn", source=str(tmp_path / "gone.xml")))
    assert [failure.code for failure in ran.failures] == ["source"]


async def test_killed_actors_come_back(fleet):
    for name in ("coordinator", "researcher-npc"):
        process = await process_of(fleet.actors[name])
        process.kill()
    await asyncio.sleep(1)
    async with fleet.client() as client:
        assert (await collect(client, job("Westfall"))).package.npcs
