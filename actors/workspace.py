"""The folder that holds the database, the archive and the indexes."""

import fcntl
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ..contracts.errors import WorkspaceError


class WorkspaceBusy(WorkspaceError):
    """Another coordinator holds the lock."""


@dataclass(frozen=True)
class Workspace:
    folder: Path

    @property
    def database(self) -> Path:
        return self.folder / "loremaster.sqlite"

    @property
    def archive(self) -> Path:
        return self.folder / "archive.sqlite"

    @property
    def indexes(self) -> Path:
        return self.folder / "indexes"

    def lock(self) -> IO[str]:
        """Held until the file is closed or the process ends."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            file = (self.folder / "lock").open("a")
        except OSError as error:
            raise WorkspaceError(f"{self.folder} can't be a workspace: {error.strerror}.") from None
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            raise WorkspaceBusy(f"Another command is using the workspace {self.folder}.") from None
        return file
