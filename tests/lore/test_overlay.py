"""What becomes of a model's claims."""

import json

from running import assert_evidence_holds, model_at, named, research
from standin import StandIn

SUMMARY = (
    "Oda Reeve is a blacksmith of Tarn who armed "
    "the guards of Aldous Vey until he seized her forge."
)


async def oda(folder, tarn, judge=lambda case: "Claim:" in case, **answer):
    """Her record, and what the fact checker found in it."""
    with StandIn(lambda n: json.dumps(answer), judge=judge) as server:
        package = (
            await research(folder, "Tarn", source=tarn, model=model_at(server, retries=0))
        ).package
    assert_evidence_holds(package, folder)
    record = named(package.npcs)["Oda Reeve"]
    return record, [found for found in package.audit if found.record_id == record.id]


async def test_code_fills_in_the_quotes_and_mends_a_wrong_number(tmp_path, tarn):
    record, audit = await oda(tmp_path, tarn, summary={"from": [99], "text": SUMMARY})
    quotes = [entry.quote for entry in record.evidence if entry.field == "summary"]
    assert (record.engine, record.summary, record.status) == ("model", SUMMARY, "accepted")
    assert ([claim.check for claim in record.written], audit) == (["verified"], [])
    assert any("seized her forge" in quote for quote in quotes)
    assert record.personality == "Oda Reeve is wary and slow to forgive."


async def test_claims_that_the_passages_cannot_carry_are_dropped(tmp_path, tarn):
    every = list(range(1, 9))
    record, audit = await oda(
        tmp_path,
        tarn,
        summary={"from": every, "text": SUMMARY.replace("Aldous", "King Bertram")},
        personality={"from": every, "text": "Oda is tender with her apprentices, and cheerful."},
        relationships=[{"from": every, "name": "Duke Nobody", "type": "enemy", "former": False}],
    )
    assert record.engine == "extractive"
    assert [(found.field, found.code) for found in audit] == [
        ("summary", "wrong_name"), ("personality", "other_words"), ("relationships", "unsuitable"),
    ]  # fmt: skip
    assert "Aldous Vey" in audit[0].correction
    assert all(found.evidence and found.severity != "minor" for found in audit)


async def test_a_claim_that_the_second_pass_denies_leaves_the_record(tmp_path, tarn):
    vow = "Oda Reeve vows that the tolls in Tarn will end for ever."
    record, audit = await oda(
        tmp_path,
        tarn,
        judge=lambda case: "Claim:" in case and vow not in case,
        summary={"from": [1], "text": f"{SUMMARY} {vow}"},
    )
    assert record.summary == SUMMARY
    assert [(found.value, found.found_by) for found in audit] == [(vow, "model")]
    assert not any("vows" in e.quote for e in record.evidence if e.field == "summary")


async def test_a_claim_that_no_second_pass_saw_says_so(tmp_path, tarn):
    record, _ = await oda(tmp_path, tarn, judge=None, summary={"from": [1], "text": SUMMARY})
    assert (record.summary, record.status) == (SUMMARY, "flagged")
    assert [claim.check for claim in record.written] == ["unchecked"]
    assert "no second model pass" in record.status_reasons[0]


async def test_another_model_may_do_the_checking(tmp_path, tarn):
    with StandIn() as writer, StandIn() as checker:
        models = {"model": model_at(writer), "checker": model_at(checker, "openai:other")}
        package = (await research(tmp_path, "Tarn", source=tarn, **models)).package
    assert {"For each number" in json.dumps(each) for each in writer.requests} == {False}
    assert {"For each number" in json.dumps(each) for each in checker.requests} == {True}
    assert (package.checker_model, package.usage.tokens) == (
        "openai:other",
        writer.counted + checker.counted,
    )
    checks = {claim.check for record in package.records() for claim in record.written}
    assert "verified" in checks and "unchecked" not in checks


async def test_service_to_a_faction_that_was_left_is_former(tmp_path, tarn):
    bond = {"from": list(range(1, 9)), "name": "Duke Aldous Vey", "type": "liege", "former": False}
    record, _ = await oda(tmp_path, tarn, relationships=[bond])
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
    record, _ = await oda(tmp_path, tarn, summary={"from": [1], "text": text})
    assert record.summary == SUMMARY


async def test_a_swapped_actor_or_a_shifted_time_leaves_the_excerpt(tmp_path):
    false = [
        "Gryan Stoutmantle founded the Defias and raised the People's Militia.",
        "The orcs burned the farms after the First War.",
    ]
    answer = json.dumps({"arc": [{"from": [], "text": text} for text in false]})
    with StandIn(lambda n: answer) as server:
        ran = await research(tmp_path, "Westfall", model=model_at(server, retries=0))
    assert ran.package.zone_data.engine == "extractive"
    assert [found.code for found in ran.package.audit] == ["swapped", "wrong_time"]


async def test_a_denial_in_a_list_is_confirmed_alone(tmp_path, tarn):
    vow, asked = "Oda Reeve vows that the tolls in Tarn will end for ever.", []

    def fickle(case):
        asked.append(vow in case)
        return "Claim:" in case and not (vow in case and sum(asked) == 1)

    record, audit = await oda(
        tmp_path, tarn, fickle, summary={"from": [1], "text": f"{SUMMARY} {vow}"}
    )
    assert (vow in record.summary, audit, sum(asked)) == (True, [], 2)
