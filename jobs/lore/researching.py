"""The researchers' tasks: locating zones, surveying one, and reading for a topic."""

import msgspec
from msgspec.structs import replace
from pydantic import TypeAdapter

from ...contracts.errors import AmbiguousZone, UnknownZone
from ...contracts.events import TaskRequested
from ...contracts.package import Source
from ..machine import Done, Services, as_json
from . import follow_up
from .atlas import Atlas
from .briefing import Briefing
from .dossier import Brief, Located, Price, Researched, Survey, Surveying, Wanted
from .locate import locate
from .survey import survey
from .topics import BY_CATEGORY, BY_NAME, Topic
from .validator.decisions import decided
from .written import asking
from .zone_brief import zone_brief

SOURCES = TypeAdapter(list[Source])


def _atlas(task: TaskRequested, services: Services) -> Atlas:
    return Atlas(services.pages, task.job, task.run_id)


async def locate_zones(task: TaskRequested, services: Services) -> Done:
    atlas = _atlas(task, services)
    found: list[Located] = []
    for name in dict.fromkeys(msgspec.json.decode(task.payload, type=list[str])):
        try:
            zone = await locate(atlas, name)
            found.append(Located(asked=name, title=zone.title, url=zone.outline.url))
        except (UnknownZone, AmbiguousZone) as error:
            found.append(Located(asked=name, code=error.code, message=str(error)))
    return Done(TypeAdapter(list[Located]).dump_json(found))


async def survey_zone(task: TaskRequested, services: Services) -> Done:
    asked = Surveying.model_validate_json(bytes(task.payload))
    found = await survey(_atlas(task, services), asked.title, asked.steering)
    return Done(parts={"survey": as_json(found)})


async def research_topic(task: TaskRequested, services: Services) -> Done:
    topic = BY_NAME[msgspec.json.decode(task.payload, type=str)]
    briefing = await _briefing(task, services, topic)
    if topic.category == "zone":
        briefs = [await zone_brief(briefing)]
    else:
        candidates = briefing.survey.candidates[topic.category]
        briefs = list(filter(None, [await briefing.brief(each) for each in candidates]))
    return await _dossier(task, briefing, briefs, 0)


async def research_again(task: TaskRequested, services: Services) -> Done:
    wanted = Wanted.model_validate_json(bytes(task.payload))
    briefing = await _briefing(task, services, BY_CATEGORY[wanted.category])
    return await _dossier(task, briefing, await follow_up.briefs(briefing, wanted), wanted.round)


async def _briefing(task: TaskRequested, services: Services, topic: Topic) -> Briefing:
    surveyed = Survey.model_validate_json(bytes(task.parts["survey"]))
    atlas = _atlas(task, services)
    await atlas.enter(surveyed.zone.page or "")
    # Every topic's names were discovered from the zone's page, so each has it as a source.
    await atlas.read(surveyed.zone.page or "")
    return Briefing(atlas, surveyed, topic)


async def _dossier(
    task: TaskRequested, briefing: Briefing, briefs: list[Brief], round_: int
) -> Done:
    job, topic = task.job, briefing.topic
    rejected = decided(task).rejected
    others = [_from_one(briefing, source) for source in job.sources if len(job.sources) > 1]
    parts: dict[str, Brief] = {}
    prices: list[Price] = []
    for brief in briefs:
        entity, name = brief.entity, f"{topic.category}/{brief.entity.id}"
        parts[f"brief/{name}"] = asked = brief
        model = None if entity.id in rejected else job.model
        if model and topic.category != "zone" and (common := await briefing.common(entity)):
            parts[f"common/{name}"] = asked = common
        prices.append(asking.price(asked, model, job.budget))
        for number, other in enumerate(others):
            if second := await _second_opinion(briefing, other, brief):
                parts[f"second/{name}/{number}"] = second
    read = [source for each in (briefing, *others) for source in each.atlas.sources.values()]
    dossier = Researched(
        prices=prices, neighbours=[t for brief in briefs for t in brief.neighbours]
    )
    return Done(
        as_json(dossier),
        {name: b.model_dump_json(exclude_defaults=True).encode() for name, b in parts.items()}
        | {f"sources/{topic.name}/{round_}": SOURCES.dump_json(read)},
    )


def _from_one(briefing: Briefing, source: str) -> Briefing:
    atlas = briefing.atlas
    alone = Atlas(atlas.pages, replace(atlas.job, sources=[source]), atlas.run_id)
    return Briefing(alone, briefing.survey, briefing.topic)


async def _second_opinion(briefing: Briefing, other: Briefing, brief: Brief) -> Brief | None:
    """What another source has under the same title, if that is the same kind of thing."""
    title = brief.entity.page or ""
    ours = briefing.atlas.get(title)
    for theirs in await other.atlas.load([title]) if ours else ():
        if ours and theirs.outline.url != ours.outline.url and theirs.kind == ours.kind:
            changes = {"page": theirs.title, "found_on": ""}
            return await other.brief(brief.entity.model_copy(update=changes))
    return None
