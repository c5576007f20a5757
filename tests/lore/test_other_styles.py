"""Conventions of other wikis: link templates, namespaces, subpages, mob categories."""

from running import assert_evidence_holds, claims, named, research
from wikis import TARN, write_export

DUNGEON = {
    "Sunken Works": """{{Infobox instance|location=Tarn|players=5}}
The '''Sunken Works''' is a flooded mill.
==Encounters==
{|
! Area !! Bosses !! Monsters !! Notes
|-
| Sluice || {{NPC|Boss|Ox}}, {{NPC|Boss|Gruel}} || {{NPC||Mill rat}} || Feared by [[Oda Reeve]].
|}
==Bosses==
* The Miller - he who hates [[Aldous Vey]]""",
    "Ox": """{{Npcbox|faction=Combat|race=Undead|status=Active|instance=Sunken Works}}
'''Ox''' was the foreman of the [[Sunken Works]] until patch 4.2.[[Category:Tarn mobs]]""",
    "Mill rat": """{{Npcbox|faction=Combat|location=[[Sunken Works]]}}
'''Mill rat''' is a rodent found in [[Tarn]].[[Category:Tarn mobs]]""",
}


async def package_of(folder, pages, zone="Tarn", **settings):
    package = (await research(folder, zone, source=write_export(folder, pages), **settings)).package
    assert_evidence_holds(package, folder)
    return package


async def test_bosses_come_from_the_boss_column_whatever_their_category(tmp_path):
    package = await package_of(tmp_path, TARN | DUNGEON)
    cast = named(package.npcs)
    assert {name for name in cast if cast[name].role == "boss"} == {"Ox", "Gruel", "The Miller"}
    assert "Mill rat" not in cast
    assert (cast["Ox"].summary, cast["Ox"].state) == (
        "Ox was the foreman of the Sunken Works.",
        "dead",
    )


async def test_an_included_mob_is_a_character_and_the_zone_is_not_its_own_record(tmp_path):
    package = await package_of(tmp_path, TARN | DUNGEON, include=["Mill rat", "Tarn"])
    assert "Mill rat" in named(package.npcs)
    assert list(named(package.lore)) == ["Toll War"]


async def test_a_content_namespace_is_part_of_the_wiki_but_not_of_a_name(tmp_path):
    pages = {
        "Lore:The Fen": "'''{{PAGENAME}}''' is a region once ruled by {{Lore Link|Hosgun}}.",
        "Lore:Hosgun": "{{Npcbox|gender=Male}}'''Hosgun''' was the jarl of [[Lore:The Fen|]].",
    }
    package = await package_of(tmp_path, pages, "the fen")
    assert (package.zone_name, package.npcs[0].summary) == (
        "The Fen",
        "Hosgun was the jarl of The Fen.",
    )


async def test_a_subpage_can_be_the_zone(tmp_path):
    pages = TARN | {"Tarn/Legends": "'''Tarn''' is a desert province."}
    package = await package_of(tmp_path, pages, "Tarn/Legends")
    assert (package.zone_name, package.zone_data.description) == (
        "Tarn",
        "Tarn is a desert province.",
    )


async def test_story_words_are_not_taken_for_the_real_world_but_a_named_work_is(tmp_path):
    story = (
        "The pilot won an audience with the queen in the first season of the war. "
        "In ''The Marsh Burns'', Oda sails away. [[Corvin Vey]] commands the fleet of Orrow."
    )
    package = await package_of(tmp_path, TARN | {"Tarn": f"Tarn is a marsh.\n==History==\n{story}"})
    assert "The pilot won an audience" in package.zone_data.narrative_arc
    assert not any(text in claims(package) for text in ("sails away", "Corvin"))


async def test_presumed_dead_is_not_dead(tmp_path):
    page = "{{Npcbox|status=Alive, presumed deceased}}'''Oda Reeve''' was a smith of [[Tarn]]."
    package = await package_of(tmp_path, TARN | {"Oda Reeve": page})
    assert named(package.npcs)["Oda Reeve"].state == "living"
