"""Every page that was fetched, by hash, raw and as text."""

import hashlib
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import zstandard

from ..sources.source import Fetched, Located
from .database import open_database, read_only

MIGRATIONS = (
    """
    CREATE TABLE blobs (sha256 TEXT PRIMARY KEY, zstd BLOB NOT NULL);
    CREATE TABLE fetches (
        url TEXT, version TEXT, raw TEXT NOT NULL, revision TEXT NOT NULL,
        accessed_at TEXT NOT NULL, run_id TEXT NOT NULL, PRIMARY KEY (url, version)
    );
    CREATE INDEX fetches_by_run ON fetches (run_id);
    """,
)


class Archive:
    def __init__(self, path: Path):
        self._db = open_database(path, MIGRATIONS)

    def find(self, located: Located, *, or_latest: bool = False) -> tuple[Fetched, str] | None:
        """What was fetched, and when. With `or_latest`, another version will do."""
        row = self._db.execute(
            "SELECT * FROM fetches WHERE url = ?1 AND (version = ?2 OR ?3)"
            " ORDER BY version != ?2, rowid DESC",
            (located.url, located.version, or_latest),
        ).fetchone()
        return row and (Fetched(self.text(row["raw"]) or "", row["revision"]), row["accessed_at"])

    def add(self, located: Located, fetched: Fetched, run_id: str) -> tuple[Fetched, str]:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        with self._db:
            raw = self._put(fetched.raw)
            row = (located.url, located.version, raw, fetched.revision, now, run_id)
            self._db.execute("INSERT INTO fetches VALUES (?, ?, ?, ?, ?, ?)", row)
        return fetched, now

    def keep_text(self, text: str) -> None:
        with self._db:
            self._put(text)

    def _put(self, text: str) -> str:
        data = text.encode()
        sha256 = hashlib.sha256(data).hexdigest()
        packed = zstandard.compress(data, 1)
        self._db.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (sha256, packed))
        return sha256

    def text(self, sha256: str) -> str | None:
        return _text(self._db, sha256)

    def fetched(self, run_id: str) -> int:
        return self._db.execute(
            "SELECT count(*) FROM fetches WHERE run_id = ?", (run_id,)
        ).fetchone()[0]

    def close(self) -> None:
        self._db.close()


def archived_text(path: Path, sha256: str) -> str | None:
    """For readers, who need no lock."""
    with closing(read_only(path, MIGRATIONS)) as db:
        return _text(db, sha256)


def _text(db: sqlite3.Connection, sha256: str) -> str | None:
    row = db.execute("SELECT zstd FROM blobs WHERE sha256 = ?", (sha256,)).fetchone()
    return zstandard.decompress(row[0]).decode() if row else None
