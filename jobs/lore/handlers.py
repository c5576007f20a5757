"""The lore job's tasks, as the researchers, the extractors and the validator run them."""

import asyncio
from collections.abc import Iterator

import msgspec
from pydantic import BaseModel, TypeAdapter

from ...contracts.errors import AmbiguousZone, UnknownZone
from ...contracts.events import TaskRequested
from ...contracts.package import Category, Estimate, Source
from ..machine import Done, Services
from . import plan
from .atlas import Atlas
from .briefing import Briefing
from .dossier import Brief, Located, Researched, Survey, Surveying, Written
from .extractive import ENGINES
from .locate import locate
from .survey import survey
from .topics import BY_NAME, TOPICS
from .validation import assemble, validate
from .written import asking
from .written.overlay import overlay
from .zone_brief import zone_brief

_SOURCES = TypeAdapter(list[Source])


def _json(value: BaseModel) -> bytes:
    return value.model_dump_json().encode()


def _parts(task: TaskRequested, prefix: str) -> Iterator[bytes]:
    return (bytes(part) for name, part in task.parts.items() if name.startswith(prefix))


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
    return Done(parts={"survey": _json(found)})


async def research_topic(task: TaskRequested, services: Services) -> Done:
    topic = BY_NAME[msgspec.json.decode(task.payload, type=str)]
    surveyed = Survey.model_validate_json(bytes(task.parts["survey"]))
    atlas = _atlas(task, services)
    await atlas.enter(surveyed.zone.page or "")
    briefing = Briefing(atlas, surveyed, topic)
    # Every topic's names were discovered from the zone's page, so each has it as a source.
    await atlas.read(surveyed.zone.page or "")
    if topic.category == "zone":
        briefs = [await zone_brief(briefing)]
    else:
        found = [
            await briefing.brief(candidate) for candidate in surveyed.candidates[topic.category]
        ]
        briefs = list(filter(None, found))
    dossier = Researched(
        prices=[asking.price(brief, task.job.model, task.job.budget) for brief in briefs],
        neighbours=[title for brief in briefs for title in brief.neighbours],
    )
    parts = {
        f"brief/{topic.category}/{brief.entity.id}": brief.model_dump_json(
            exclude_defaults=True
        ).encode()
        for brief in briefs
    }
    parts[f"dossier/{topic.category}"] = _json(dossier)
    parts[f"sources/{topic.name}"] = _SOURCES.dump_json(list(atlas.sources.values()))
    mentioned = (m for brief in briefs for m in brief.mentions.values())
    parts[f"names/{topic.name}"] = msgspec.json.encode({m.id: m.name for m in mentioned})
    return Done(_json(dossier), parts)


async def excerpt_category(task: TaskRequested, services: Services) -> Done:
    parts: dict[str, bytes] = {}
    for brief in map(Brief.model_validate_json, _parts(task, "brief/")):
        parts[f"record/extractive/{brief.entity.id}"] = _json(ENGINES[brief.category](brief))
        await asyncio.sleep(0)
    return Done(parts=parts)


async def write_record(task: TaskRequested, services: Services) -> Done:
    (brief,) = map(Brief.model_validate_json, _parts(task, "brief/"))
    job, allowance = task.job, msgspec.json.decode(task.payload, type=int)
    assert job.model, "Nothing has a price, and so nothing is asked, without a model."
    question, shown = asking.within(brief, job.model, job.budget, allowance)
    answer = await services.models.ask(job.model, task.run_id, question)
    if answer.error:
        return Done(
            _json(Written(price=answer.price, code=answer.error.code, message=str(answer.error)))
        )
    record = overlay(ENGINES[brief.category](brief), brief, shown, answer.value)
    return Done(_json(Written(price=answer.price)), {f"record/model/{record.id}": _json(record)})


def _dossiers(task: TaskRequested) -> dict[Category, Researched]:
    return {
        topic.category: Researched.model_validate_json(
            bytes(task.parts[f"dossier/{topic.category}"])
        )
        for topic in TOPICS
    }


def _sources(task: TaskRequested, surveyed: Survey) -> list[Source]:
    sources = {source.url: source for source in surveyed.sources}
    for topic in TOPICS:
        for source in _SOURCES.validate_json(bytes(task.parts[f"sources/{topic.name}"])):
            sources.setdefault(source.url, source).topics.append(topic.name)
    return sorted(
        sources.values(), key=lambda source: (source.title != surveyed.zone.page, source.url)
    )


async def validate_zone(task: TaskRequested, services: Services) -> Done:
    surveyed = Survey.model_validate_json(bytes(task.parts["survey"]))
    parts = task.parts
    records: dict[Category, list[bytes]] = {
        category: [
            bytes(parts.get(f"record/model/{price.id}") or parts[f"record/extractive/{price.id}"])
            for price in dossier.prices
        ]
        for category, dossier in _dossiers(task).items()
    }
    package = assemble(surveyed, records, _sources(task, surveyed))
    package.model = task.job.model.name if task.job.model else None
    package.warning_details |= msgspec.json.decode(task.payload, type=dict[str, str])
    texts = {s.sha256: await services.pages.text(s.sha256) or "" for s in package.sources}
    names = msgspec.json.Decoder(dict[str, str])
    validate(
        package,
        texts,
        {k: v for part in _parts(task, "names/") for k, v in names.decode(part).items()},
    )
    package.usage.pages_fetched = await services.pages.fetched(task.run_id)
    return Done(parts={"package": _json(package)})


async def estimate_zone(task: TaskRequested, services: Services) -> Done:
    surveyed = Survey.model_validate_json(bytes(task.parts["survey"]))
    prices: plan.Prices = {category: found.prices for category, found in _dossiers(task).items()}
    calls, tokens = plan.simulate(prices, task.job.budget)
    estimate = Estimate(
        zone_name=surveyed.zone.name,
        pages=[source.title for source in _sources(task, surveyed)],
        records={category: [price.name for price in prices[category]] for category in prices},
        budget=task.job.budget,
        calls=calls,
        tokens=tokens,
    )
    return Done(parts={"package": _json(estimate)})
