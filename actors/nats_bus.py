"""The bus on NATS JetStream. It uses nothing that server 2.9 lacks."""

import logging
import re
import uuid
from dataclasses import dataclass, field

import nats
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from nats.js import api
from nats.js.errors import NotFoundError
from nats.js.object_store import ObjectStore

from ..contracts import subjects
from ..contracts.errors import FleetError
from .bus import Receiver, deliver

WORK_STREAM = "LOREMASTER_WORK"
PUBLIC_STREAM = "LOREMASTER_EVENTS"
BUCKET = "loremaster"

_STORED_AS = "Loremaster-Object"
"""The header of a message too large to send, which names its body in the object store."""
_HEADROOM = 4096
_TIMEOUT = 30

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class NatsAddress:
    url: str
    token: str | None = field(default=None, repr=False)


class NatsBus:
    def __init__(self, client: Client, objects: ObjectStore):
        self._client, self._objects = client, objects
        self._streams = client.jetstream(timeout=_TIMEOUT)

    @classmethod
    async def connect(cls, address: NatsAddress) -> "NatsBus":
        """Creates the streams and the bucket if they are not there."""

        async def log(error: Exception) -> None:
            _log.debug("NATS: %r", error)

        try:
            client = await nats.connect(
                address.url, token=address.token, error_cb=log, connect_timeout=10,
                max_reconnect_attempts=5, reconnect_time_wait=1,
            )  # fmt: skip
            streams = client.jetstream(timeout=_TIMEOUT)
            queue = api.RetentionPolicy.WORK_QUEUE
            await streams.add_stream(name=WORK_STREAM, subjects=[*subjects.QUEUED], retention=queue)
            await streams.add_stream(name=PUBLIC_STREAM, subjects=[*subjects.PUBLIC])
            return cls(client, await streams.create_object_store(BUCKET))
        except (OSError, NatsError) as error:
            raise FleetError(f"Can't use NATS at {address.url}: {error}") from error

    async def publish(self, subject: str, data: bytes, message_id: str | None = None) -> None:
        headers = {api.Header.MSG_ID.value: message_id} if message_id else {}
        if len(data) > self._client.max_payload - _HEADROOM:
            headers[_STORED_AS] = f"messages/{uuid.uuid4().hex}"
            await self.put_blob(headers[_STORED_AS], data)
            data = b""
        await self._streams.publish(subject, data, headers=headers or None)

    async def consume(self, pattern: str, receiver: Receiver) -> None:
        async def receive(message: Msg) -> None:
            stored = await self._deliver(message, receiver)
            await message.ack()
            if stored:
                await self._objects.delete(stored)

        group = re.sub(r"\W", "_", pattern)
        await self._streams.subscribe(
            pattern, queue=group, stream=WORK_STREAM, cb=receive, manual_ack=True
        )

    async def follow(self, receiver: Receiver) -> None:
        async def receive(message: Msg) -> None:
            await self._deliver(message, receiver)

        await self._streams.subscribe(">", stream=PUBLIC_STREAM, cb=receive, ordered_consumer=True)

    async def _deliver(self, message: Msg, receiver: Receiver) -> str | None:
        stored = (message.headers or {}).get(_STORED_AS)
        data = await self.get_blob(stored) if stored else message.data
        if data is None:
            return None
        await deliver(receiver, data)
        return stored

    async def put_blob(self, name: str, data: bytes) -> None:
        await self._objects.put(name, data)

    async def get_blob(self, name: str) -> bytes | None:
        try:
            return (await self._objects.get(name)).data or b""
        except NotFoundError:
            return None

    async def close(self) -> None:
        await self._client.close()
