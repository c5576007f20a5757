"""Collects the notes of a folder, of an archive of one, or a single note."""

import os
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

from ...contracts.errors import SourceError
from ...contracts.monsters import INVENTED
from ..encoding import decode

SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm")
ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
MAX_NOTE = 4 << 20
MAX_TOTAL = 256 << 20
MAX_NOTES = 20_000
MAX_DEPTH = 32
_OPENING = 2048
_NOT_NOTES = ("template", "templates", "templater", "node_modules", "__macosx", "trash")

_Entry = tuple[str, int, Callable[[], bytes]]
"""A path within the folder, the file's size, and a way to read it."""


def collect(path: Path, skipped: Callable[[str], None]) -> dict[str, bytes]:
    """Each note's bytes by its path within the folder. `skipped` is told why one was left out."""
    notes: dict[str, bytes] = {}
    total = 0
    try:
        for name, size, read in _entries(path, skipped):
            total += size if not path.is_dir() or _is_note(name) else 0
            if total > MAX_TOTAL or len(notes) >= MAX_NOTES:
                raise SourceError(f"{path} holds over {MAX_NOTES:,} notes or {MAX_TOTAL >> 20} MB.")
            if not _is_note(name):
                continue
            if size > MAX_NOTE:
                skipped(f"{name} is over {MAX_NOTE >> 20} MB.")
                continue
            try:
                notes[unicodedata.normalize("NFC", name.encode(errors="replace").decode())] = read()
            except OSError as error:
                if not path.is_dir():
                    raise
                skipped(f"{name} can't be read: {error.strerror}.")
    except (
        OSError,
        EOFError,
        RuntimeError,
        tarfile.TarError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise SourceError(f"{path} can't be read: {error}.") from None
    for name in [name for name, data in notes.items() if INVENTED in decode(data[:_OPENING])]:
        skipped(f"{name} is an invented monster. Delete its line {INVENTED} to make it canon.")
        del notes[name]
    if not notes:
        raise SourceError(f"{path} holds no notes ({', '.join(SUFFIXES)}).")
    tops = {name.partition("/")[0] for name in notes}
    if not path.is_dir() and len(tops) == 1 and all("/" in name for name in notes):
        notes = {name.partition("/")[2]: data for name, data in notes.items()}
    return dict(sorted(notes.items()))


def _is_left_out(folder: str) -> bool:
    return folder.startswith(".") or folder.lower().strip("_0123456789.- ") in _NOT_NOTES


def _is_note(name: str) -> bool:
    *folders, file = PurePosixPath(name).parts or ("",)
    drawing = file.lower().endswith(".excalidraw.md")
    wanted = file.lower().endswith(SUFFIXES) and not file.startswith(".") and not drawing
    return wanted and not any(map(_is_left_out, folders))


def _entries(path: Path, skipped: Callable[[str], None]) -> Iterator[_Entry]:
    if path.is_dir():
        yield from _walk(path, skipped)
    elif path.name.lower().endswith(".zip"):
        with zipfile.ZipFile(path) as archive:
            for info in archive.infolist():
                yield info.filename, info.file_size, lambda info=info: archive.read(info)
    elif path.name.lower().endswith(ARCHIVES):
        with tarfile.open(path) as archive:
            for member in archive:
                if member.isfile() and (file := archive.extractfile(member)):
                    yield member.name.removeprefix("./"), member.size, file.read
    else:
        yield path.name, path.stat().st_size, path.read_bytes


def _walk(root: Path, skipped: Callable[[str], None]) -> Iterator[_Entry]:
    """A link to a file outside the folder is not followed: the user named only the folder."""
    for folder, below, files in os.walk(
        root, onerror=lambda e: skipped(f"{e.filename}: {e.strerror}.")
    ):
        here = Path(folder)
        below[:] = sorted(name for name in below if not _is_left_out(name))
        if below and len(here.relative_to(root).parts) >= MAX_DEPTH:
            skipped(f"Folders over {MAX_DEPTH} deep were left out.")
            below.clear()
        for file in (here / name for name in sorted(files)):
            if file.is_file() and file.resolve().is_relative_to(root):
                yield file.relative_to(root).as_posix(), file.stat().st_size, file.read_bytes
