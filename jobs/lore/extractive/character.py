"""A character's record."""

import re
from typing import cast

from ....contracts.records import Npc, Relationship, RelationshipType
from ..condense import cue_words, headed
from ..dossier import Brief, Excerpt, Mention
from ..draft import Draft
from ..kinds import definition, is_present_tense
from ..vocabulary import BONDS, ROLES, says, under, words
from .prose import bare, best, identity, in_order, is_former, join, lead, span

_BOND_OF_FACT: dict[str, RelationshipType] = {
    "family": "family", "lover": "lover", "mentor": "mentor", "student": "subordinate",
    "ally": "ally", "enemy": "enemy",
}  # fmt: skip
_WANTS = re.compile(
    r"\b(?:wants?|wanted|seeks|sought|vow(?:s|ed)|swears|swore|intend(?:s|ed)|plan(?:s|ned) to"
    r"|hope[sd] to|desire[sd]|aim(?:s|ed) to|determined to|resolve[sd] to|motivated by|dream(?:s|ed) of)\b"
)
_SPEAKS = re.compile(r"\b(?:says?|said|tells?|told|asks?|asked|claims?|explains?|replies|that)\b")
_SLAIN = r"(?:killed|slain|murdered|executed|beheaded|assassinated|poisoned|stabbed|drowned|hanged)"
_DIES = re.compile(
    rf"\b(?:die[sd]|perishe[sd]|succumb(?:s|ed)|(?:is|was|being) (?:\w+ ){{0,3}}{_SLAIN})\b"
)
_KILLS = r"(?:kill(?:s|ed|ing)|slays|slew|murder(?:s|ed|ing)|execute[sd]|behead(?:s|ed|ing)|stab(?:s|bed))"
_LINKING = re.compile(r"\b(?:is|was|being|remains|proves?|an?)\b(?: [\w-]+,?){0,4}$")


def character(brief: Brief) -> Npc:
    draft = Draft(Npc(name=brief.entity.name, hostile=brief.entity.hostile, **identity(brief)))
    for rule in (_summary, _standing, _state, _inner_life, _bonds, _whereabouts, _fate, _voice):
        rule(brief, draft)
    return draft.record


def _summary(brief: Brief, draft: Draft[Npc]) -> None:
    opening = lead(brief)[:2]
    deeds = [e for e in brief.sentences() if e.about and "personality" not in e.facets]
    draft.set(
        "summary", *join(in_order(opening, best((e for e in deeds if e not in opening), 2)), 700)
    )
    for listing in (e for e in brief.excerpts if e.source):
        if listing.meaning == "boss":
            cells = listing.passage.value.replace(brief.entity.name, "", 1).split("; ")
            note = max(
                (re.sub(r"^[^:]{0,20}:\s*", "", c).strip(" ,-:\u2013\u2014") for c in cells),
                key=len,
            )
            said = f" {note[0].upper()}{note[1:].rstrip('.')}." if len(note.split()) > 3 else ""
            draft.fill(
                "summary", f"{brief.entity.name} is a boss in {listing.source}.{said}", [listing]
            )


def _standing(brief: Brief, draft: Draft[Npc]) -> None:
    for fact in brief.facts("title"):
        draft.add("titles", fact.passage.value, [fact])
    for fact in brief.facts("affiliation", "former_affiliation"):
        for faction in brief.mentioned(fact, "faction", "missing"):
            draft.add(
                "former_faction_ids" if is_former(fact) else "faction_ids", faction.id, [fact]
            )
    opening = lead(brief)[:1]
    listings = [e for e in brief.excerpts if e.meaning == "boss"]
    if brief.entity.boss:
        draft.fill("role", "boss", listings[:1] or opening)
    if brief.entity.hostile:
        draft.fill("role", "antagonist", brief.facts("reaction")[:1] or opening)
    quests = [e for e in brief.excerpts if "quests" in e.facets and e.passage.kind != "sentence"]
    offices = [e for e in brief.facts("occupation", "title") if not says("former", e.passage.value)]
    described = [(e, re.split(r" (?:of|to|in) ", e.passage.value)[0]) for e in offices]
    described += [(e, definition(e.passage.text)) for e in opening]
    roles = [
        (ROLES.rows.index(role), role, e) for e, text in described if (role := ROLES.best(text))
    ]
    if roles:
        _, role, excerpt = min(roles, key=lambda found: found[0])
        gives = role == "civilian" and any(
            ROLES.best(name) == "quest_giver" for name in brief.labels
        )
        draft.fill(
            "role", *(("quest_giver", quests[:1]) if gives and quests else (role, [excerpt]))
        )
    if any(ROLES.best(name) == "quest_giver" for name in brief.labels):
        draft.fill("role", "quest_giver", quests[:1])
    for quest in quests[:8]:
        links = quest.passage.links
        draft.add("quest_threads", links[0].label if links else quest.passage.value, [quest])


