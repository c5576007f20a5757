"""How the watcher reads titles, dates and pages of links."""

from datetime import date

import pytest
from loremaster.jobs.tournaments import downloads, pdf_text
from loremaster.jobs.tournaments.update_kinds import kind_of
from tournaments.publisher import pdf


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("BALANCE DATASLATE", "dataslate"),
        ("Munitorum Field Manual v3.1", "points"),
        ("Points Update: June 2026", "points"),
        ("Core Rules Updates and Rules Commentary", "faq"),
        ("Warhammer 40,000 FAQ", "faq"),
        ("Core Rules", "edition"),
        ("Warhammer 40,000 11th Edition", "edition"),
        ("Codex: Orks FAQ", None),
        ("Faction Pack: Necrons", None),
        ("Legends Field Manual", None),
        ("Kill Team Balance Dataslate", None),
        ("Chapter Approved Tournament Companion", None),
    ],
)
def test_a_title_tells_the_kind(title, kind):
    assert kind_of(title) == kind


@pytest.mark.parametrize(
    "text",
    ["03/04/2026", "3.4.2026", "2026-04-03T09:00:00Z", "Updated 3rd April 2026", "Apr 3, 2026"],
)
def test_dates_are_read_day_first(text):
    assert downloads.day_in(text) == date(2026, 4, 3)


@pytest.mark.parametrize("text", ["31/02/2026", "12/25/2026", "soon", ""])
def test_no_date_is_guessed(text):
    assert downloads.day_in(text) is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_page_of_cards_gives_each_link_its_own_title_and_date(encoding):
    page = """<h1>Downloads</h1><ul>
    <li><h3>Balance Dataslate</h3><p>Updated 04/03/2026</p><a href="a.PDF?v=2">Download (2 MB)</a>
    <li><a href="/files/b.pdf">Règles de base</a> <time datetime="2026-06-01">June</time></ul>"""
    base = "http://127.0.0.1/rules/"
    assert downloads.read(page.encode(encoding), base, base, "").entries == [
        downloads.Entry("Balance Dataslate", f"{base}a.PDF?v=2", "04/03/2026"),
        downloads.Entry("Règles de base", "http://127.0.0.1/files/b.pdf", "2026-06-01"),
    ]


def test_rows_of_points_are_not_joined_into_a_sentence():
    text = pdf_text.opening(pdf("FIELD MANUAL\nScrap Riders\n3 models ...... 95 pts")).text
    assert pdf_text.telling(text, 400) == []
    assert [line.text for line in pdf_text.first_lines(text, 2)] == ["FIELD MANUAL", "Scrap Riders"]
