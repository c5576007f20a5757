"""What the CrawlCache needs from any source, and how a `--source` value becomes one."""

import os
from pathlib import Path
from typing import NamedTuple, Protocol

from ..contracts.errors import SourceError
from ..contracts.pages import Outline, Page, Site
from .addresses import is_url

SAMPLE = "sample"
ARCHIVED = "archived:"
"""Before a source's name: use what the workspace holds of it, and never go to the source itself."""


class Located(NamedTuple):
    title: str
    url: str
    version: str
    """Changes when the page does."""


class Fetched(NamedTuple):
    raw: str
    """The page as the source has it."""
    revision: str


class Source(Protocol):
    """Methods may block. The CrawlCache calls them off its event loop, one at a time."""

    site: Site

    def locate(self, address: str) -> Located | None:
        """The page that a title or URL leads to, redirects followed."""
        ...

    def find(self, name: str) -> list[str]: ...

    def suggest(self, name: str) -> list[str]: ...

    def outline(self, title: str) -> Outline | None: ...

    def backlinks(self, title: str) -> list[str]: ...

    def members(self, category: str) -> list[str]: ...

    def search(self, phrase: str, limit: int) -> list[str]: ...

    def fetch(self, title: str) -> Fetched: ...

    def parse(self, title: str, raw: str) -> Page: ...

    def close(self) -> None: ...


def source_file(name: str) -> Path:
    """The export that `name` stands for. Raises if there is none."""
    if name == SAMPLE:
        return Path(__file__).parent / "sample" / "wiki.xml"
    wanted = "Give a MediaWiki export (.xml, .gz, .bz2 or .7z), or `sample`."
    if is_url(name):
        raise SourceError(f"{name} is an address, and live wikis can't be read yet. {wanted}")
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib raises for an unknown user)
    if not path.exists():
        raise SourceError(f"{name} does not exist. {wanted}")
    if not path.is_file():
        raise SourceError(f"{name} is not a file. {wanted}")
    return path.resolve()
