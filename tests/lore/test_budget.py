import json
import random

import pytest
from loremaster.contracts.package import Estimate
from running import assert_evidence_holds, model_at, research, timeless
from standin import StandIn

FAULTS = [
    "slow",
    "500",
    "429",
    "cut_off",
    "half_body",
    "no_usage",
    "only_thinks",
    "Not JSON at all.",
]


@pytest.mark.parametrize("seed", range(14))
async def test_the_server_never_counts_more_than_the_budget(tmp_path, crowded_tarn, seed):
    chance = random.Random(seed)
    budget = [500, 60_000][seed] if seed < 2 else round(500 * 120 ** chance.uniform(0.3, 1))
    script = chance.choices(
        ["ok", *chance.sample(FAULTS, 4)], [chance.uniform(0, 6), 1, 1, 1, 1], k=997
    )
    # One token for each byte is the worst that a tokenizer can do.
    with StandIn(lambda n: script[n % 997], bytes_per_token=chance.choice([1, 4])) as server:
        name = chance.choice(["openai:any", "ollama:grammar"])
        model = model_at(server, name, timeout=0.6, retries=chance.randrange(3))
        ran = await research(tmp_path, "Tarn", source=crowded_tarn, model=model, budget=budget)
    assert server.counted <= ran.package.usage.tokens <= budget
    assert len(ran.package.npcs) == 40
    assert_evidence_holds(ran.package, tmp_path)


@pytest.mark.parametrize("name", ["openai:any", "ollama:grammar"])
async def test_a_healthy_server_puts_most_of_the_budget_to_use(tmp_path, crowded_tarn, name):
    with StandIn() as server:
        settings = {"source": crowded_tarn, "model": model_at(server, name), "budget": 20_000}
        estimate = Estimate.model_validate_json(
            (await research(tmp_path, "Tarn", dry_run=True, **settings)).raw["tarn"]
        )
        assert server.requests == []
        package = (await research(tmp_path, "Tarn", **settings)).package
    assert 16_000 <= server.counted == package.usage.tokens <= 20_000
    assert (package.usage.calls, package.usage.lost_tokens) == (len(server.requests), 0)
    assert estimate.calls == pytest.approx(package.usage.calls, rel=0.3)
    assert estimate.pages == [source.title for source in package.sources]


async def test_a_rerun_is_free_and_the_order_of_answers_does_not_matter(tmp_path, crowded_tarn):
    with StandIn(lambda n: "slow" if n % 3 == 0 else "ok", slow=0.15) as server:
        settings = {"source": crowded_tarn, "budget": 25_000}
        first = (await research(tmp_path, "Tarn", model=model_at(server), **settings)).package
        asked = len(server.requests)
        again = (await research(tmp_path, "Tarn", model=model_at(server), **settings)).package
        assert (len(server.requests), again.usage.tokens, again.usage.cached_calls) == (
            asked,
            0,
            asked,
        )
        server.peak, one_by_one = 0, model_at(server, concurrency=1)
        serial = (await research(tmp_path / "other", "Tarn", model=one_by_one, **settings)).package
    assert server.peak == 1
    assert timeless(first) == timeless(again) == timeless(serial)


async def test_a_server_that_ignores_the_cap_is_reported_and_asked_no_more(tmp_path):
    with StandIn(lambda n: "ignores_cap") as server:
        ran = await research(
            tmp_path, "Westfall", "Duskwood", model=model_at(server, concurrency=1)
        )
    assert len(server.requests) == 1
    for package in ran.packages.values():
        assert "output_cap_ignored" in package.quality_warnings
        assert package.engine == "extractive"
    assert sum(package.usage.tokens for package in ran.packages.values()) == server.counted


async def test_a_budget_too_small_for_any_call_says_so(tmp_path):
    with StandIn() as server:
        package = (await research(tmp_path, "Westfall", model=model_at(server), budget=500)).package
    assert (server.requests, package.quality_warnings) == (
        [],
        ["budget_exhausted", "contradictions_unchecked", "model_wrote_nothing"],
    )


async def test_an_unusable_answer_is_not_kept_for_the_next_run(tmp_path):
    with StandIn(lambda n: "Not JSON at all.") as server:
        first = (await research(tmp_path, "Duskwood", model=model_at(server))).package
        server.behave = lambda n: "ok"
        again = (await research(tmp_path, "Duskwood", model=model_at(server))).package
    assert first.quality_warnings == ["unparseable_answer", "model_wrote_nothing"]
    assert (again.engine, again.quality_warnings) == ("model", [])


@pytest.mark.parametrize("status", ["400", "404"])
async def test_a_model_that_cannot_be_used_fails_the_zone(tmp_path, status):
    with StandIn(lambda n: status) as server:
        ran = await research(tmp_path, "Westfall", model=model_at(server))
    assert (ran.raw, [failure.code for failure in ran.failures]) == ({}, ["backend_unavailable"])


async def test_each_extractor_has_its_own_prompt_and_sees_one_entity(tmp_path):
    with StandIn(delay=0.3) as server:
        package = (await research(tmp_path, "Westfall", model=model_at(server))).package
    writing = [request for request in server.requests if "Passages for" in json.dumps(request)]
    assert len({request["messages"][0]["content"].split("\n")[1] for request in writing}) == 5
    assert server.peak > 1
    (letter,) = (r for r in server.requests if "for An Unsent Letter" in json.dumps(r))
    assert "Stoutmantle governs" not in json.dumps(letter)
    assert package.engine == "model"


@pytest.mark.parametrize("budget", [6000, 20_000, 60_000])
async def test_the_stonemasons_betrayal_survives_condensing(tmp_path, budget):
    with StandIn() as server:
        package = (
            await research(tmp_path, "Westfall", model=model_at(server), budget=budget)
        ).package
    prompts = {
        r["messages"][-1]["content"].split("\n")[0]: r["messages"][-1]["content"]
        for r in server.requests
    }
    assert "refused to pay the Stonemasons' Guild" in prompts["Passages for Westfall:"]
    assert "Stonemasons" in package.zone_data.narrative_arc
