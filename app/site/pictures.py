"""The site's three drawings: the map of zones, a zone's cast, and one entity's ties."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ...contracts.package import Package
from ...contracts.records import Faction, Record
from .addresses import Addresses
from .drawing import Drawing, Edge, Node, around, network
from .ties import LEGEND, Tie, ties_among

_MOST_OF_A_CAST = 32
_MOST_AROUND = 20
_MOST_WITH_OUTSKIRTS = 20
"""On a map of more zones, neighbours that were not researched are left off."""
_MOST_ZONES = 300


def unslug(name: str) -> str:
    return name.replace("-", " ").title()


def zone_map(packages: Mapping[str, Package], addresses: Addresses) -> Drawing | None:
    pairs = {
        tuple(sorted((name, other)))
        for name, package in packages.items()
        for other in package.zone_data.connected_zones
        if other != name and (other in packages or len(packages) <= _MOST_WITH_OUTSKIRTS)
    }
    linked = Counter(name for pair in sorted(pairs) for name in pair)
    nodes = {
        name: Node(name, packages[name].zone_name, addresses.zones[name], "zone")
        if name in packages
        else Node(name, unslug(name), None, "outside")
        for name, _ in linked.most_common(_MOST_ZONES)
    }
    edges = [
        Edge(nodes[a], nodes[b], "road") for a, b in sorted(pairs) if a in nodes and b in nodes
    ]
    return network(list(nodes.values()), edges) if edges else None


def cast(package: Package, addresses: Addresses) -> Drawing | None:
    everyone: list[Record] = [*package.npcs, *package.factions]
    tied = {end for tie in ties_among(everyone) for end in tie[:2]}
    leading = sorted((r for r in everyone if r.id in tied), key=lambda record: -record.importance)
    ties = ties_among(leading[:_MOST_OF_A_CAST])
    tied = {end for tie in ties for end in tie[:2]}
    nodes = {record.id: _node(record, addresses) for record in leading if record.id in tied}
    return network(list(nodes.values()), _edges(ties, nodes)) if ties else None


def circle(
    record: Record, ties: Sequence[Tie], records: Mapping[str, Record], addresses: Addresses
) -> Drawing | None:
    def other(tie: Tie) -> Record:
        return records[tie.end if tie.start == record.id else tie.start]

    chosen = sorted(ties, key=lambda tie: (tie.kind != "enemy", tie.former, -other(tie).importance))
    chosen = sorted(chosen[:_MOST_AROUND], key=lambda tie: list(LEGEND).index(tie.kind))
    centre = Node(record.id, record.called, None, "centre")
    nodes = {other(tie).id: _node(other(tie), addresses) for tie in chosen}
    edges = _edges(chosen, nodes | {record.id: centre})
    return around(centre, list(nodes.values()), edges) if edges else None


def _node(record: Record, addresses: Addresses) -> Node:
    look = "faction" if isinstance(record, Faction) else "person"
    look += " hostile" * getattr(record, "hostile", False)
    return Node(record.id, record.called, addresses.of(record.id), look)


def _edges(ties: Sequence[Tie], nodes: Mapping[str, Node]) -> list[Edge]:
    edges: list[Edge] = []
    for tie in reversed(ties):  # The most telling are drawn last, on top.
        start, end, word = nodes[tie.start], nodes[tie.end], "former " * tie.former + tie.word
        first, second = (start, end) if tie.kind == "member" else (end, start)
        title = f"{first.name} and {second.name}: {word}"
        edges.append(Edge(start, end, tie.kind + " former" * tie.former, title))
    return edges
