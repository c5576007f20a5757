"""Decides which of the workers' blocks become findings. It is pure, and the supervisor runs it."""

from collections.abc import Collection

from pydantic import BaseModel

from ....contracts.monsters import Block, BlockType
from ....models.question import BYTES_PER_TOKEN
from ..concept import content_words
from .prose import word_count

MOST_WORDS: dict[BlockType, int] = {"scratchpad": 120, "related-monster": 160}
MOST_BLOCKS = 3
"""From one worker."""
MOST_FINDINGS, SUMMARY_TOKENS = 12, 1000
_LONGEST_SUMMARY, _LONGEST_BODY = 400, 2400
"""Characters, for texts with few spaces."""
_ALIKE = 0.6
_RANKS = {"low": 0, "medium": 1, "high": 2}


class Findings(BaseModel):
    """The first is about the nearest creature, which the monster is built on. It always stays."""

    blocks: list[Block] = []
    dropped: dict[str, int] = {}
    numbered: int = 0

    @property
    def summary(self) -> list[str]:
        return [block.research_summary for block in self.blocks]

    @property
    def covered(self) -> list[str]:
        keys = (block.monster_key for block in self.blocks if block.monster_key)
        refs = (r for b in self.blocks for r in b.source_refs if not r.startswith("srd:"))
        return [*keys, *refs, *(name for block in self.blocks for name in block.powers)]

    def add(self, block: Block, returned: Collection[str]) -> bool:
        """`returned` is what its worker's tools gave. True if it is new, and kept."""
        if reason := fault(block, returned):
            return self.drop(reason)
        twin = next((each for each in self.blocks if _repeats(block, each)), None)
        if twin and (twin is self.blocks[0] or _RANKS[block.relevance] <= _RANKS[twin.relevance]):
            return self.drop("duplicate")
        self.numbered += 1
        block = block.model_copy(update={"id": f"F{self.numbered}"})
        if twin:
            self.blocks[self.blocks.index(twin)] = block
            return self.drop("duplicate")
        self.blocks.append(block)
        while len(self.blocks) > MOST_FINDINGS or self._tokens() > SUMMARY_TOKENS:
            self.blocks.remove(min(self.blocks[1:], key=lambda each: _RANKS[each.relevance]))
            self.drop("trimmed")
        return block in self.blocks

    def drop(self, reason: str) -> bool:
        self.dropped[reason] = self.dropped.get(reason, 0) + 1
        return False

    def _tokens(self) -> float:
        return sum(len(line.encode()) + 3 for line in self.summary) / BYTES_PER_TOKEN


def fault(block: Block, returned: Collection[str]) -> str | None:
    is_related = block.type == "related-monster"
    if not (block.body.strip() and block.research_summary.strip() and block.source_refs):
        return "invalid"
    if not set(block.source_refs) <= set(returned):
        return "unsourced"
    if is_related != bool(block.monster_key):
        return "invalid"
    if is_related and f"srd:{block.monster_key}" not in returned:
        return "unsourced"
    wordy = word_count(block.body) > MOST_WORDS[block.type] or len(block.body) > _LONGEST_BODY
    return "too_long" if wordy or len(block.research_summary) > _LONGEST_SUMMARY else None


def _repeats(block: Block, earlier: Block) -> bool:
    if block.monster_key and block.monster_key == earlier.monster_key:
        return True
    if block.powers and block.powers[0] in earlier.powers:
        return True
    ours, theirs = content_words(block.body), content_words(earlier.body)
    return len(ours & theirs) >= _ALIKE * max(1, len(ours | theirs))
