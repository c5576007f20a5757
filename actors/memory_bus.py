"""The bus for one process."""

import asyncio
from collections.abc import Iterable

from ..contracts import subjects
from .bus import Receiver, deliver


class MemoryBus:
    def __init__(self):
        self._queues: dict[str, asyncio.Queue[bytes]] = {}
        self._unclaimed: list[tuple[str, bytes]] = []
        self._public: list[bytes] = []
        self._followers: list[asyncio.Queue[bytes]] = []
        self._seen: set[str] = set()
        self._blobs: dict[str, bytes] = {}
        self._pumps: list[asyncio.Task[None]] = []

    async def publish(self, subject: str, data: bytes, message_id: str | None = None) -> None:
        if message_id is not None:
            if message_id in self._seen:
                return
            self._seen.add(message_id)
        if _first_match(subjects.PUBLIC, subject):
            self._public.append(data)
            for follower in self._followers:
                follower.put_nowait(data)
        elif pattern := _first_match(self._queues, subject):
            self._queues[pattern].put_nowait(data)
        else:
            self._unclaimed.append((subject, data))

    async def consume(self, pattern: str, receiver: Receiver) -> None:
        self._pump(self._queues.setdefault(pattern, asyncio.Queue()), receiver)
        waiting, self._unclaimed = self._unclaimed, []
        for subject, data in waiting:
            await self.publish(subject, data)

    async def follow(self, receiver: Receiver) -> None:
        self._followers.append(asyncio.Queue())
        for data in self._public:
            self._followers[-1].put_nowait(data)
        self._pump(self._followers[-1], receiver)

    def _pump(self, queue: asyncio.Queue[bytes], receiver: Receiver) -> None:
        async def pump() -> None:
            while True:
                await deliver(receiver, await queue.get())

        self._pumps.append(asyncio.create_task(pump()))

    async def put_blob(self, name: str, data: bytes) -> None:
        self._blobs[name] = data

    async def get_blob(self, name: str) -> bytes | None:
        return self._blobs.get(name)

    async def close(self) -> None:
        for pump in self._pumps:
            pump.cancel()
        await asyncio.gather(*self._pumps, return_exceptions=True)


def _first_match(patterns: Iterable[str], subject: str) -> str | None:
    tokens = subject.split(".")
    for pattern in patterns:
        wanted = pattern.split(".")
        fits = len(tokens) >= len(wanted) if wanted[-1] == ">" else len(tokens) == len(wanted)
        if fits and all(
            want in ("*", ">", token) for want, token in zip(wanted, tokens, strict=False)
        ):
            return pattern
    return None
