"""What code reads in articles of several styles. All the people and events are made up."""

import pytest
from loremaster.jobs.tournaments.articles import dates, entries, formats
from loremaster.jobs.tournaments.articles.harvester import Harvest
from loremaster.jobs.tournaments.catalogue import packaged
from tournaments.importer import ARTICLES, Desk, article, facts, results


@pytest.fixture
def desk(tmp_path, capsys):
    return Desk(tmp_path, capsys)


def imported(desk, name):
    events = desk.json("import", ARTICLES / name)["events"]
    desk.assert_cited(events)
    return {facts(event): results(event) for event in events}


def test_any_name_is_read_whole_and_adverts_showdowns_and_comments_give_nothing(desk):
    assert imported(desk, "names.html") == {
        ("Tarn Open 2026", "2026-03-07", "St. Bees, England", 40, 5): [
            (1, "Dave “Squig – Herder” O’Neill", "Orks", "War Horde", None),
            (2, "Jean-Luc d’Arcy", "Necrons", "Awakened Dynasty", None),
            (3, "sam hale", "T’au Empire", "Mont’ka", "4-1-0"),
            (4, "🔥 Ola Berg 🐺", "Space Wolves", "Stormlance Task Force", "4-1-0"),
            (5, "Ann Lee – Team Tarn", "Salamanders", "Firestorm Assault Force", "4-1-0"),
            (6, "李伟", "Drukhari", "Skysplinter Assault", "4-1-0"),
            (7, "Bo (Bobby) Knights Jr.", "Imperial Knights", "Noble Lance", "4-1-0"),
            (8, "game night greg", "Death Guard", None, "4-1-0"),
            (9, "J. R. 'Tau' Smith", "Genestealer Cults", "Outlander Claw", "4-1-0"),
        ],
        ("2 Fast 2 Fell GT", "2026-03-08", "Keswick", 28, 5): [
            (1, "xX_mort_Xx", "Death Guard", "Virulent Vectorium", None)
        ],
    }
    winner, second, *_ = desk.events[0]["placements"]
    assert winner["list_text"].startswith("Green is best") and not second["list_text"]
    assert (winner["army_list"]["total_points"], second["undefeated"]) == (320, True)


def test_a_markdown_table_keeps_its_ties_and_its_order_of_draws(desk):
    assert imported(desk, "table.md") == {
        ("Harbour Clash IV", "2026-02-14", "The Corn Exchange, Bristol", 36, 5): [
            (1, 'Zoë "Zed" Müller', "Aeldari", "Warhost", "5-0-0"),
            (2, "tom_b", "Chaos Space Marines", "Pactbound Zealots", "4-1-0"),
            (2, "Mary-Jane Li 🎲", "Blood Angels", None, "4-1-0"),
            (4, "Ed Fox", "T’au Empire", "Kauyon", "3-1-1"),
        ]
    }


def test_a_forum_post_with_medals_short_names_and_side_prizes(desk):
    assert imported(desk, "forum.txt") == {
        ("Mill Town RTT", "2026-03-21", None, 18, 3): [
            (1, "Kim Novak", "Adeptus Custodes", "Shield Host", "3-0-0"),
            (2, "al jones", "Tyranids", "Invasion Fleet", "2-1-0"),
            (3, "Pat O'Brien-Ng", "Astra Militarum", None, "2-1-0"),
        ],
        ("Quarry GT", "2026-03-21", "Matlock", 52, 5): [
            (1, "Rae Dunn", "Thousand Sons", "Grand Coven", "5-0-0"),
            (2, "Lou Chen", "World Eaters", None, "4-1-0"),
            (3, "Max Roth", "Leagues of Votann", None, "4-1-0"),
            (3, "Ida Voss", "Adepta Sororitas", None, "4-1-0"),
        ],
    }


def test_a_blog_that_gives_each_event_in_another_way(desk):
    assert imported(desk, "blog.html") == {
        ("Spring Offensive 2026", "2026-04-11", "Austin, TX", 110, 6): [
            (1, "Carla Diaz", "Chaos Knights", "Traitoris Lance", None),
            (2, "Will Turner", "Grey Knights", None, None),
            (3, "Omar Aziz", "Necrons", "Hypercrypt Legion", None),
        ],
        ("Bayou Brawl", "2026-04-11", "Lafayette, LA", 30, None): [
            (1, "Remy LeBeau", "Emperor’s Children", "Coterie of the Conceited", "5-0-0"),
            (2, "Ana Sol", "Iron Hands", None, "3-1-1"),
        ],
        ("Delta Masters", "2026-04-12", "Jackson", 24, None): [
            (1, "Hal Berg", "Tyranids", None, "4-0"),
            (2, "Eve Marsh", "Adeptus Mechanicus", None, "3-1"),
        ],
    }


@pytest.mark.parametrize(
    "line",
    [
        "First blood went to Amy's Necrons",
        "2nd after a close game with Orks, which nobody",
        "Second place went to Dave and his Orks",
        "3rd round - Take and Hold",
    ],
)
def test_prose_that_begins_with_a_rank_is_no_placement(line):
    text = f"# Tarn Open\n\n40 players, 5 rounds\n\n1st - Ann Lee - Orks\n\n{line}\n"
    (section,) = Harvest(formats.article_of(text, "file:a"), packaged()).found
    assert [each.player_name for each in section.event.placements] == ["Ann Lee"]


