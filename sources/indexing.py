"""Builds an export's search and link index in one pass."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event

import msgspec
import zstandard

from ..contracts.errors import SourceError, WorkspaceError
from ..contracts.names import fold
from .export import ExportedPage, SiteInfo, read_export
from .wikitext import sections
from .wikitext.dialect import CATEGORY, TEMPLATE
from .wikitext.reader import read_skeleton

VERSION = 1
"""Part of an index's file name. An index is derived, so a new version just builds another."""

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA page_size = 16384;
PRAGMA cache_size = -16000;
CREATE TABLE site (info TEXT);
CREATE TABLE titles (
    id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT UNIQUE, folded TEXT, redirect TEXT,
    to_section INTEGER, timestamp TEXT
);
CREATE TABLE pages (id INTEGER PRIMARY KEY, revision TEXT, skeleton BLOB, wikitext BLOB);
CREATE TABLE links (target TEXT, source INTEGER);
CREATE TABLE members (category TEXT, member TEXT, is_category INTEGER);
CREATE TABLE templates (name TEXT PRIMARY KEY, body TEXT);
CREATE VIRTUAL TABLE words USING fts5(title, body, content='');
INSERT INTO words (words, rank) VALUES ('hashsize', 8000000), ('automerge', 16);
"""
_FINISH = """
CREATE INDEX by_folded ON titles (folded);
CREATE INDEX by_redirect ON titles (redirect) WHERE redirect != '';
CREATE INDEX by_target ON links (target, source);
CREATE INDEX by_category ON members (category);
"""
_NOINCLUDE = re.compile(r"<noinclude>.*?(?:</noinclude>|\Z)|</?(?:includeonly|onlyinclude)>", re.S)
_NOT_PLAIN = re.compile(r"(?<!\{)\{\{(?!\{)|\{\||\n|<(?:div|table|infobox|sup)", re.I)
_LONGEST_DEFINITION = 200
_ADD_WORDS = "INSERT INTO words (rowid, title, body) VALUES (?, ?, ?)"
_SEARCH_BATCH = 250

_Words = tuple[int | None, str, str]


def build_index(export: Path, index: Path, abandoned: Event) -> None:
    """Writes `index` whole or not at all. Setting `abandoned` stops it at the next page."""
    draft = index.with_suffix(".part")
    draft.unlink(missing_ok=True)
    site = SiteInfo()

    unsearched: list[_Words] = []

    def add(page: ExportedPage) -> None:
        if abandoned.is_set():
            raise SourceError(f"Indexing {export} was interrupted.")
        if words := _add(db, site, page):
            unsearched.append(words)
        # FTS5 flushes whenever another table is written, so it is fed in batches.
        if len(unsearched) >= _SEARCH_BATCH:
            db.executemany(_ADD_WORDS, unsearched)
            unsearched.clear()

    try:
        with closing(sqlite3.connect(draft)) as db:
            db.executescript(_SCHEMA)
            read_export(export, site, add)
            db.executemany(_ADD_WORDS, unsearched)
            (count,) = db.execute("SELECT count(*) FROM titles WHERE redirect = ''").fetchone()
            if not count:
                raise SourceError(f"{export} holds no articles.")
            info = {
                "name": site.name,
                "base": site.base,
                "language": site.language,
                "namespaces": site.dialect.namespaces,
                "first_letter": site.dialect.first_letter,
                "pages": count,
            }
            db.execute("INSERT INTO site VALUES (?)", (json.dumps(info),))
            db.executescript(_FINISH)
        draft.replace(index)
    except sqlite3.OperationalError as error:
        raise WorkspaceError(f"The index in {index.parent} can't be written: {error}.") from None
    finally:
        draft.unlink(missing_ok=True)


def _add(db: sqlite3.Connection, site: SiteInfo, page: ExportedPage) -> _Words | None:
    name = site.dialect.title(page.title.partition(":")[2])
    if page.namespace == TEMPLATE:
        body = _NOINCLUDE.sub("", page.text).strip()
        if len(body) <= _LONGEST_DEFINITION and not page.redirect and not _NOT_PLAIN.search(body):
            db.execute("REPLACE INTO templates VALUES (?, ?)", (name, sections.clean(body)))
    elif page.namespace == CATEGORY:
        parents = read_skeleton(name, sections.clean(page.text), site.dialect).categories
        db.executemany("INSERT INTO members VALUES (?, ?, 1)", ((p, name) for p in parents))
    elif site.dialect.is_content(page.namespace, page.title):
        return _add_article(db, site, page)
    return None


def _add_article(db: sqlite3.Connection, site: SiteInfo, page: ExportedPage) -> _Words | None:
    title = site.dialect.title(page.title)
    older = db.execute("SELECT id, timestamp FROM titles WHERE title = ?", (title,)).fetchone()
    if older and older[1] > page.timestamp:
        return None
    if older:
        db.execute("DELETE FROM titles WHERE id = ?", older[:1])
    target = site.dialect.title(page.redirect.lstrip(":")) if page.redirect else ""
    # Ids are never reused, so the rows of a replaced page join to nothing.
    number = db.execute(
        "INSERT INTO titles VALUES (NULL, ?, ?, ?, ?, ?)",
        (title, fold(site.dialect.bare(title)), target, "#" in page.redirect, page.timestamp),
    ).lastrowid
    if target:
        return None
    cleaned = sections.clean(page.text)
    skeleton = read_skeleton(title, cleaned, site.dialect)
    packed = msgspec.msgpack.encode(skeleton), zstandard.compress(page.text.encode(), -1)
    db.execute("INSERT INTO pages VALUES (?, ?, ?, ?)", (number, page.revision, *packed))
    targets = list({target for section in skeleton.sections for target in section.links})
    db.execute("INSERT INTO links SELECT value, ? FROM json_each(?)", (number, json.dumps(targets)))
    db.executemany(
        "INSERT INTO members VALUES (?, ?, 0)", [(c, title) for c in skeleton.categories]
    )
    return number, title, cleaned
