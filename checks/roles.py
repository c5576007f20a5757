"""Who does what to whom in a sentence, as far as word order tells.

"Oda was betrayed by Vey" and "Vey betrays Oda" give the same parts: Vey is the doer of `betra`,
and Oda its object. A claim that puts another name in a part has swapped them.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from .wording import BE, FILLERS, HONORIFICS, NEGATIONS, PREPOSITIONS, PRONOUNS, Word, read

DOER, OBJECT = "doer", "object"
_LONGEST_ASIDE = 14


class Party(NamedTuple):
    """A run of capitalised words, or a pronoun."""

    start: int
    end: int
    words: frozenset[str]
    """Empty for a pronoun."""
    text: str


class Part(NamedTuple):
    party: Party
    role: str
    """`DOER`, `OBJECT`, or the preposition that ties the party to the word."""
    word: str


def parties(words: tuple[Word, ...]) -> list[Party]:
    found: list[Party] = []
    at = 0
    while at < len(words):
        end = at
        while end < len(words) and words[end].kind == "name":
            end += 1
            if words[end - 1].owns:
                break
        if end > at:
            keys = frozenset(word.key for word in words[at:end])
            text = " ".join(word.text for word in words[at:end])
            found.append(Party(at, end, keys - HONORIFICS or keys, text))
        elif words[at].key in PRONOUNS and words[at].kind == "grammar":
            found.append(Party(at, at + 1, frozenset(), words[at].text))
        at = max(end, at + 1)
    return found


@lru_cache(maxsize=2048)
def parts(sentence: str) -> tuple[Part, ...]:
    words = read(sentence)
    found: list[Part] = []
    subjects: list[Party] = []
    for group in _groups(words):
        ahead = list(_ahead(words, group[-1]))
        subjects += group if any(role != "of" for role, _ in ahead) else []
        roles = [*ahead, *_behind(words, group[0], group[-1])]
        found += [Part(party, role, word) for party in group for role, word in roles]
    # In "Oda meets Vey and flees", the one who flees is the one who came first.
    for at, word in enumerate(words):
        if word.key in ("and", "but") and (verb := _verb(words, at + 1)):
            found += [Part(party, *verb) for party in subjects if party.end <= at]
    return tuple(found)


def deeds(sentence: str) -> list[tuple[Party, Party]]:
    """Each named doer, with the named object of the same verb."""
    named = [part for part in parts(sentence) if part.party.words]
    return [
        (doer.party, other.party)
        for doer, other in product(named, named)
        if (doer.role, other.role, doer.word) == (DOER, OBJECT, other.word)
    ]


def _groups(words: tuple[Word, ...]) -> list[list[Party]]:
    """Names that are listed together, or joined by "of", share their parts."""
    groups: list[list[Party]] = []
    for party in parties(words):
        last = groups[-1][-1] if groups else None
        between = [word.key for word in words[last.end : party.start]] if last else []
        joined = set(between) <= {",", "and", "or", "of", "the"} and bool(between)
        # "Following Vey, Oda flees" has two parties, not a list.
        new_clause = between[:1] == [","] and "and" not in between and _verb(words, party.end)
        if last and joined and not new_clause:
            groups[-1].append(party)
        else:
            groups.append([party])
    return groups


def _is_slight(word: Word) -> bool:
    return word.key in FILLERS or word.key in NEGATIONS or word.text.endswith("ly")


def _verb(words: tuple[Word, ...], at: int) -> tuple[str, str] | None:
    """The role that the words from `at` give to what stands before them."""
    be = False
    while at < len(words) and words[at].kind != "name":
        if words[at].key in BE:
            be = True
        elif not _is_slight(words[at]):
            break
        at += 1
    if at == len(words) or words[at].kind != "content":
        return None
    word = words[at]
    by = [later.key for later in words[at + 1 : at + 2]] == ["by"]
    done = word.text.endswith(("ed", "en", "ain", "wn")) and words[at - 1].key not in ("a", "the")
    return (OBJECT if by or (be and done) else DOER), word.key


def _ahead(words: tuple[Word, ...], party: Party) -> Iterator[tuple[str, str]]:
    at = party.end
    if words[at - 1].owns:
        owned = _verb(words, at)
        yield from [("of", owned[1])] if owned else []
        return
    closer = {",": ",", "(": ")"}.get(words[at].key) if at < len(words) else None
    if closer and party.start < 2:
        aside = [word.key for word in words[at + 1 : at + _LONGEST_ASIDE]]
        at += aside.index(closer) + 2 if closer in aside else 0
    if verb := _verb(words, at):
        yield verb


def _behind(words: tuple[Word, ...], first: Party, last: Party) -> Iterator[tuple[str, str]]:
    if words[last.end - 1].owns:
        return
    at, role = first.start - 1, OBJECT
    at -= at >= 0 and words[at].key == "the"
    if at >= 0 and words[at].key in PREPOSITIONS:
        role = DOER if words[at].key == "by" else words[at].key
        at -= 1
    if at >= 0 and words[at].kind == "content":
        yield role, words[at].key
