"""Changes to a record that keep each value together with its evidence."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from ..contracts.findings import Evidence
from ..contracts.records import Record

_NAMES = ("name", "title")


def field_of(path: str) -> str:
    """`motivations[0]` is in `motivations`."""
    return path.partition("[")[0]


def content_fields(kind: type[Record]) -> list[str]:
    """The fields that say something about the entity."""
    return [n for n in kind.model_fields if n not in Record.model_fields and n not in _NAMES]


def values(record: Record) -> Iterator[tuple[str, Any, list[Evidence]]]:
    """Each filled field or list item that has evidence: its path, its value and that evidence."""
    by_path: dict[str, list[Evidence]] = {}
    for entry in record.evidence:
        by_path.setdefault(entry.field, []).append(entry)
    for path, evidence in by_path.items():
        name, _, index = path.partition("[")
        value = getattr(record, name)
        yield path, value[int(index[:-1])] if index else value, evidence


def clear(record: Record, name: str) -> None:
    setattr(record, name, type(record).model_fields[name].get_default(call_default_factory=True))
    record.evidence = [entry for entry in record.evidence if field_of(entry.field) != name]
    record.written = [claim for claim in record.written if claim.field != name]


def put(record: Record, name: str, value: object, evidence: Iterable[Evidence]) -> None:
    """Adds an item to a list, or replaces any other field."""
    items = getattr(record, name)
    if isinstance(items, list):
        path = f"{name}[{len(items)}]"
        items.append(value)
    else:
        path = name
        clear(record, name)
        setattr(record, name, value)
    record.evidence += dict.fromkeys(e.model_copy(update={"field": path}) for e in evidence)


def rewrite(record: Record, name: str, change: Callable[[str, Any], Any]) -> None:
    """Replaces each item of a list by `change(path, item)`. None and repeats leave it."""
    items: list[Any] = getattr(record, name)
    cited = [entry for entry in record.evidence if field_of(entry.field) == name]
    record.evidence = [entry for entry in record.evidence if field_of(entry.field) != name]
    setattr(record, name, [])
    for at, item in enumerate(items):
        new = change(f"{name}[{at}]", item)
        if new is not None and identity(new) not in map(identity, getattr(record, name)):
            put(record, name, new, (entry for entry in cited if entry.field == f"{name}[{at}]"))


def remove(record: Record, paths: Iterable[str]) -> None:
    paths = set(paths)
    for name in sorted(set(map(field_of, paths))):
        if name in paths:
            clear(record, name)
        else:
            rewrite(record, name, lambda path, item: None if path in paths else item)


def identity(item: object) -> Hashable:
    """Two items of a list are the same if they differ only in how they are described."""
    if isinstance(item, BaseModel):
        return repr(item.model_dump(exclude={"description", "former"}))
    return repr(item)


def absorb(record: Record, other: Record, fields: Iterable[str] | None = None) -> None:
    """Takes from `other` the fields that `record` lacks, and the list items that are new to it."""
    wanted = set(content_fields(type(record)) if fields is None else fields) - set(record.edited)
    taken: set[str] = set()
    for path, value, evidence in list(values(other)):
        name = field_of(path)
        held = getattr(record, name, None)
        new = identity(value) not in map(identity, held) if isinstance(held, list) else not held
        if name in wanted and new:
            put(record, name, value, evidence)
            taken.add(name)
    record.written += [c for c in other.written if c.field in taken and c not in record.written]
    if record.written:
        record.engine = "model"
