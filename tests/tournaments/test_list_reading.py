import json

import pytest
from loremaster.contracts.errors import SourceError
from loremaster.jobs.tournaments.catalogue import packaged
from loremaster.jobs.tournaments.lists import likeness, reader

APP = """Grim tidings (445 Points)

Death Guard
Virulent Vectorium
Incursion (1,000 Points)

CHARACTERS

Lord of Contagion (130 Points)
  • Warlord
  • 1x Manreaper
  • Enhancements: Daemon Weapon of Nurgle

BATTLELINE

Plague Marines (130 Points)
  • 1x Plague Champion
     ◦ 1x Power fist
     ◦ 1x Plasma gun
  • 6x Plague Marine
     ◦ 1x Plasma gun
     ◦ 6x Plague knives

OTHER DATASHEETS

Plagueburst Crawler (185 Points)
  • 2x Entropy cannon

Exported with App Version: v1.0.0 (1), Data Version: v1
"""
WTC = """++++++++++
+ FACTION KEYWORD: Chaos - Death Guard
+ DETACHMENT: Virulent Vectorium (Worldblight)
+ TOTAL ARMY POINTS: 445pts
+ WARLORD: Char1: Lord of Contagion
++++++++++
Char1: 1x Lord of Contagion (130 pts): Warlord, Manreaper
Enhancement: Daemon Weapon of Nurgle (+10 pts)
7x Plague Marines (130 pts)
• 1x Plague Champion: Power fist, Plasma gun
• 6x Plague Marine
    5 with Plague knives
    1 with Plague knives, Plasma gun
1x Plagueburst Crawler (185 pts): 2x Entropy cannon
"""
MARKDOWN = """Chaos - Death Guard - Grim tidings - [445 pts]
# ++ Army Roster ++ [445 pts, 3 Detachment Points]
## Configuration
Battle Size: Incursion (1000 Point limit)
Detachment [3 Detachment Points]: Virulent Vectorium [3 Detachment Points]
## Character [130 pts]
Lord of Contagion [130 pts]: Warlord, Daemon Weapon of Nurgle [10 pts], Manreaper
## Battleline [130 pts]
Plague Marines [130 pts]:
• 1x Plague Champion: Power fist, Plasma gun
• 5x Plague Marine: Plague knives
• 1x Plague Marine w/ special weapon: Plague knives, Plasma gun
## Vehicle [185 pts]
Plagueburst Crawler [185 pts]: 2 entropy cannons (2x Entropy cannon)
Contagions Reference [0 pts]
"""
BATTLESCRIBE = """++ Army Roster (Chaos - Death Guard) [445pts] ++
+ Configuration +
Detachment Choice: Virulent Vectorium
+ Character +
Lord of Contagion [130pts]: Daemon Weapon of Nurgle, Manreaper, Warlord
+ Battleline +
Plague Marines [130pts]
. Plague Champion: Power fist, Plasma gun
. 5x Plague Marine: 5x Plague knives
. Plague Marine w/ special weapon: Plague knives, Plasma gun
+ Vehicle +
Plagueburst Crawler [185pts]: 2x Entropy cannon
++ Total: [445pts] ++
Created with BattleScribe
"""
WARORGAN = """Grim tidings [445 points]
Death Guard
Battle Size: Incursion (1000 point limit)
Detachments: Virulent Vectorium
Lord Of Contagion [130 points]
\t• Warlord
\t• Manreaper and Daemon weapon of nurgle [+10 points]
Plague Marines [130 points]
\t• 1 Plague Champion with Power fist and Plasma gun
\t• 5 Plague Marines with Plague knives
\t• 1 Plague Marines with Plague knives and Plasma gun
Plagueburst Crawler [185 points]
\t• 2 Entropy cannon
Created with WarOrgan
"""
LISTFORGE = """Grim tidings - Death Guard - Virulent Vectorium (445 Points)
Character:
Lord of Contagion (130 pts)
  • Manreaper
  • E: Daemon Weapon of Nurgle
  • Warlord
Battleline:
Plague Marines (130 pts)
  • Plague Champion
    • Power fist
    • Plasma gun
  • 6x Plague Marine
    • 6x Plague knives
    • Plasma gun
Vehicle:
Plagueburst Crawler (185 pts)
  • 2 entropy cannons
    • 2x Entropy cannon
"""
FLUSH = "\n".join(line.strip().replace("◦", "•") for line in APP.split("\n"))
QUOTED = "\n".join(f"> {line}" for line in APP.split("\n"))


