"""A character's relationships, from the infobox and the first sentence."""

import re
from typing import cast

from ....contracts.records import Npc, Relationship, RelationshipType
from ..dossier import Brief, Excerpt, Mention
from ..draft import Draft
from ..vocabulary import BONDS
from .prose import is_former, lead

_OF_FACT: dict[str, RelationshipType] = {
    "family": "family", "lover": "lover", "mentor": "mentor", "student": "subordinate",
    "ally": "ally", "enemy": "enemy",
}  # fmt: skip
_APPOSITION = re.compile(r"[A-Z]\w+, (?:the|an?) (?:\w+ )?$")
_BOND_WORD = re.compile(r"(\w+) (?:of|to) (?:the late )?(?:[A-Z]\w+ ){0,2}$")


def relationships(brief: Brief, draft: Draft[Npc]) -> None:
    for fact in brief.facts(*_OF_FACT):
        for other in brief.mentioned(fact, "character", "missing")[:6]:
            bond = _OF_FACT[fact.meaning]
            relate(draft, other, bond, fact.passage.text, [fact], former=is_former(fact))
    for excerpt in lead(brief)[:1]:
        text = excerpt.passage.text
        for link in excerpt.passage.links:
            other = brief.mentions.get(link.title)
            before = text[: max(0, text.find(link.label))]
            word = _BOND_WORD.search(before)
            bond = word and BONDS.get(word[1])
            # In "the wife of A, the son of B", it is A who is B's son.
            own = word and not _APPOSITION.search(before, 0, word.start())
            if other and other.kind == "character" and bond and own:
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
