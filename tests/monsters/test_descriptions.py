"""What a description's grammar says of the monster, and what it says of others."""

import pytest
from bestiaries import CREATURES, SRD, assert_arithmetic, invent, needs_srd, powers, write_fixtures
from loremaster.jobs.monsters.srd.creature import phrases


def text_of(monster):
    return " ".join(f"{power.name}. {power.description}" for power in powers(monster))


@pytest.mark.parametrize(
    ("description", "name", "body"),
    [
        ("a spider using a golem as its house", "Spider", "loft-spider"),
        ("a mossy golem stuffed with wolves", "Mossy Golem", "cinder-golem"),
        ("a pale, thin ghost, the final boss of my game", "Pale Thin Ghost", "barrow-ghost"),
        ("the drake's pet wolf", "Pet Wolf", "moor-wolf"),
        ("a ghost spider-rider", "Ghost Spider-Rider", "barrow-ghost"),
        ("a wolf slaying golem", "Wolf Slaying Golem", "cinder-golem"),
        ("a spider as big as a drake", "Spider", "loft-spider"),
        ("a drowned golem's ghost", "Drowned Golem's Ghost", "barrow-ghost"),
        ("a spider the size of a barn", "Spider", "loft-spider"),
        ("Wolf of the Marsh.", "Wolf of the Marsh", "moor-wolf"),
    ],
)
async def test_its_name_and_body_come_from_the_opening(tmp_path, description, name, body):
    monster = (await invent(tmp_path, description, cr="3")).monster
    assert (monster.name, monster.based_on) == (name, body)


async def test_its_makers_and_its_prey_lend_it_nothing(tmp_path):
    for description in ("a golem built by spiders", "a spider-eating golem", "a golem that hunts spiders"):  # fmt: skip
        assert "Climb" not in text_of((await invent(tmp_path, description, cr="6")).monster)
    assert "Climb" in text_of((await invent(tmp_path, "a golem like a spider", cr="6")).monster)


async def test_what_it_fears_or_shrugs_off_is_not_its_element(tmp_path):
    monster = (await invent(tmp_path, "a wolf, immune to fire, terrified of water", cr="2")).monster
    assert monster.damage_immunities == ["fire"] and "swim" not in monster.speed
    assert "fire damage" not in text_of(monster)


async def test_a_weapon_a_sense_and_a_rating_are_taken_from_the_words(tmp_path):
    monster = (await invent(tmp_path, "a blind CR 9 werewolf with a rusty scythe")).monster
    assert_arithmetic(monster)
    assert (monster.name, monster.cr, monster.senses) == ("Blind Werewolf", 9, {"blindsight": 60})
    assert [action.name for action in monster.actions] == ["Multiattack", "Scythe", "Bite"]
    assert (await invent(tmp_path, "a CR 9 werewolf", cr="2")).monster.cr == 2


async def test_it_moves_as_it_is_said_to(tmp_path):
    monster = (await invent(tmp_path, "a burrowing wolf that flies", cr="2")).monster
    assert monster.speed == {"walk": 30, "burrow": 30, "fly": 30}


async def test_a_theme_that_no_creature_shows_still_gives_powers(tmp_path):
    assert "Gripping Rime" in text_of((await invent(tmp_path, "a frost wolf", cr="5")).monster)


async def test_one_with_no_melee_only_shoots(tmp_path):
    monster = (await invent(tmp_path, "a frost ghost, no melee", cr="5")).monster
    assert "Ranged" in text_of(monster) and "Melee" not in text_of(monster)


async def test_words_that_came_to_nothing_are_named(tmp_path):
    report = await invent(tmp_path, "a wolf spitting acid at accordions", cr="2")
    assert report.warnings == ["No power came of these words: accordions. A model can make more of them."]  # fmt: skip


async def test_a_legendary_monster_uses_its_own_powers_out_of_turn(tmp_path):
    monster = (await invent(tmp_path, "a storm golem", cr="18")).monster
    assert "Ride the Bolt (Costs 2 Actions)" in [each.name for each in monster.legendary_actions]


async def test_an_srd_without_its_traits_says_so(tmp_path):
    folder = write_fixtures(tmp_path / "srd")
    (tmp_path / "srd/CreatureTrait.json").unlink()
    report = await invent(tmp_path, CREATURES[0]["name"], folder)
    assert "CreatureTrait.json" in report.warnings[0]


def test_defences_that_come_from_its_spells_are_left_out():
    stated = "cold; damage from spells; bludgeoning, piercing, and slashing (from a ward)"
    assert phrases([], stated) == ["cold"]


@needs_srd
@pytest.mark.parametrize(
    ("description", "cr", "leftovers"),
    [
        ("a scarecrow", "1", ["suit of armor"]),
        ("a singing siren", "7", ["harpies", "aberration", "the must"]),
        ("a drowned sailor", "2", ["Water Form", "Club"]),
        ("a swarm of grave beetles", "5", ["It regains"]),
        ("a chest like a crab", "2", ["claws"]),
        ("a corrupted treant", "10", ["same statistics", " her "]),
    ],
)
async def test_nothing_is_left_that_fits_only_the_first_owner(tmp_path, description, cr, leftovers):
    monster = (await invent(tmp_path, description, SRD / "open5e-srd-5.1", cr=cr)).monster
    assert [each for each in leftovers if each in text_of(monster)] == []
    assert "good" not in monster.alignment
