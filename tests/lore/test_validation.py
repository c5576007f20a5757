import pytest
from loremaster.contracts.package import Package
from loremaster.contracts.records import Evidence, Faction, Location, Npc, Relationship, ZoneData
from loremaster.jobs.lore.validation import validate

ARC = "They determine what is mine and undermine the rest. " * 4


def npc(**changes):
    full = {
        "summary": "s" * 200, "role": "civilian", "personality": "Wary.", "motivations": ["Peace."],
        "faction_ids": ["f"], "state": "living",
        "relationships": [Relationship(npc_id="n", relationship_type="ally")],
    }  # fmt: skip
    return Npc(id="n", name="Oda", **full | changes)


def validated(npcs=(), factions=(), texts=None, **zone):
    data = ZoneData(id="z", name="Tarn", **{"narrative_arc": ARC} | zone)
    package = Package(
        zone_name="Tarn", engine="extractive", zone_data=data, npcs=npcs, factions=factions
    )
    validate(package, texts or {}, {})
    return package


MINE = [Location(name="Deep", kind="dungeon")]


@pytest.mark.parametrize(
    ("given", "warnings"),
    [
        ({"narrative_arc": "x" * 199}, ["shallow_narrative_arc"]),
        ({"narrative_arc": "x" * 200}, []),
        ({"npcs": [npc(personality=""), npc(personality="")]}, ["no_npc_personality_data"]),
        ({"npcs": [npc(personality=""), npc()]}, []),
        ({"npcs": [npc()], "locations": MINE}, ["missing_antagonists"]),
        ({"npcs": [npc()], "description": "Bandits hold the old mine."}, ["missing_antagonists"]),
        ({"npcs": [npc(role="boss")], "locations": MINE}, []),
        ({"factions": [Faction(id="f", name="F", hostile=True)], "locations": MINE}, []),
    ],
)
def test_warnings(given, warnings):
    assert validated(**given).quality_warnings == warnings


@pytest.mark.parametrize("lacking", [{"personality": ""}, {"role": None}])
def test_confidence_is_capped_when_over_half_the_cast_lacks_a_key_field(lacking):
    assert validated([npc(), npc(**lacking)]).confidence["npcs"] > 0.4
    assert validated([npc(), npc(**lacking), npc(**lacking)]).confidence["npcs"] == 0.4


def test_confidence_is_low_with_no_characters_or_factions():
    confidence = validated().confidence
    assert max(confidence["npcs"], confidence["factions"]) <= 0.2


def test_a_quote_that_is_not_its_span_takes_its_claim_with_it():
    def cite(field, quote):
        return Evidence(field=field, url="u", section="", sha256="h", start=0, end=5, quote=quote)

    record = npc(evidence=[cite("personality", "Wary."), cite("motivations[0]", "Peace")])
    package = validated([record], texts={"h": "Wary. Peace."})
    (checked,) = package.npcs
    assert (checked.personality, checked.motivations, checked.status) == ("Wary.", [], "flagged")
    assert [entry.field for entry in checked.evidence] == ["personality"]
    assert package.quality_warnings == ["inexact_quotes"]
