"""Submits zones, and saves their packages. It needs only `pip install nats-py`.

python subscriber.py nats://TOKEN@127.0.0.1:4222 sample Westfall Duskwood
"""

import asyncio
import json
import sys
import uuid
from pathlib import Path

import nats


async def main(url: str, source: str, *zones: str) -> None:
    connection = await nats.connect(url)
    streams = connection.jetstream()
    job = {"id": uuid.uuid4().hex, "zones": zones, "sources": [source]}
    await streams.publish("loremaster.jobs.submit", json.dumps(job).encode())

    # The stream replays from its start, so subscribing late misses nothing.
    events = await streams.subscribe(">", stream="LOREMASTER_EVENTS", ordered_consumer=True)
    async for message in events.messages:
        event = json.loads(message.data)
        if event["job_id"] != job["id"]:
            continue
        print(event["type"], event.get("zone", ""), event.get("step") or event.get("failure") or "")
        if event["type"] == "completed":
            package = await (await streams.object_store("loremaster")).get(event["package"])
            Path(f"{event['slug']}.json").write_bytes(package.data or b"")
        elif event["type"] == "job.finished":
            break
    await connection.request(
        "loremaster.fleet.collected", json.dumps({"job_id": job["id"]}).encode()
    )
    await connection.close()


asyncio.run(main(*sys.argv[1:]))
