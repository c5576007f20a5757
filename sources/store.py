"""What the workspace remembers of a live source, so that nothing is asked for twice.

Like an index, it is derived: deleting it costs only requests.
"""

import sqlite3
from pathlib import Path
from typing import TypeVar

import msgspec
import zstandard

from ..contracts.errors import WorkspaceError
from ..contracts.names import short_hash

T = TypeVar("T")
VERSION = 1


class Store:
    """Values by kind and key."""

    def __init__(self, folder: Path, address: str):
        self._path = folder / f"{short_hash(address, 32)}-live-v{VERSION}.sqlite"
        folder.mkdir(parents=True, exist_ok=True)
        try:
            self._db = self._open()
        except sqlite3.DatabaseError:
            self._path.unlink()
            self._db = self._open()

    def _open(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path)
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE IF NOT EXISTS"
            " held (kind TEXT, key TEXT, value BLOB, PRIMARY KEY (kind, key));"
        )
        return db

    def get(self, kind: str, key: str, shape: type[T]) -> T | None:
        query = "SELECT value FROM held WHERE kind = ? AND key = ?"
        row = self._db.execute(query, (kind, key)).fetchone()
        return row and msgspec.msgpack.decode(zstandard.decompress(row[0]), type=shape)

    def keys(self, kind: str) -> list[str]:
        query = "SELECT key FROM held WHERE kind = ? ORDER BY rowid"
        return [key for (key,) in self._db.execute(query, (kind,))]

    def put(self, kind: str, key: str, value: object) -> None:
        packed = zstandard.compress(msgspec.msgpack.encode(value), 1)
        self._change("REPLACE INTO held VALUES (?, ?, ?)", kind, key, packed)

    def forget(self, kind: str, key: str | None = None) -> None:
        """With no key, all of the kind."""
        self._change("DELETE FROM held WHERE kind = ?1 AND (?2 IS NULL OR key = ?2)", kind, key)

    def _change(self, statement: str, *values: object) -> None:
        try:
            with self._db:
                self._db.execute(statement, values)
        except sqlite3.OperationalError as error:
            raise WorkspaceError(f"{self._path} can't be written: {error}.") from None

    def close(self) -> None:
        self._db.close()
