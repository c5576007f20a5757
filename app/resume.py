"""`loremaster resume`: finishes jobs with their own settings, and writes what they made."""

import asyncio
import json
from argparse import Namespace

from msgspec.structs import replace

from ..actors.client import Client
from ..contracts.jobs import AnyJob, ResearchJob, ReviewJob
from . import hosting, settings, status
from .catalogue import Catalogue
from .place import Place
from .progress import Display
from .results import Results
from .review import Rewritten


def run(flags: Namespace) -> int:
    config = settings.load(flags)
    place = Place.of(config, flags)

    async def work(client: Client, display: Display) -> Results:
        jobs = await client.resume(flags.job or "")
        research = [
            replace(job, out=config.out if flags.out else job.out or config.out)
            for job in jobs
            if isinstance(job, ResearchJob)
        ]
        results = Results(research, None, as_json=flags.json, resumed=True)

        async def finish(job: AnyJob) -> None:
            is_review = isinstance(job, ReviewJob)
            receiver = Rewritten(job, Catalogue(place.workspace)) if is_review else results
            await hosting.collect(client, client.follow(job.id, collect=True), display, receiver)

        await asyncio.gather(*map(finish, jobs))
        return results

    if flags.job or place.on_cluster or not all(job.collected for job in status.fetch(place).jobs):
        return hosting.with_fleet(place, work).report()
    print(json.dumps({"zones": [], "failures": []}) if flags.json else "No job is unfinished.")
    return 0
