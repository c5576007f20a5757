"""Every page that was fetched, by hash: raw, as text, and as passages."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

import zstandard

from ..contracts.pages import Page
from ..sources.source import Located
from .database import open_database, read_only

MIGRATIONS = (
    """
    CREATE TABLE blobs (sha256 TEXT PRIMARY KEY, zstd BLOB NOT NULL);
    CREATE TABLE fetches (
        url TEXT, version TEXT, raw TEXT NOT NULL, text TEXT NOT NULL, page TEXT NOT NULL,
        run_id TEXT NOT NULL, PRIMARY KEY (url, version)
    );
    CREATE INDEX fetches_by_run ON fetches (run_id);
    """,
)


class Archive:
    def __init__(self, path: Path):
        self._db = open_database(path, MIGRATIONS)

    def page(self, located: Located) -> Page | None:
        query = "SELECT page FROM fetches WHERE url = ? AND version = ?"
        row = self._db.execute(query, (located.url, located.version)).fetchone()
        return Page.model_validate_json(self.text(row[0]) or "") if row else None

    def add(self, located: Located, raw: str, page: Page, run_id: str) -> None:
        with self._db:
            hashes = [self._put(text) for text in (raw, page.text, page.model_dump_json())]
            row = (located.url, located.version, *hashes, run_id)
            self._db.execute("INSERT INTO fetches VALUES (?, ?, ?, ?, ?, ?)", row)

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