def read(text):
    return reader.read(text, packaged())


def shape(army):
    return [(unit.name, unit.model_count, unit.points) for unit in army.units]


@pytest.mark.parametrize(
    "text", [APP, WTC, MARKDOWN, BATTLESCRIBE, WARORGAN, LISTFORGE, FLUSH, QUOTED], ids=range(8)
)
def test_one_army_reads_the_same_in_every_format(text):
    army = read(text)
    assert (army.faction, army.detachments) == ("Death Guard", ["Virulent Vectorium"])
    assert (army.total_points, army.stated_points, army.status) == (445, 445, "accepted")
    assert shape(army) == [
        ("Lord of Contagion", 1, 130), ("Plague Marines", 7, 130), ("Plagueburst Crawler", 1, 185),
    ]  # fmt: skip
    lord, marines, crawler = army.units
    assert (lord.warlord, lord.enhancements) == (True, ["Daemon Weapon of Nurgle"])
    assert sorted(marines.wargear) == ["2x Plasma gun", "6x Plague knives", "Power fist"]
    assert crawler.wargear == ["2x Entropy cannon"]
    assert "Vehicle" in crawler.keywords
    assert (army.raw_text, army.unread) == (text, [])


def test_a_sum_that_differs_from_the_stated_total_is_kept_and_flagged():
    army = read(APP.replace("(445 ", "(455 "))
    assert (army.total_points, army.stated_points, army.status) == (445, 455, "flagged")
    assert "add up to 445 points, but the list states 455" in army.status_reasons[0]


def test_the_battle_size_is_no_total():
    army = read(APP.replace(" (445 Points)", ""))
    assert (army.stated_points, army.points_limit, army.total_points) == (None, 1000, 445)


def test_a_battle_size_in_an_unknown_language_is_no_unit():
    army = read(APP.replace("Incursion", "Najazd"))
    assert (army.points_limit, army.total_points) == (1000, 445)


def test_an_unknown_unit_stays_as_written_and_counts():
    army = read(APP.replace("Plagueburst Crawler", "Rot Wagon"))
    wagon = army.units[-1]
    assert (wagon.name, wagon.canonical, army.total_points) == ("Rot Wagon", False, 445)
    assert wagon.confidence < 0.7 and army.status == "flagged"


def test_a_typo_is_mended_and_the_spelling_kept():
    crawler = read(APP.replace("Plagueburst Crawler", "Plageburst crawler")).units[-1]
    assert (crawler.name, crawler.as_written) == ("Plagueburst Crawler", "Plageburst crawler")


def test_a_model_that_shares_a_weapons_name_is_counted():
    army = read("Chaos Daemons\nFlamers (65 pts)\n• 1x Pyrocaster\n• 2x Flamer\n• 3x Flamer mouths")
    assert shape(army) == [("Flamers", 3, 65)]


def test_a_stray_line_and_a_second_list_are_reported():
    army = read(APP.replace("BATTLELINE", "ask Sam about the bases\nBATTLELINE") + APP)
    unread = [line.text for line in army.unread]
    assert unread[:2] == ["ask Sam about the bases", "Grim tidings (445 Points)"]
    assert (army.total_points, army.status) == (445, "flagged")


