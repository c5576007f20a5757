"""Streams the export out of a .7z archive, as Fandom ships them, with no temporary file."""

from collections.abc import Callable
from pathlib import Path

import py7zr
from py7zr.exceptions import ArchiveError, PasswordRequired
from py7zr.io import NullIO, Py7zIO, WriterFactory

from ..contracts.errors import SourceError


class _Pipe(NullIO, WriterFactory):
    def __init__(self, feed: Callable[[bytes], None]):
        super().__init__()
        self.feed = feed

    def create(self, filename: str) -> Py7zIO:
        return self

    def write(self, data: bytes | bytearray) -> int:
        self.feed(bytes(data))
        return len(data)


def stream_member(path: Path, feed: Callable[[bytes], None]) -> None:
    """Reads the largest `.xml` file in the archive, or else its largest file."""
    try:
        # Given an open file, py7zr unpacks on this thread, where `feed` expects to run.
        with path.open("rb") as file, py7zr.SevenZipFile(file) as archive:
            files = [member for member in archive.list() if not member.is_directory]
            if not files:
                raise SourceError(f"{path} is an empty archive.")
            best = max(files, key=lambda m: (m.filename.lower().endswith(".xml"), m.uncompressed))
            archive.extract(targets=[best.filename], factory=_Pipe(feed))
    except PasswordRequired:
        raise SourceError(f"{path} needs a password: unpack it first.") from None
    except ArchiveError:
        raise SourceError(f"{path} is truncated or damaged: download it again.") from None
