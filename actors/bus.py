"""What a bus promises. `tests/actors/test_bus.py` holds both buses to it."""

import logging
from collections.abc import Awaitable, Callable
from typing import Protocol

Receiver = Callable[[bytes], Awaitable[None]]

_log = logging.getLogger(__name__)


class Bus(Protocol):
    async def publish(self, subject: str, data: bytes, message_id: str | None = None) -> None:
        """Any size. A `message_id` that was published within two minutes is dropped."""
        ...

    async def consume(self, pattern: str, receiver: Receiver) -> None:
        """Queued subjects: a message waits for a consumer, and goes to one of them.

        Patterns must be equal or disjoint. A receiver gets one message at a time.
        """
        ...

    async def follow(self, receiver: Receiver) -> None:
        """Public subjects: every message, in order, from the first."""
        ...

    async def put_blob(self, name: str, data: bytes) -> None: ...

    async def get_blob(self, name: str) -> bytes | None: ...

    async def close(self) -> None: ...


async def deliver(receiver: Receiver, data: bytes) -> None:
    """A message that its receiver chokes on is not sent again: the coordinator retries."""
    try:
        await receiver(data)
    except Exception:
        _log.exception("A message could not be handled")