@pytest.mark.parametrize(
    ("line", "rank"),
    [
        ("Joint 3rd: Al Roy, Orks", 3),
        ("5th-8th - Al Roy - Orks", 5),
        ("Runner-up: Al Roy with Orks", 2),
    ],
)
def test_ranks_in_other_words(line, rank):
    entry = entries.read(line, packaged())
    assert (entry.rank, entry.player, entry.faction) == (rank, "Al Roy", "Orks")


@pytest.mark.parametrize("between", [" - ", ", ", ": ", ") ("])
def test_a_chapter_and_a_detachment_may_share_a_bracket(between):
    line = f"Al Roy - Space Marines (Ultramarines{between}Gladius Task Force) - 1st Place"
    entry = entries.read(line, packaged())
    assert (entry.faction, entry.detachment) == (
        "Space Marines (Ultramarines)",
        "Gladius Task Force",
    )


@pytest.mark.parametrize(
    ("written", "published", "day"),
    [
        ("31 December - 1 January 2026", None, "2025-12-31"),
        ("December 27th", "2026-01-03", "2025-12-27"),
        ("21/03/2026", None, "2026-03-21"),
        ("03/04/2026", None, None),
        ("March 7", None, None),
        ("30 February 2026", None, None),
    ],
)
def test_a_date_that_is_not_certain_is_null_with_a_note(written, published, day):
    found = dates.find(written, published)
    assert found.day == day and (day or found.note)


def test_what_does_not_add_up_is_flagged_with_the_reason(desk):
    players = ("Ann Lee - Necrons 6-1", "Bob Ray - Blorgs (Big Host)", "Cy Young - Orks")
    (event,) = desk.take("a.html", article(size=2, players=players))["events"]
    assert [(p["status"], p["status_reasons"][0]) for p in event["placements"]] == [
        ("flagged", "Its record, 6-1, has more games than the 5 rounds."),
        ("flagged", 'The catalogue has no faction "Blorgs".'),
        ("flagged", "Its rank is beyond the event's 2 players."),
    ]


def harvested(title="Tarn Open", intro="40 players, 5 rounds", more=""):
    text = f"# {title}\n\n{intro}\n\n1st - Ann Lee - Orks\n{more}\n"
    (section,) = Harvest(formats.article_of(text, "file:a"), packaged()).found
    return section.event


@pytest.mark.parametrize(
    "line",
    ["Last place: Al Roy - Necrons - 0-5", "Al Roy (Necrons)", "The spoon went to Al (Tau, 0-5)"],
)
def test_a_result_with_no_rank_is_left_out_with_a_warning(desk, line):
    text = f"# Tarn Open\n\n40 players, 5 rounds\n\n1st - Ann Lee - Orks\n\n{line}\n\n"
    data = desk.take("a.md", f"{text}Best painted: Ann Lee - Orks\n")
    assert [each["player_name"] for each in data["events"][0]["placements"]] == ["Ann Lee"]
    assert f'Left out, as no rank was read: "{line}".' in data["articles"][0]["warnings"]


@pytest.mark.parametrize(
    ("intro", "size", "place"),
    [
        ("Cheers to all 22 of you who came to St Ives for five rounds.", 22, "St Ives"),
        ("Cheers to all 22 of you who came to Tarn for five rounds.", 22, None),
        ("Cheers to all 6 of you who came to Perth for the quiz. We had five rounds.", None, None),
        ("Cheers to all 6 of you who came from Perth for five rounds.", None, None),
        ("Cheers to all 6 of you who came for five rounds.\n\nPlayers: 40", 40, None),
    ],
)
def test_thanks_give_the_size_and_place_only_if_they_are_for_playing(intro, size, place):
    event = harvested(intro=intro)
    assert (event.player_count, event.location) == (size, place)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Saturday side event: Tarn RTT", "Tarn RTT"),
        ("Main event - Tarn Open", "Tarn Open"),
        ("Day 2: Tarn RTT", "Tarn RTT"),
        ("Battle for Tarn: Winter GT", "Battle for Tarn: Winter GT"),
        ("Sunday Slaughter: Tarn RTT", "Sunday Slaughter: Tarn RTT"),
    ],
)
def test_a_place_in_the_programme_is_no_part_of_a_name(title, name):
    assert harvested(title).name == name


def test_a_stated_order_of_draws_is_heeded_outside_tables():
    event = harvested(intro="40 players, 5 rounds. Records are W-D-L.", more="2nd: Al, Tau, 4-1-0")
    record = event.placements[1].record
    assert (record.wins, record.losses, record.draws) == (4, 0, 1)


def test_a_players_detachment_that_is_only_like_a_name_gets_a_note():
    more = "2nd - Al Roy - Orks (War Hord)\n3rd - Bo Ray - Orks (war horde)"
    _, like, exact = harvested(more=more).placements
    assert (like.notes, exact.notes) == (['The detachment "War Hord" is read as War Horde.'], [])


def test_a_bad_catalogue_is_reported_once_and_a_good_one_is_used(desk):
    paths = [desk.write(name, article()) for name in ("a.html", "b.html")]
    status, out, err = desk.run("import", *paths, "--catalogue", desk.write("bad.csv", "a,b\n"))
    assert status == 1 and (out + err).count("is no catalogue") == 1
    good = desk.write("good.csv", "faction,detachment\nNecrons,AWAKENED DYNASTY\n")
    (event,) = desk.json("import", *paths, "--catalogue", good)["events"]
    assert event["placements"][0]["detachment"] == "AWAKENED DYNASTY"
