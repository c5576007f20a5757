"""A question for a model, and what it can cost."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

from ..contracts.jobs import ModelSpec

_CHAT_TEMPLATE = 160
"""Role markers and whatever else a server wraps the messages in, in tokens."""
_HIDDEN_PROMPT = {"anthropic": 600}
"""What a provider adds by itself to explain structured output."""
_SCHEMA_PREAMBLE = 200
BYTES_PER_TOKEN = 4
"""For English, on average. Only estimates use it; no limit does."""


@dataclass(frozen=True)
class Question:
    instructions: str
    prompt: str
    answer_type: type[BaseModel]
    answer_tokens: int
    unseen: int = 0
    """The most tokens that a server may add beyond its usual template."""

    def cap(self, spec: ModelSpec) -> int:
        return self.answer_tokens + spec.reasoning_tokens

    def size(self) -> int:
        return len(self.instructions.encode()) + len(self.prompt.encode())

    def worst_case(self, spec: ModelSpec) -> int:
        schema = _schema_size(self.answer_type) + _SCHEMA_PREAMBLE * (spec.output == "prompted")
        return bound(spec, self.size() + self.unseen + schema * sees_schema(spec), self.cap(spec))

    def expected(self, spec: ModelSpec) -> int:
        size = self.size() + _schema_size(self.answer_type) * sees_schema(spec)
        return size // BYTES_PER_TOKEN + (self.answer_tokens + spec.reasoning_tokens) // 2


def bound(spec: ModelSpec, size: int, cap: int) -> int:
    """An upper bound for any tokenizer: no token stands for less than one byte of input."""
    return size + _CHAT_TEMPLATE + _HIDDEN_PROMPT.get(spec.provider, 0) + cap


def sees_schema(spec: ModelSpec) -> bool:
    """Ollama turns a native schema into a grammar, which costs no tokens."""
    return spec.output == "prompted" or spec.provider != "ollama"


@cache
def schema_of(answer_type: type[BaseModel]) -> dict[str, Any]:
    return answer_type.model_json_schema()


@cache
def _schema_size(answer_type: type[BaseModel]) -> int:
    return len(json.dumps(schema_of(answer_type)))
