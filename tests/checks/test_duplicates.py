import pytest
from loremaster.checks.duplicates import DOUBT, SAME, Identity, compare, pairs


def person(name, page="", **more):
    return Identity("person", name, page=page, publisher="wiki" if page else "", **more)


def born(year):
    return {"facts": {"birth": frozenset([year])}}


def verdict(one, other):
    match = compare(one, other)
    assert match.reasons
    assert match.score == compare(other, one).score
    assert bool(list(pairs([one, other]))) == (match.score >= DOUBT)
    return "same" if match.score >= SAME else "doubt" if match.score >= DOUBT else "apart"


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (person("The Miller", "a"), person("Oda Reeve", "a"), "same"),
        (person("Oda Reeve", "a", aliases=["Red Hand"]), person("The Red Hand"), "same"),
        (person("Oda Reeve", "a"), person("Captain Oda Reeve"), "same"),
        (person("Edwin VanCleef", "a"), person("Edwin Van Cleef"), "same"),
        (person("Zoë D'Arcy", "a"), person("zoe darcy"), "same"),
        (person("Aldous Vey", "a"), person("Aldous Vei"), "same"),
        (person("Aldous Vey", "a"), person("Aldous Ney"), "doubt"),
        (person("Oda Reeve", "a"), person("Oda"), "doubt"),
        (person("Captain Vey"), person("Lord Vey"), "doubt"),
        (person("Oda Reeve", "a"), person("Captain Oda Reeve", "b"), "doubt"),
        (person("Oda Reeve", "a", **born("12")), person("Oda Reeve", "b", **born("90")), "apart"),
        (person("Oda Reeve (smith)", "a"), person("Oda Reeve (abbess)", "b"), "apart"),
        (person("Aldous II Vey"), person("Aldous III Vey"), "apart"),
        (person("Lord Vey"), person("Lady Vey"), "apart"),
        (person("Oda Reeve"), person("Pell Reeve"), "apart"),
        (person("Aeron Reeve", "a"), person("Euron Reeve", "b"), "apart"),
        (person("Stiltwick"), Identity("place", "Stiltwick"), "apart"),
    ],
)
def test_like_names(one, other, expected):
    assert verdict(one, other) == expected


def test_two_pages_are_one_when_all_else_agrees():
    told = {"description": "A blacksmith of the marsh province", **born("12")}
    assert (
        verdict(person("Oda Reeve", "a", **told), person("Captain Oda Reeve", "b", **told))
        == "same"
    )


def test_a_name_that_fits_two_namesakes_is_merged_with_neither():
    found = pairs(
        [person("Oda Reeve (smith)", "a"), person("Oda Reeve (abbess)", "b"), person("Oda Reeve")]
    )
    assert [(a, b, match.score) for a, b, match in found] == [(0, 2, DOUBT), (1, 2, DOUBT)]