def _state(brief: Brief, draft: Draft[Npc]) -> None:
    opening, deaths = lead(brief)[:1], brief.facts("death")
    for excerpt in opening:
        if says("legendary", definition(excerpt.passage.text)) and not deaths:
            draft.fill("state", "legendary", [excerpt])
    for fact in brief.facts("status"):
        if says("ended", fact.passage.value) and not is_former(fact):
            draft.fill("state", "dead", [fact])
        elif says("alive", fact.passage.value):
            draft.fill("state", "living", [fact])
    returned = [fact for fact in deaths if says("returned", fact.passage.value)]
    present = [excerpt for excerpt in opening if is_present_tense(excerpt.passage.text)]
    if returned and present:
        draft.fill("state", "living", [*returned, *present])
    draft.fill("state", "dead", deaths[:1])
    draft.fill("state", "living", present)
    ends = deaths if draft.record.state == "dead" else []
    span(draft, brief.facts("birth"), ends, ("Born", "Died"))


def _inner_life(brief: Brief, draft: Draft[Npc]) -> None:
    traits = brief.sentences("personality")
    own_section = [e for e in traits if headed("npc", "personality", e)]
    draft.set("personality", *join(own_section[:5], 520))
    draft.fill("personality", *join(best(filter(_names_a_trait, traits), 2), 400))
    wishes = [
        excerpt
        for excerpt in brief.sentences("motives")
        if excerpt.about
        and (wants := _WANTS.search(excerpt.alone))
        and not _SPEAKS.search(excerpt.alone, 0, wants.start())
        and not re.search(r"\b(?:who|which|whom)\b", excerpt.alone[: wants.start()])
    ]
    for wish in best(wishes, 3):
        draft.add("motivations", wish.alone, [wish])


def _names_a_trait(excerpt: Excerpt) -> bool:
    """The subject is called so: "was a stern man", not "met a stern man's son" or "loyal to"."""
    text = excerpt.alone
    for word in re.finditer(r"[a-z-]+(?= (?!to\b)|[,.])", text):
        if word[0] in cue_words("npc", "personality"):
            before = text[: word.start()].rstrip()
            called = _LINKING.search(before) and re.search(r"\b(?:is|was)\b", before)
            return (
                excerpt.about and bool(called) and len(before) < 90 and not _SPEAKS.search(before)
            )
    return False


def _bonds(brief: Brief, draft: Draft[Npc]) -> None:
    for fact in brief.facts(*_BOND_OF_FACT):
        for other in brief.mentioned(fact, "character", "missing"):
            bond = _BOND_OF_FACT[fact.meaning]
            relate(draft, other, bond, fact.passage.text, [fact], former=is_former(fact))
    for excerpt in lead(brief)[:1]:
        text = excerpt.passage.text
        for link in excerpt.passage.links:
            other = brief.mentions.get(link.title)
            before = text[: max(0, text.find(link.label))]
            word = re.search(r"(\w+) (?:of|to) (?:the late )?(?:[A-Z]\w+ ){0,2}$", before)
            if other and other.kind == "character" and word and (bond := BONDS.get(word[1])):
                former = bool(re.search(r"\bformer\b", before[-50:]))
                relate(draft, other, cast(RelationshipType, bond), text, [excerpt], former=former)


