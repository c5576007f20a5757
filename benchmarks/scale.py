"""From 30 zones to 300: the same 30 in ten renamed copies of the wiki, with no model.

    python benchmarks/scale.py pages.xml.gz

A copy has a qualifier on each title, link and category, as in "Dorne (copy 3)". The prose is the
same in all, so a search in the tenfold wiki has ten times the hits. The small wiki is one copy.
"""

import gzip
import re
import sys
import tempfile
import time
from pathlib import Path

from standing import fleet, richest  # isort: skip

from loremaster.sources.dump import Dump
from running import job
from speed import INDEX, run

ZONES, COPIES = 30, 10
# A child's own count of its peak starts from its parent's, and this parent has held the wiki.
PEAK = 'print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)'
NAMED = re.compile(r'(<title>|<redirect title=")(?!Template:)([^<"]+)')
LINK = re.compile(r"\[\[(?!File:|Image:)([^\[\]|#{}\n]+)(#[^\[\]|\n]*)?(\|?)")


def renamed(title: str, number: int) -> str:
    title = title.rstrip()
    return f"{title[:-1]}, copy {number})" if title.endswith(")") else f"{title} (copy {number})"


def write_copies(dump: str, path: Path, copies: int) -> str:
    text = gzip.decompress(Path(dump).read_bytes()).decode()
    start, end = text.index("<page>"), text.rindex("</page>") + len("</page>")
    with gzip.open(path, "wt", compresslevel=1, encoding="utf-8") as file:
        file.write(text[:start])
        for n in range(copies):

            def link(found: re.Match[str], n: int = n) -> str:
                label = found[3] or ("" if ":" in found[1] else f"|{found[1]}")
                return f"[[{renamed(found[1], n)}{found[2] or ''}{label}"

            file.write(
                LINK.sub(link, NAMED.sub(lambda m, n=n: m[1] + renamed(m[2], n), text[start:end]))
            )
        file.write(text[end:])
    return str(path)


def research(dump: str, zones: list[str]) -> float:
    memory: list[dict[str, float]] = []
    sizes: list[int] = []
    with fleet() as running:

        def completed(event: object, package: bytes) -> None:
            sizes.append(len(package))
            if len(sizes) % ZONES == 0:
                memory.append(running.megabytes_by_name())

        Dump(dump, running.workspace.indexes).close()
        running.run(job("Westfall"))
        began, used = time.perf_counter(), sum(running.cpu_seconds().values())
        running.run(job(*zones, source=dump), completed)
        each = (time.perf_counter() - began) / len(zones)
        used = (sum(running.cpu_seconds().values()) - used) / len(zones)
        disk = sum(p.stat().st_size for p in running.workspace.folder.glob("*.sqlite")) >> 20
    size = sum(sizes) // len(sizes) >> 10
    print(
        f"{len(zones)} zones: {each:.2f} s, {used:.2f} CPU s and {size} KB each; {disk} MB stored"
    )
    print(f"  MB after each {ZONES}:", *(f"{sum(each.values()):,.0f}" for each in memory))
    for name in memory[0]:
        if memory[-1].get(name, 0) > memory[0][name] + 10:
            print(f"    {name:16}", *(f"{each.get(name, 0):,.0f}" for each in memory), flush=True)
    return each


def main(dump: str) -> None:
    zones, figures = richest(dump, ZONES), []
    for copies in (1, COPIES):
        with tempfile.TemporaryDirectory() as folder:
            export = write_copies(dump, Path(folder, "wiki.xml.gz"), copies)
            said, _, _ = run(folder, sys.executable, "-c", INDEX + PEAK, export)
            seconds, peak = map(float, said.split())
            print(f"{copies} of the wiki: indexed in {seconds:.1f} s, {peak:.0f} MB at peak")
            each = research(export, [renamed(zone, n) for n in range(copies) for zone in zones])
            figures.append((seconds, peak, each))
    ratios = [large / small for small, large in zip(*figures, strict=True)]
    print("ratios: indexing {:.1f}, its memory {:.2f}, time a zone {:.2f}".format(*ratios))


if __name__ == "__main__":
    main(*sys.argv[1:])
