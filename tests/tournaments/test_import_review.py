"""Duplicates among events and placements, and a reviewer's decisions on them."""

import pytest
from loremaster.checks.duplicates import DOUBT, SAME
from loremaster.jobs.tournaments.event_likeness import compare
from loremaster.jobs.tournaments.readings import Line
from tournaments.importer import PODIUM, Desk, article, results

TARN = Line(
    id="a", name="Tarn Open 2026", date="2026-03-07", location="Kendal, England", player_count=40
)
DOUBTED = article("Tarn Open", place="Penrith", size=60, players=["Ann Lee - Necrons"])


@pytest.fixture
def desk(tmp_path, capsys):
    return Desk(tmp_path, capsys)


def queue(desk, *flags):
    return desk.json("review", *flags)["records"]


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({"name": "The TARN Open 40k GT", "date": "2026-03-08", "location": "Kendal", "player_count": 38}, "one"),
        ({"name": "Tarn Open - Spring Edition"}, "one"),
        ({"location": "York, England"}, "doubt"),
        ({"name": "Tarn Open Doubles", "player_count": 16}, "doubt"),
        ({"date": "2026-03-09"}, "doubt"),
        ({"date": None}, "doubt"),
        ({"name": "Lakeland Brawl"}, "doubt"),
        ({"name": "Lakeland Brawl", "player_count": 20}, "two"),
        ({"date": "2026-04-04"}, "two"),
    ],
)  # fmt: skip
def test_when_two_reports_are_one_event(changes, verdict):
    other = TARN.model_copy(update=changes)
    for score in (compare(TARN, other).score, compare(other, TARN).score):
        assert ("one" if score >= SAME else "doubt" if score >= DOUBT else "two") == verdict


def test_two_reports_fill_each_other_and_their_conflict_is_flagged_until_edited(desk):
    players = ("Ann “Ace” Lee - Necrons 5-0", "bob ray - Tyranids")
    desk.take("b.html", article("Tarn Open GT", players=players))
    assert desk.take("a.html", article())["new_events"] == 0
    (event,) = desk.events
    assert results(event)[:2] == [
        (1, "Ann Lee", "Necrons", "Awakened Dynasty", "5-0-0"),
        (2, "Bob Ray", "Orks", None, None),
    ]
    assert len(event["sources"]) == 2 and [each["name"] for each in event["merged"]] == [
        "Tarn Open GT"
    ]
    assert [each["name"] for each in queue(desk, "--flagged")] == ["Tarn Open/Bob Ray"]
    shown = desk.run("review", "evidence", "tarn/2")[1]
    assert "> 2. Bob Ray - Orks" in shown and "> 2. bob ray - Tyranids" in shown
    desk.json("review", "edit", "tarn/bob", "faction=salamanders", "record=3-1-1")
    bob = desk.events[0]["placements"][1]
    assert (bob["faction"], bob["parent_faction"], bob["status"]) == (
        "Salamanders",
        "Space Marines",
        "accepted",
    )
    assert bob["record"] == {"wins": 3, "losses": 1, "draws": 1} and not desk.events[0]["conflicts"]


def test_doubt_goes_to_review_where_it_is_merged_or_told_apart(desk):
    desk.json("import", desk.write("a.html", article()), desk.write("b.html", DOUBTED))
    one, other = (each["id"] for each in queue(desk))
    assert "Give the id" in desk.run("review", "accept", "Tarn Open")[2]
    desk.json("review", "merge", one, other)
    assert [(e["id"], len(e["placements"])) for e in desk.events] == [(other, 3)]
    desk.json("review", "undo", other)
    assert len(queue(desk)) == 2
    desk.json("review", "accept", one, "--note", "Two halls.")
    assert [each["status"] for each in desk.events] == ["accepted"] * 2
    assert "(Two halls.)" in desk.run("review", "log")[1]


def test_two_players_on_one_rank_from_two_sources_go_to_review(desk):
    desk.take("a.html", article())
    desk.take("b.html", article(players=(*PODIUM[:2], "Cyrus Y - Aeldari")))
    assert {each["name"] for each in queue(desk)} == {"Tarn Open/Cy Young", "Tarn Open/Cyrus Y"}
    desk.json("review", "merge", "Tarn/Cyrus Y", "Tarn/Cy Young")
    assert [row[1] for row in results(desk.events[0])] == ["Ann Lee", "Bob Ray", "Cy Young"]
    assert not queue(desk)


def test_decisions_outlive_a_changed_article_and_a_fuller_source(desk):
    desk.take("a.html", article())
    desk.json("review", "reject", "Tarn Open/Bob Ray")
    desk.json("review", "edit", "Tarn Open", "location=Kendal, Cumbria", "round_count=")
    desk.take("a.html", article(size=42))
    (event,) = desk.take("b.html", article("Tarn GT", players=(*PODIUM, "Di Fox - Orks")))["events"]
    assert (event["location"], event["round_count"]) == ("Kendal, Cumbria", None)
    assert [row[1] for row in results(event)] == ["Ann Lee", "Cy Young", "Di Fox"]
    desk.json("review", "undo", "Tarn Open/Bob Ray")
    assert len(desk.events[0]["placements"]) == 4
    desk.json("review", "reject", "Tarn Open")
    assert desk.take("c.html", article(day="March 8 2026"))["events"] == desk.events == []


def test_a_decision_that_cannot_apply_is_refused_and_not_logged(desk):
    desk.take("a.html", article())
    for words, cause in [
        (["edit", "Tarn", "date=soon"], "date takes a day"),
        (["edit", "Tarn", "name="], "name takes a name"),
        (["edit", "Tarn/1", "rank=0"], "rank takes a whole number"),
        (["edit", "Tarn", "id=x"], 'no field "id"'),
        (["merge", "Tarn", "Tarn"], "into itself"),
        (["merge", "Tarn/1", "Tarn"], "Only two events"),
        (["reject", "Moor"], 'No record is called "Moor"'),
    ]:
        status, _, err = desk.run("review", *words)
        assert status == 2 and cause in err
    assert desk.json("review", "log") == {"decisions": []}
