"""The watch job's tasks: list the downloads; then fetch, read and check each update."""

import asyncio
from datetime import date

import msgspec
from msgspec.structs import replace
from pydantic import TypeAdapter

from ...contracts.balance import SEEN, UPDATES, BalanceUpdate, Download, Listing
from ...contracts.errors import SourceError
from ...contracts.events import TaskRequested
from ...contracts.handles import Access
from ...contracts.jobs import WatchJob
from ...contracts.names import fold
from ...contracts.pages import Document, Wanted
from ...sources.addresses import is_url
from ..machine import Done, Services, as_json, parts_under
from . import pdf_text, update_summary
from .download_list import DownloadList
from .update_summary import Draft

MOST_BYTES = 100 << 20
"""Of one PDF."""
DOWNLOADS = TypeAdapter(list[Download])


class Delivery(msgspec.Struct):
    """What an update's run delivers. No `pdf` means that the file was known by another name."""

    update: msgspec.Raw
    pdf: bytes | None


def _access(task: TaskRequested) -> Access:
    job = task.job
    assert isinstance(job, WatchJob)
    # Each request says by itself whether the archive's copy will do.
    crawl = replace(job.crawl, mode="cached") if _again(task) else job.crawl
    return Access(
        sources=job.sources, named=[job.assets], job_id=job.id, run_id=task.run_id, crawl=crawl
    )


def _again(task: TaskRequested) -> bool:
    return task.job.crawl.mode == "fresh"


async def _pdf(task: TaskRequested, services: Services, url: str, *, fresh: bool) -> Document:
    if not is_url(url):
        raise SourceError(f"{url[:200]} was not fetched: only http and https addresses are.")
    got = await services.pages.document(_access(task), Wanted(url, None, MOST_BYTES, fresh))
    if not pdf_text.is_pdf(got.data):
        page = got.data.lstrip()[:1] == b"<"
        instead = "a web page" if page else "another kind of file" if got.data else "nothing"
        raise SourceError(f"{url} gave {instead}, not a PDF.")
    return got


async def list_downloads(task: TaskRequested, services: Services) -> Done:
    """Its result is the updates to fetch, the oldest first."""
    assert isinstance(task.job, WatchJob)
    source = DownloadList(services.pages, _access(task), task.job)
    listed = await source.read()
    updates = [each for each in listed if each.kind]
    new = [each for each in updates if _again(task) or f"{SEEN}/{each.key}" not in task.parts]
    new.sort(key=lambda each: each.date or date.max)
    listing = Listing(
        url=source.url, listed=len(listed), known=len(updates) - len(new),
        others=[each.title for each in listed if not each.kind], problems=source.problems,
    )  # fmt: skip
    return Done(DOWNLOADS.dump_json(new), {"listing": as_json(listing)})


async def fetch_update(task: TaskRequested, services: Services) -> Done:
    """Always from the host: the archive may hold an earlier revision, or an error page."""
    download = Download.model_validate_json(bytes(task.payload))
    got = await _pdf(task, services, download.url, fresh=True)
    return Done(parts={"seen": msgspec.json.encode({"pdf_sha256": got.sha256})})


async def read_update(task: TaskRequested, services: Services) -> Done:
    """Its result is whether there is a draft to check."""
    download = Download.model_validate_json(bytes(task.payload))
    assert download.kind
    got = await _pdf(task, services, download.url, fresh=False)
    known = list(map(BalanceUpdate.model_validate_json, parts_under(task, f"{UPDATES}/")))
    same = next((each for each in known if each.pdf_sha256 == got.sha256), None)
    if same and not _again(task) and (same.date or not download.date):
        delivery = Delivery(msgspec.Raw(as_json(same)), None)
        return Done(b"false", {"delivery": msgspec.json.encode(delivery)})
    opening = await asyncio.to_thread(pdf_text.opening, got.data)
    update = BalanceUpdate(
        id=got.sha256[:16], kind=download.kind, title=download.title, date=download.date,
        pdf_url=download.url, pages=opening.pages, pdf_sha256=got.sha256,
        accessed_at=got.accessed_at, evidence=download.evidence,
        revises=same.revises if same else _revised(download, known),
    )  # fmt: skip
    if same and same.date:
        # The same bytes under a later date or another title are no new rules.
        update.kind, update.title, update.date = same.kind, same.title, same.date
        update.evidence = [each for each in same.evidence if each.field in ("title", "date")]
        update.evidence += [each for each in download.evidence if each.field == "pdf_url"]
    draft = Draft(update=update, doubts=[*download.doubts, *filter(None, [opening.trouble])])
    if update.revises and update.kind == "edition":
        draft.doubts.append("These core rules replace others of the same title: it may be errata.")
    if not opening.trouble:
        sha256 = await services.pages.keep_text(opening.text)
        update_summary.excerpt(update, opening.text, sha256)
        if spec := task.job.model:
            await update_summary.write(
                draft, opening.text, sha256, services.models, spec, task.run_id
            )
    return Done(b"true", {"draft": as_json(draft)})


def _revised(download: Download, known: list[BalanceUpdate]) -> str | None:
    alike = [each for each in known if fold(each.title) == fold(download.title)]
    earlier = [each for each in alike if (each.date or date.min) <= (download.date or date.max)]
    earlier.sort(key=lambda each: (each.date or date.min, each.accessed_at))
    return earlier[-1].id if earlier else None


async def check_update(task: TaskRequested, services: Services) -> Done:
    draft = Draft.model_validate_json(bytes(task.parts["draft"]))
    update = await update_summary.checked(draft, services.models, task.job, task.run_id)
    got = await _pdf(task, services, update.pdf_url, fresh=False)
    if got.sha256 != update.pdf_sha256:
        raise SourceError(f"{update.pdf_url} changed while it was being read.")
    delivery = msgspec.json.encode(Delivery(msgspec.Raw(as_json(update)), got.data))
    return Done(msgspec.json.encode(update.id), {"update": as_json(update), "delivery": delivery})
