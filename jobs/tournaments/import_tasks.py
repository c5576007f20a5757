"""The import job's tasks: open a source; read and check an article; merge the events."""

import asyncio
from datetime import UTC, datetime
from pathlib import PurePath

import msgspec

from ...contracts.errors import SourceError
from ...contracts.events import TaskRequested
from ...contracts.handles import Access
from ...contracts.jobs import ImportJob
from ...contracts.names import short_hash
from ...contracts.pages import Wanted
from ...contracts.tournaments import Source
from ..machine import Done, Services, as_json, parts_under
from . import catalogue, event_groups, event_view
from .articles import checking, formats, prose, scout
from .articles.harvester import Harvest
from .articles.text import Article
from .event_reviewing import logged
from .import_parts import Draft, Imported, Input, Opened, Receipt
from .readings import CARDS, READINGS, Card, Reading, identify, line_of

SUFFIXES = (".html", ".htm", ".md", ".markdown", ".txt", ".json", ".xml", ".rss", ".atom")
"""Of the files that are read in a folder."""
NO_RESULTS = "No tournament results were found in it."
_UNTITLED = "Placements at its top were left out: put the event's name on a line above them."
_HOW = ' Code reads lines such as "1st - Ann Lee - Orks", and tables; prose needs --model.'


def _access(task: TaskRequested, *, archived: bool = False) -> Access:
    job = task.job
    crawl = msgspec.structs.replace(job.crawl, mode="archived") if archived else job.crawl
    return Access(
        sources=job.sources, named=job.sources, job_id=job.id, run_id=task.run_id, crawl=crawl
    )


async def _catalogue(task: TaskRequested, services: Services) -> catalogue.Catalogue:
    assert isinstance(task.job, ImportJob)
    return await catalogue.load(services.pages, _access(task), task.job.catalogue)


async def try_catalogue(task: TaskRequested, services: Services) -> Done:
    """A catalogue that can't be read fails the job here, and not once for each article."""
    await _catalogue(task, services)
    return Done()


async def open_input(task: TaskRequested, services: Services) -> Done:
    given, pages = Input.model_validate_json(bytes(task.payload)), services.pages
    named = given.address == given.source
    if named and (inside := await pages.files(_access(task), given.address)):
        paths = [path for path in inside if PurePath(path).suffix.lower() in SUFFIXES]
        if not paths:
            raise SourceError(f"It holds no file that ends in {', '.join(SUFFIXES)}.")
        files = [Input(source=given.source, address=path, label=path) for path in paths]
        return Done(as_json(Opened(files=files)))
    got = await pages.document(_access(task), Wanted(given.address, fresh=True))
    try:
        items = await asyncio.to_thread(formats.items_in, got)
    except SourceError as error:
        if named:
            raise
        return Done(as_json(Opened(articles=[given.model_copy(update={"skipped": str(error)})])))
    if items is None:
        return Done(as_json(Opened(articles=[given.model_copy(update={"alone": named})])))
    # To name a folder is not to ask for every page that a file in it links to.
    if not named and not any(item.content for item in items):
        given.skipped = (
            "It is a feed of links, which are followed only if you name the feed itself."
        )
        return Done(as_json(Opened(articles=[given])))
    articles = [
        Input(
            source=given.source,
            address=item.link or f"{got.url}#{short_hash(item.title or item.content)}",
            label=item.title or item.link or f"Item {number} of {given.label}",
            title=item.title,
            published=item.published,
            content=await pages.keep_text(item.content) if item.content else "",
            accessed_at=got.accessed_at,
            alone=named and len(items) == 1,
            skipped="" if item.content or (item.link and named) else "The feed lacks its text.",
        )
        for number, item in enumerate(items, 1)
    ]
    return Done(as_json(Opened(articles=articles)))


async def _article(task: TaskRequested, services: Services, given: Input) -> tuple[Article, str]:
    if given.content:
        markup = await services.pages.text(given.content) or ""
        about = (given.address, given.title, given.published)
        return await asyncio.to_thread(formats.article_of, markup, *about), given.accessed_at
    # Opening has just archived all but what a feed links to.
    access = _access(task, archived=not given.accessed_at)
    got = await services.pages.document(access, Wanted(given.address))
    return await asyncio.to_thread(formats.article_in, got, given.published), got.accessed_at


