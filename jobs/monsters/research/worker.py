"""One worker: a few tool calls on one angle, then one to three blocks."""

from pydantic import BaseModel

from .... import prompts
from ....contracts.errors import BudgetExhausted, ModelError
from ....contracts.jobs import ModelSpec, MonsterJob
from ....contracts.monsters import Block, Reference, WorkerLog
from ....models.gateway import Gateway
from ..challenge import written
from . import jotting, writing
from .reducer import MOST_BLOCKS, fault
from .tools import FEWEST_CALLS, MOST_CALLS, Brief, Result, Tools

_SHOWN = 4
"""Results that a model writes from."""


class Work(BaseModel):
    log: WorkerLog
    blocks: list[Block]
    references: list[Reference]
    warnings: list[str] = []
    calls_tools: bool | None = None
    """Whether a model called a tool. None if none was offered any."""


class Worker:
    def __init__(self, job: MonsterJob, brief: Brief, tools: Tools, models: Gateway, account: str):
        self._job, self._brief, self._tools = job, brief, tools
        self._models, self._account = models, account
        self._price, self._warnings = 0, list[str]()

    async def work(self) -> Work:
        job, brief, tools = self._job, self._brief, self._tools
        spec = job.model if brief.allowance else None
        if spec and brief.enough:
            await self._explore(spec)
        calls_tools = bool(tools.calls) if spec and brief.enough else None
        results = await self._look_up()
        blocks = jotting.jot(job, brief, results)
        # What code's second call brought is too far afield to pay a model for.
        asked = {ref for call in tools.calls if call.by == "model" for ref in call.returned}
        asked |= {ref for block in blocks for ref in block.source_refs}
        if spec and (shown := [each for each in results if each.reference.ref in asked]):
            blocks = self._preferred(await self._write(spec, shown), blocks)
        blocks = [block.model_copy(update={"angle": brief.angle.name}) for block in blocks]
        log = WorkerLog(
            angle=brief.angle.name, wave=brief.wave, tool_calls=tools.calls, blocks=len(blocks),
            tokens=self._price,
        )  # fmt: skip
        references = [result.reference for result in tools.results.values()]
        return Work(
            log=log,
            blocks=blocks,
            references=references,
            warnings=self._warnings,
            calls_tools=calls_tools,
        )

    def _assignment(self) -> str:
        job, brief = self._job, self._brief
        limits = [f"CR {written(brief.plan.cr)}", job.role, job.environment, job.zone]
        known = "".join(f"\n- {line}" for line in brief.summary)
        return (
            f"{'Already known:' + known if known else ''}\n"
            f"Monster: {job.description} ({', '.join(filter(None, limits))}).\n"
            f"Your angle: {brief.angle.name}."
        ).strip()

    async def _explore(self, spec: ModelSpec) -> None:
        """The last call is left for the angle's own query."""
        self._tools.caller = "model"
        self._price, error = await self._models.explore(
            spec, self._account, prompts.text("monster_worker"), self._assignment(),
            tools=self._tools.bound(), most_calls=MOST_CALLS - 1,
            allowance=self._brief.allowance, enough=self._brief.enough,
        )  # fmt: skip
        self._tools.caller = "code"
        self._note(error)

    async def _look_up(self) -> list[Result]:
        """Makes the calls that no model has. The angle's own results come first."""
        tools, angle = self._tools, self._brief.angle
        tool = {"lore": tools.lore_search, "web": tools.web_search}.get(
            angle.kind, tools.srd_lookup
        )
        made = [c for c in tools.calls if (c.tool, c.query) == (tool.__name__, angle.query)]
        if not made:
            await tool(angle.query)
        first = [tools.results[ref] for ref in (made or tools.calls)[-1].returned]
        if len(tools.calls) < FEWEST_CALLS:
            await tool(self._follow_up(first))
        rest = [each for each in tools.results.values() if each not in first]
        return first + rest if first or angle.kind in ("lore", "web", "theme") else []

    def _follow_up(self, first: list[Result]) -> str:
        """What the best result is tied to; with none, the description as a whole."""
        if self._brief.angle.kind == "web":
            return f"{self._brief.plan.noun} myth powers weakness"
        if not first and self._brief.angle.kind == "theme":
            return self._brief.plan.angles[0].query
        if not first or self._brief.angle.kind == "form":
            return self._job.description
        return first[0].creature.name if first[0].creature else first[0].reference.title

    async def _write(self, spec: ModelSpec, results: list[Result]) -> list[Block]:
        tools, shown = self._tools, results[:_SHOWN]
        has_creatures = any(result.creature for result in shown)
        question = writing.question(
            tools.listing(shown), self._assignment(), has_creatures=has_creatures
        )
        if self._price + question.worst_case(spec) > self._brief.allowance:
            return []
        answer = await self._models.ask(spec, self._account, question)
        self._price += answer.price
        self._note(answer.error)
        return list(writing.blocks(answer.value, self._brief, list(tools.results.values())))

    def _preferred(self, written: list[Block], ours: list[Block]) -> list[Block]:
        """The model's blocks, then the best of code's that they leave out. The base's is first."""
        has = {(b.type, b.source_refs[0]) for b in written if not fault(b, self._tools.results)}
        spare = [block for block in ours if (block.type, block.source_refs[0]) not in has]
        blocks = [*written, *spare][:MOST_BLOCKS]
        base = self._brief.plan.base
        return sorted(blocks, key=lambda block: block.monster_key != base)

    def _note(self, error: ModelError | None) -> None:
        if error and not isinstance(error, BudgetExhausted):
            self._warnings.append(str(error))
