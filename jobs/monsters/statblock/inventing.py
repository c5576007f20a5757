"""Has a model choose and word a design's powers. No number of its own is used."""

import re
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from .... import prompts
from ....contracts.monsters import Block, Hook
from ....contracts.names import fold
from ....models.question import Question
from ....models.shapes import Answer, Shape
from ..challenge import written
from ..lexicon import Condition, Effect
from ..research.prose import sentences, within
from ..srd.creature import PHYSICAL, DamageType, Feature, plain
from .body import elements
from .combining import Combiner
from .design import Attack, Borrowed, Special

_ANSWER_TOKENS = 640
_EFFECTS: dict[str, Effect] = {
    "area_blast": "blast", "inflict_condition": "curse", "damaging_aura": "aura",
    "counterattack": "retort", "quick_move": "dash", "teleport": "blink",
    "turn_invisible": "vanish", "command_allies": "rally", "regenerate": "mend",
    "explode_on_death": "burst",
}  # fmt: skip
_RULES = re.compile(
    r"(?i)\d|\bDC\b|saving throw|hit points?|\bdamage\b|\b(?:dis)?advantage|\bimmun|resistan|"
    r"\b(?:bonus|extra|additional) (?:action|attack)|\breaction|\bper (?:day|round|turn)|[<>{}]"
)
"""In a sentence that makes rules of its own, which the arithmetic would know nothing of."""
_CITATION = re.compile(r" ?[\[(](?:finding )?F?\d+[\])]", re.IGNORECASE)


class AttackIdea(Shape):
    finding: int
    name: str
    kind: Literal["melee", "ranged"]
    damage: DamageType


class PowerIdea(Shape):
    finding: int
    name: str
    text: str
    effect: Literal[
        "area_blast", "inflict_condition", "damaging_aura", "counterattack", "quick_move",
        "teleport", "turn_invisible", "command_allies", "regenerate", "explode_on_death", "passive",
    ]  # fmt: skip
    condition: Condition | Literal["none"]


class HookIdea(Shape):
    finding: int
    text: str


class Invention(Answer):
    name: str | None
    attacks: Annotated[list[AttackIdea], Field(max_length=2, json_schema_extra={"minItems": 1})]
    powers: Annotated[list[PowerIdea], Field(max_length=4, json_schema_extra={"minItems": 2})]
    hooks: Annotated[list[HookIdea], Field(max_length=2, json_schema_extra={"minItems": 1})]


def question(description: str, combiner: Combiner, blocks: list[Block], words: int) -> Question:
    """Each finding is cut to `words`."""
    design = combiner.design
    role = f", {design.role}" if design.role else ""
    found = "\n".join(f"[{n}] {within(plain(b.body), words)}" for n, b in enumerate(blocks, 1))
    prompt = f"Findings:\n{found}\n\nMonster: {description} (CR {written(design.cr)}{role})."
    return Question(prompts.text("monster_synthesis"), prompt, Invention, _ANSWER_TOKENS)


def apply(invention: Invention, combiner: Combiner, blocks: list[Block]) -> list[str]:
    """Returns what was left out, and why. An idea that cites no finding is."""
    design, left_out = combiner.design, list[str]()
    numbered = dict(enumerate(blocks, 1))
    combiner.arm()
    design.name = _name(invention.name or "") or design.name
    attacks: dict[str, Attack] = {}
    for idea in invention.attacks:
        if (block := numbered.get(idea.finding)) and (name := _name(idea.name)):
            attacks.setdefault(fold(name), _attack(idea, name, block, design.attacks))
        else:
            left_out.append(f'the attack "{_name(idea.name)}" cites no finding')
    chosen = list(attacks.values())
    if all(each.range for each in chosen):
        chosen += [
            each for each in design.attacks if not each.range and fold(each.name) not in attacks
        ]
    design.attacks = chosen[:3] or design.attacks
    for idea in invention.powers:
        power = _power(idea, combiner, blocks) if idea.finding in numbered else "cites no finding"
        if isinstance(power, str) or not combiner.take(power):
            why = power if isinstance(power, str) else "repeats another, or had no room"
            left_out.append(f'the power "{_name(idea.name)}" {why}')
    # What makes it the creature that it is, such as a werewolf's change of shape, is not optional.
    for own in [each for each in combiner.offered(blocks[0]) if not isinstance(each, Attack)][:2]:
        combiner.take(own)
    design.hooks = [
        Hook(text=text, inspired_by=numbered[idea.finding].id)
        for idea in invention.hooks
        if idea.finding in numbered and len((text := _prose(idea.text, 3)).split()) > 5
    ]
    return left_out


def _name(text: str) -> str:
    words = re.findall(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*", text.partition("(")[0])[:6]
    name = " ".join(word if word in ("of", "the") else word[0].upper() + word[1:] for word in words)
    return "" if name == "Multiattack" else name[:60]


def _prose(text: str, most: int, *, rules: bool = True) -> str:
    kept = [s for s in sentences(_CITATION.sub("", plain(text))) if rules or not _RULES.search(s)]
    whole = within(" ".join(kept[:most]), 30 * most)
    return whole and whole[0].upper() + whole[1:] + "." * whole[-1].isalnum()


def _attack(idea: AttackIdea, name: str, block: Block, own: list[Attack]) -> Attack:
    """An attack that is one of the base's by another name keeps that one's rider."""
    is_far = idea.kind == "ranged"
    like = next((a for a in own if a.name.lower().removesuffix("s") in name.lower()), None)
    if like and not like.range:
        extra = like.extra if idea.damage in PHYSICAL else idea.damage
        return replace(like, name=name, extra=extra, inspired_by=block.id)
    is_elemental = idea.damage not in PHYSICAL
    return Attack(
        name=name,
        inspired_by=block.id,
        damage=own[0].damage if is_elemental and not is_far else idea.damage,
        extra=idea.damage if is_elemental and not is_far else "",
        range="60" if is_far else "",
        is_spell=is_far and is_elemental and own[0].is_spell,
    )


def _power(idea: PowerIdea, combiner: Combiner, blocks: list[Block]) -> Special | Borrowed | str:
    """A power that a finding has under that name keeps its rules. A text says why there is none."""
    name, cited = _name(idea.name), blocks[idea.finding - 1]
    text = _prose(idea.text, 2, rules=False)
    for block in (cited, *blocks):
        for known in combiner.offered(block):
            if fold(known.name) == fold(name) and not isinstance(known, Attack):
                if isinstance(known, Special):
                    known.text = text or known.text
                return known
    if not name:
        return "has no name"
    if idea.effect == "passive":
        feature = Feature(name, text, "trait")
        return (
            Borrowed(name=name, feature=feature, inspired_by=cited.id)
            if text
            else "sets its own rules"
        )
    said = [theme.damage for theme in combiner.read(f"{name} {idea.text}").themes if theme.damage]
    return Special(
        name=name,
        inspired_by=cited.id,
        effect=_EFFECTS[idea.effect],
        text=text,
        damage=next(iter([*said, *elements(combiner.concept)]), combiner.design.attacks[0].damage),
        condition=None if idea.condition == "none" else idea.condition,
        shape="cone" if re.search(r"(?i)breath|spray|spit", name) else "burst",
    )