async def read_article(task: TaskRequested, services: Services) -> Done:
    """Its result is the name that the article's cards begin with."""
    given = Input.model_validate_json(bytes(task.payload))
    draft = Draft(
        given=given, reading=Reading(source=Source(url=given.address, sha256=""), events=[])
    )
    if not given.skipped:
        article, accessed_at = await _article(task, services, given)
        harvest = await asyncio.to_thread(Harvest, article, await _catalogue(task, services))
        events = [section.event for section in harvest.found]
        if spec := task.job.model:
            told = await prose.read(harvest, services.models, spec, task.run_id)
            events, draft.spent, draft.warnings = events + told.events, told.spent, told.warnings
        else:
            draft.warnings = prose.left_unread(harvest)
        draft.warnings += harvest.left_out(events)
        if harvest.orphans:
            draft.warnings.append(_UNTITLED)
        source = Source(
            url=article.url, title=article.title, published=scout.published(article),
            accessed_at=accessed_at, sha256=await services.pages.keep_text(article.text),
        )  # fmt: skip
        draft.reading = Reading(source=source, events=events)
    name = short_hash(draft.reading.source.url, 16)
    return Done(msgspec.json.encode(name), {"draft": as_json(draft)})


async def check_article(task: TaskRequested, services: Services) -> Done:
    draft, job = Draft.model_validate_json(bytes(task.parts["draft"])), task.job
    given, reading = draft.given, draft.reading
    if reading.events:
        text = await services.pages.text(reading.source.sha256) or ""
        await asyncio.to_thread(checking.by_code, reading, text, await _catalogue(task, services))
        if spec := job.checking_model:
            room = job.budget - draft.spent
            draft.warnings += await checking.by_model(
                reading, services.models, spec, task.run_id, room
            )
    receipt = Receipt(label=given.label, url=reading.source.url, warnings=draft.warnings)
    if not reading.events:
        why = given.skipped or " ".join((NO_RESULTS, *draft.warnings))
        if given.alone:
            raise SourceError(why + _HOW * (why == NO_RESULTS and not job.model))
        receipt.warnings = [why]
        return Done(as_json(receipt), {"receipt": as_json(receipt)})
    for event in reading.events:
        identify(event)
    timeless = as_json(reading).decode().replace(reading.source.accessed_at, "")
    card = Card(
        name=f"{short_hash(reading.source.url, 16)}-{short_hash(timeless, 16)}",
        job_id=job.id,
        read_at=datetime.now(UTC).isoformat(timespec="microseconds"),
        text_sha256=reading.source.sha256,
        with_model=any(
            each.engine == "model" for e in reading.events for each in (e, *e.placements)
        ),
        lines=list(map(line_of, reading.events)),
    )
    held = sorted(
        map(Card.model_validate_json, parts_under(task, f"{CARDS}/")), key=lambda c: c.read_at
    )
    parts = {"card": as_json(card), "reading": as_json(reading)}
    if same := next((each for each in held if each.name == card.name), None):
        # An article may be changed back to what it was.
        card.job_id = same.job_id
        parts = {} if same is held[-1] else {"card": as_json(card)}
    receipt.events, receipt.reading, receipt.kept = len(reading.events), card.name, list(parts)
    return Done(as_json(receipt), parts | {"receipt": as_json(receipt)})


async def merge_events(task: TaskRequested, services: Services) -> Done:
    """Its result is the readings that it needs, unless it was sent them all."""
    return await asyncio.to_thread(_merge, task)


def _merge(task: TaskRequested) -> Done:
    names = set(msgspec.json.decode(bytes(task.payload), type=list[str]))
    cards = map(Card.model_validate_json, parts_under(task, f"{CARDS}/"))
    groups = event_groups.groups(cards, logged(task))
    groups = [group for group in groups if any(each.card.name in names for each in group.reports)]
    needed = sorted({report.card.name for group in groups for report in group.current})
    if any(f"{READINGS}/{name}" not in task.parts for name in needed):
        return Done(msgspec.json.encode(needed))
    readings = {
        n: Reading.model_validate_json(bytes(task.parts[f"{READINGS}/{n}"])) for n in needed
    }
    events = event_view.view(groups, readings)
    fresh = (g for g in groups if all(each.card.job_id == task.job.id for each in g.reports))
    ids = {each for group in fresh for each in group.ids}
    new = [event.id for event in events if event.id in ids]
    imported = Imported(events=events, new=new, rejected=len(groups) - len(events))
    return Done(b"[]", {"events": as_json(imported)})