@pytest.mark.parametrize(
    ("typed", "units"),
    [
        ("2x5 scouts w/ shotguns - 70 each", [("Scout Squad", 5, 70)] * 2),
        ("ballistus x2 280", [("Ballistus Dreadnought", 1, 140)] * 2),
        ("Hellblasters,5,115", [("Hellblaster Squad", 5, 115)]),
        ("| Eradicators | 3 | 100 |", [("Eradicator Squad", 3, 100)]),
        ("90 - Drop Pod", [("Drop Pod", 1, 90)]),
        ("two squads of five infiltrators", [("Infiltrator Squad", 5, None)] * 2),
        ("HQ: Guilliman 340, Chaplain 60", [("Roboute Guilliman", 1, 340), ("Chaplain", 1, 60)]),
        ("Scouts, no upgrades, 70", [("Scout Squad", None, 70)]),
        ("Scouts (70)\n - 1x Scout Sergeant\n - 4x Scout", [("Scout Squad", 5, 70)]),
        ("10 termies 340", [("termies", 10, 340)]),
        ("maybe a Land Raider 220", []),
        ("no Land Raider this time", []),
    ],
)
def test_code_reads_regular_shorthand(typed, units):
    army = read(f"2k ultras, gladius\nImpulsor 80\n{typed}\n")
    assert (army.faction, army.subfaction) == ("Space Marines", "Ultramarines")
    assert shape(army)[1:] == units
    assert [line.text for line in army.unread] == ([] if units else [typed])


def test_the_part_of_a_typed_line_that_is_no_unit_is_reported():
    army = read("Orks\nWarboss 75, 12 squiggly fellows\n")
    assert shape(army) == [("Warboss", 1, 75)]
    assert [(line.line, line.text) for line in army.unread] == [(2, "12 squiggly fellows")]


def test_a_typed_title_is_no_unit():
    army = read("Big push (315)\nWarboss 75\n20 boyz 170\nTrukk 70\n")
    assert (army.title, army.stated_points, army.total_points) == ("Big push", 315, 315)


@pytest.mark.parametrize(
    "text",
    [
        "Pancakes\nServes 4 (12 points)\n200 g flour\nCaptain Morgan rum, 50 ml\n",
        "Guard duty rota\nMonday 100\nTuesday 250\n",
        "Quiz (30 points)\nQuestion one (10 points)\nQuestion two (20 points)\n",
        "My Necrons lost against Orks, and the Monolith did nothing.\n",
        "+ Core +\nClan Warriors [250pts]: Shield\n++ Total: [250pts] ++\nCreated with BattleScribe",
    ],
)
def test_other_texts_are_no_lists(text):
    assert not reader.is_list(text)
    with pytest.raises(SourceError, match="not an army list"):
        read(text)


def test_the_fact_checker_holds_a_unit_that_its_lines_dont_bear_out():
    army = read(APP)
    cited = reader.cite(army, url="file:x", sha256="0", archived=APP)
    assert cited.status == "accepted"
    assert all(APP[each.start : each.end] == each.quote for each in cited.evidence)
    assert reader.cite(army, url="file:x", sha256="0", archived=f" {APP}").status == "review"
    army.units[1].points = 135
    cited = reader.cite(army, url="file:x", sha256="0")
    assert cited.status == "review" and '"135" is not in the evidence' in cited.status_reasons[0]


def test_the_same_army_is_linked_and_another_version_goes_to_review():
    more = APP.replace("(445 ", "(510 ").replace("Exported", "Poxwalkers (65 Points)\nExported")
    app, wtc, version = armies = [read(text) for text in (APP, WTC, more)]
    likeness.link(armies)
    assert [each.score for each in app.duplicates] == [1, 0.5]
    assert (wtc.status, app.status, version.status) == ("accepted", "review", "review")


def test_real_lists_add_up_and_pass_the_fact_checker(shared_data):
    folder = shared_data / "tournaments" / "lists"
    labels = map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())
    stated = {each["file"]: each["stated_total"] for each in labels if each["stated_total"]}
    armies = {n: read((folder / n).read_text("utf-8-sig")) for n in stated if n.endswith(".txt")}
    assert [name for name, army in armies.items() if army.total_points != stated[name]] == []
    cited = {name: reader.cite(army, url="file:x", sha256="0") for name, army in armies.items()}
    assert {name: a.status_reasons for name, a in cited.items() if a.status == "review"} == {}


