"""The rules of `tournaments stats`, and its forms."""

import csv
import io
from datetime import date

from loremaster.app.tournaments import stats_forms
from loremaster.contracts.balance import BalanceUpdate
from loremaster.contracts.tournaments import Placement, Tournament
from loremaster.jobs.tournaments.periods import Boundary, boundaries_of
from loremaster.jobs.tournaments.placings import Choice, Row, count

MARCH = [Boundary(date(2026, 3, 4), "Dataslate")]


def event(day, *armies, **values):
    """Ranked in order. An army is `Faction/Detachment`."""
    placements = [
        Placement(rank=rank, player_name=f"P{rank}", faction=f or None, detachment=d or None)
        for rank, (f, _, d) in enumerate((army.partition("/") for army in armies), 1)
    ]
    return Tournament(name=f"Open of {day}", date=day, placements=placements, **values)


def test_an_updates_own_day_begins_a_period_and_undated_events_stand_apart():
    events = [
        event("2026-03-03", "Orks", "Necrons"),
        event("2026-03-04", "Necrons", "Orks", "Necrons", "Necrons"),
        event(None, "Orks"),
    ]
    late, early, undated = count(events, MARCH, Choice()).standings
    names = [each.period.name for each in (late, early, undated)]
    assert names == ["Since 4 Mar 2026", "Up to 3 Mar 2026", "Undated events"]
    assert late.factions == [
        Row("Necrons", None, 3, 0.75, firsts=1, podiums=2, events=1, previous_share=0.5),
        Row("Orks", None, 1, 0.25, firsts=0, podiums=1, events=1, previous_share=0.5),
    ]
    assert early.factions[0].previous_share is None
    assert count(events, MARCH, Choice(latest=True)).standings == [late]


def test_an_faq_or_an_undated_update_begins_no_period():
    rest = {"id": "", "title": "T", "pdf_url": "", "pdf_sha256": "", "accessed_at": ""}
    given = [("faq", "2026-01-01"), ("points", None), ("points", "2026-02-01")]
    updates = [BalanceUpdate(kind=kind, date=day, **rest) for kind, day in given]
    assert boundaries_of(updates) == [Boundary(date(2026, 2, 1), "T")]


def test_what_awaits_review_is_left_out_and_named():
    partly = event("2026-03-05", "Orks", "Necrons", player_count=20)
    partly.placements[1].status = "review"
    stats = count([partly, event("2026-03-06", "Necrons", status="review")], [], Choice())
    assert [(row.faction, row.share) for row in stats.standings[0].factions] == [("Orks", 1)]
    limits, omitted = stats_forms.as_data(stats, stats_forms.BOTH)["notes"]
    assert "top finishers only" in limits and "1 of 20 players" in limits
    assert "review" in omitted and "1 event and 1 placing" in omitted


def test_spellings_and_orders_make_one_row_and_the_unknown_comes_last():
    armies = "", "", "", "T’au Empire/B + A", "t'au empire/a + b", "T’au Empire/A + B"
    (standing,) = count([event("2026-03-05", *armies)], [], Choice()).standings
    assert [row[:3] for row in standing.detachments] == [
        ("T’au Empire", "A + B", 3),
        (None, None, 3),
    ]


def test_a_faction_filter_keeps_the_share_of_the_whole_and_finds_chapters():
    held = event("2026-03-05", "Salamanders", "Space Marines", "Orks", "Orks")
    held.placements[0].parent_faction = "Space Marines"

    def shares(**choice):
        return {
            r.faction: r.share for r in count([held], [], Choice(**choice)).standings[0].factions
        }

    assert shares(factions=["MARINES"]) == {"Salamanders": 0.25, "Space Marines": 0.25}
    assert shares(parents=True) == {"Space Marines": 0.5, "Orks": 0.5}
    assert shares(top=1) == {"Salamanders": 1}


def test_a_filter_says_what_it_could_not_judge():
    sizes = [event("2026-03-05", "Orks", player_count=n) for n in (59, 60, None)]
    stats = count(sizes, [], Choice(min_players=60))
    assert (stats.placings, stats.left_out.events_of_unknown_date_or_size) == (1, 1)
    days = [event(day, "Orks") for day in ("2026-03-04", "2026-03-05", "2026-03-06", None)]
    stats = count(days, [], Choice(since=date(2026, 3, 5), until=date(2026, 3, 5)))
    assert (stats.placings, stats.left_out.events_of_unknown_date_or_size) == (1, 1)


def test_no_cell_of_the_csv_is_a_formula():
    held = event("2026-03-05", '=SUM(1,"2")/@a;=b')
    text = stats_forms.spreadsheet(count([held], [Boundary(date(2026, 1, 1), "-1+1")], Choice()))
    _, row = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert [row[name] for name in ("faction", "detachment", "updates", "share_percent")] == [
        "'=SUM(1,\"2\")", "'@a; =b", "'-1+1", "100.0",
    ]  # fmt: skip