def relate(
    draft: Draft[Npc],
    other: Mention,
    bond: RelationshipType,
    description: str,
    excerpts: list[Excerpt],
    *,
    former: bool,
) -> None:
    """Adds a relationship, unless the pair already has one of this type."""
    known = {(r.npc_id, r.relationship_type) for r in draft.record.relationships}
    if (other.id, bond) not in known and other.id != draft.record.id:
        relationship = Relationship(
            npc_id=other.id,
            name=other.name,
            relationship_type=bond,
            description=description,
            former=former,
        )
        draft.add("relationships", relationship, excerpts)


def _whereabouts(brief: Brief, draft: Draft[Npc]) -> None:
    places = brief.facts("location")
    places = [fact for fact in places if not is_former(fact)][:2] or places[:1]
    draft.fill("location", "; ".join(fact.passage.value for fact in places), places)
    for excerpt in lead(brief)[:1]:
        found = brief.mentioned(excerpt, "place", "dungeon")
        draft.fill("location", found and found[0].name, [excerpt])
    for listing in (e for e in brief.excerpts if e.meaning == "boss"):
        draft.fill("location", listing.source, [listing])
    stated = brief.facts("phase")
    draft.fill("phased_state", "; ".join(fact.passage.value for fact in stated), stated)
    phases = {e.phase: e for e in reversed(brief.sentences()) if e.phase and e.local}
    draft.fill("phased_state", "; ".join(reversed(phases)), reversed(phases.values()))


def _fate(brief: Brief, draft: Draft[Npc]) -> None:
    if draft.record.state == "living":
        latest = [e for e in lead(brief)[2:] if e.about and e.alone][-1:]
        latest = latest or [e for e in brief.sentences("phases") if e.about and e.alone][-1:]
        draft.set("fate", *join(latest, 500))
    if draft.record.state != "dead":
        return
    names = "|".join(re.escape(part) for part in (brief.entity.name, brief.entity.name.split()[0]))
    killed = re.compile(rf"\b{_KILLS} (?:{names})\b(?!'| [A-Z])")
    endings = [
        excerpt
        for excerpt in brief.sentences("fate")
        if killed.search(excerpt.alone) or (excerpt.about and _own_death(excerpt.alone))
    ]
    ending = [e for e in endings if not e.passage.section][-1:] or endings[-1:]
    draft.set("fate", *join(ending, 500))
    for excerpt in ending:
        for link in excerpt.passage.links:
            killer = brief.mentions.get(link.title)
            by = rf"{_SLAIN}(?: \w+){{0,3}} by (?:[\w-]+,? ){{0,3}}{re.escape(link.label)}(?!')"
            if killer and killer.kind == "character" and re.search(by, excerpt.alone):
                relate(draft, killer, "enemy", excerpt.alone, [excerpt], former=False)
    deaths = [fact for fact in brief.facts("death")[:2] if words(fact.passage.value)]
    draft.fill("fate", f"Died: {'; '.join(bare(fact.passage.value) for fact in deaths)}.", deaths)


def _own_death(sentence: str) -> bool:
    death = _DIES.search(sentence)
    before = sentence[: death.start()] if death else ""
    return bool(death) and not re.search(
        r"\b(?:that|who|when|after|if|as)\b[^,]*$|\b(?:his|her) \w+ $", before
    )


def _voice(brief: Brief, draft: Draft[Npc]) -> None:
    names = (brief.entity.name, *brief.aliases, brief.entity.name.split()[0])
    speaker = re.compile(
        rf"(?i:the )?(?:\w+ )??(?:{'|'.join(map(re.escape, names))})(?!\w|'| [A-Z])"
    )
    for excerpt in brief.excerpts:
        passage = excerpt.passage
        own = passage.kind == "quote" and speaker.match(passage.label)
        unattributed = (
            passage.kind != "sentence"
            and not passage.label
            and under(passage.section, "quotes")
            and "about" not in words(passage.section[-1])
            and (passage.kind == "quote" or passage.text[0] in '"\u201c')
        )
        line = passage.text.strip('"\u201c\u201d')
        if (own or unattributed) and 15 <= len(line) <= 320:
            draft.fill("voice_line", line, [excerpt])
