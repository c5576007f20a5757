"""What becomes of a model's claims."""

import json

from running import assert_evidence_holds, model_at, named, research
from standin import StandIn

SUMMARY = (
    "Oda Reeve is a blacksmith of Tarn who armed "
    "the guards of Aldous Vey until he seized her forge."
)


async def oda(folder, tarn, **answer):
    with StandIn(lambda n: json.dumps(answer)) as server:
        package = (
            await research(folder, "Tarn", source=tarn, model=model_at(server, retries=0))
        ).package
    assert_evidence_holds(package, folder)
    return named(package.npcs)["Oda Reeve"]


async def test_code_fills_in_the_quotes_and_mends_a_wrong_number(tmp_path, tarn):
    record = await oda(tmp_path, tarn, summary={"from": [99], "text": SUMMARY})
    quotes = [entry.quote for entry in record.evidence if entry.field == "summary"]
    assert (record.engine, record.summary, record.status) == ("model", SUMMARY, "flagged")
    assert any("seized her forge" in quote for quote in quotes)
    assert record.personality == "Oda Reeve is wary and slow to forgive."


async def test_claims_that_the_passages_cannot_carry_are_dropped(tmp_path, tarn):
    every = list(range(1, 9))
    record = await oda(
        tmp_path,
        tarn,
        summary={"from": every, "text": SUMMARY.replace("Aldous", "King Bertram")},
        personality={"from": every, "text": "Oda is tender with her apprentices, and cheerful."},
        relationships=[{"from": every, "name": "Duke Nobody", "type": "enemy", "former": False}],
    )
    assert record.engine == "extractive"
    assert record.notes == ["Unsupported claims by the model that were dropped: 3."]


async def test_service_to_a_faction_that_was_left_is_former(tmp_path, tarn):
    bond = {"from": list(range(1, 9)), "name": "Duke Aldous Vey", "type": "liege", "former": False}
    record = await oda(tmp_path, tarn, relationships=[bond])
    bonds = [(r.name, r.relationship_type, r.former) for r in record.relationships]
    assert ("Aldous Vey", "liege", True) in bonds


async def test_an_arc_that_stops_early_is_finished_from_excerpts(tmp_path):
    beat = {
        "from": [],
        "text": "Settlers from Elwynn Forest ploughed the plain, and Moonbrook grew rich.",
    }
    with StandIn(lambda n: json.dumps({"arc": [beat]})) as server:
        zone = (
            await research(tmp_path, "Westfall", model=model_at(server, retries=0))
        ).package.zone_data
    assert zone.narrative_arc.startswith(beat["text"])
    assert "burning of Sentinel Hill" in zone.narrative_arc


async def test_a_misspelt_name_is_mended_and_an_unfilled_blank_is_dropped(tmp_path, tarn):
    text = SUMMARY.replace("Aldous", "Aldoux").replace("Oda Reeve", "<Name>") + " Oda <later deed>."
    assert (await oda(tmp_path, tarn, summary={"from": [1], "text": text})).summary == SUMMARY


async def test_a_swapped_actor_or_a_shifted_time_leaves_the_excerpt(tmp_path):
    false = [
        "Gryan Stoutmantle founded the Defias and raised the People's Militia.",
        "The orcs burned the farms after the First War.",
    ]
    answer = json.dumps({"arc": [{"from": [], "text": text} for text in false]})
    with StandIn(lambda n: answer) as server:
        ran = await research(tmp_path, "Westfall", model=model_at(server, retries=0))
    assert ran.package.zone_data.engine == "extractive"
    assert ran.package.zone_data.notes == ["Unsupported claims by the model that were dropped: 2."]