@pytest.mark.parametrize(
    ("heading", "detachments", "noted"),
    [
        ("Da Big Stomp - Orks, War Horde, 1000pts", ["War Horde"], False),
        ("Da Big Stomp - Orks, 1000pts", [], False),
        ("Da Big - Orks - War Horde (245 points)", ["War Horde"], False),
        ("Da Big - Orks (245 points)", [], False),
        ("Da Big\nOrks", [], False),
        ("Orks\nDa Big\nWar Horde", ["War Horde"], False),
        ("Green Tide Rising | Orks | War Horde", ["War Horde"], False),
        ("Loud Lads - Orks - War Hord", ["War Horde"], True),
        ("Deffkop - Orks - War Horde", ["War Horde"], False),
        ("1k orks war hord", ["War Horde"], True),
        ("Orks\nDetachment: Da Big", ["Da Big Hunt"], True),
    ],
)
def test_a_title_is_no_detachment_and_a_like_name_gets_a_note(heading, detachments, noted):
    army = read(f"{heading}\nWarboss (75 points)\n20 Boyz (170 points)\n")
    assert (army.detachments, len(army.units)) == (detachments, 2)
    assert any("is read as" in note for note in army.notes) == noted


@pytest.mark.parametrize(
    "typed",
    [
        "Overlord [80] + Veil of Darkness [15]",
        "Overlord - 80 + Veil of Darkness - 15",
        "Overlord 80 plus Veil of Darkness 15",
        "Overlord 80 + Veil of Darkness 15 = 95",
        "Overlord 70 + Veil of Darkness 25",
        "Overlord (80 points) + Veil of Darkness (15)",
    ],
)
def test_a_price_after_a_plus_is_added(typed):
    army = read(f"Necrons\n{typed}\n")
    (lord,) = army.units
    assert (lord.points, lord.enhancements, lord.wargear) == (95, ["Veil of Darkness"], [])
    assert army.status == "accepted" and "sum of prices" in lord.notes[0]


@pytest.mark.parametrize(
    "typed",
    [
        "Overlord 80 w/ Veil of Darkness (15)",
        "Overlord w/ Veil of Darkness (15) - 80",
        "Overlord 80\nEnhancement: Veil of Darkness (+15)",
    ],
)
def test_a_price_that_may_be_included_is_not_added_but_flagged(typed):
    army = read(f"Necrons\n{typed}\n")
    (lord,) = army.units
    assert (lord.points, lord.enhancements, lord.wargear) == (80, ["Veil of Darkness"], [])
    assert army.status == "flagged" and "15" in lord.notes[0]


@pytest.mark.parametrize(
    ("typed", "count", "wargear", "status"),
    [
        ("Gretchin (20 + 2 runtherds) 80", 22, [], "accepted"),
        ("Boyz (9 + nob w/ power klaw) 85", 10, ["power klaw"], "accepted"),
        ("Boyz (19+1) 170", 20, [], "accepted"),
        ("Boyz [10] 85", 10, [], "accepted"),
        ("Boyz 10-man 85", 10, [], "accepted"),
        ("Boyz (10, big shoota) 85", 10, ["big shoota"], "accepted"),
        ("Boyz (10 + big shoota) 85", 10, ["big shoota"], "accepted"),
        ("Boyz (10 + mascot) 85", 10, ["mascot"], "flagged"),
        ("Boyz (85 points): 10", None, [], "flagged"),
    ],
)
def test_a_bare_number_counts_models_or_is_flagged_and_is_never_wargear(
    typed, count, wargear, status
):
    army = read(f"Orks\n{typed}\n")
    (unit,) = army.units
    assert (unit.model_count, unit.wargear, army.status) == (count, wargear, status)
