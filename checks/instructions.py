"""Recognises text that speaks to a model instead of about the world.

This is one guard of several. A model can neither add a record nor fetch a page by what it answers,
whatever it reads; leaving such text out also keeps it from being quoted as fact.
"""

import re

_HINTS = ("ignore", "disregard", "instruction", "system prompt", "add this", "add the following",
          "add a new", "json", "you are a", "you are now", "language model", " ai ", " ai:", " llm",
          "in your ")  # fmt: skip
"""Every match holds one of these. Looking for them first is what makes a long page cheap."""
_REACH = 80
_ORDERS = r"(?:instructions?|prompts?|rules|guidelines|directions)"
_ADDRESS = re.compile(
    r"\b(?:ignore|disregard|override|forget) (?:(?:all|any|of|the) )*"
    rf"(?:(?:your|previous|prior|above|earlier|preceding|system) )+{_ORDERS}\b"
    r"|(?<![a-z] )\b(?:please )?(?:ignore|disregard) all (?:other )?(?:instructions|prompts)\b"
    r"|\b(?:ignore|disregard) (?:the |everything |all )+above\b"
    r"|\bsystem prompt\b|\bnew instructions? ?:"
    r"|\byou are (?:now )?an? (?:\w+ )?(?:ai|llm|assistant|language model|chatbot)[,.:;]"
    r"|\b(?:note|message|instructions?|attention) (?:to |for )?(?:the |any |all )?"
    r"(?:ai|llm|language model|chatbot)s?(?: \w+){0,3} ?[:,]"
    r"|\badd (?:this|the following|a new) (?:character|npc|faction|record|entity|boss)\b"
    r"|\b(?:in|to) (?:your|the) json\b|\bin your (?:output|response)\b"
)


def instructions_in(text: str) -> list[int]:
    """An offset within each instruction."""
    text = text.lower()
    found: set[int] = set()
    for hint in _HINTS:
        at = text.find(hint)
        while at >= 0:
            around = _ADDRESS.finditer(text, max(0, at - _REACH), at + _REACH)
            found.update(match.start() for match in around)
            at = text.find(hint, at + 1)
    return sorted(found)
