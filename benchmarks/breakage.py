"""The chaos test at full size: 50 zones on two Ray nodes, with every fault in turn.

    python benchmarks/breakage.py pages.xml.gz [BUDGET]

The default budget has room for every record and for the lost calls. 20000 has not.
"""

import sys
import tempfile
from pathlib import Path

from standing import richest  # isort: skip

from chaos import disturb
from cluster import Cluster


def main(dump: str, budget: str = "1000000", count: str = "50") -> None:
    dump = str(Path(dump).resolve())
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder)) as cluster:
        cluster.up()
        report = disturb(cluster, richest(dump, int(count)), dump, int(budget), 16, 0.05, print)
    lost = [package.usage.lost_tokens for package in report.packages.values()]
    print(f"{len(report.packages)} packages; {report.repeated:,} messages repeated or malformed")
    in_flight = sum(report.in_flight.values())
    print(f"{report.calls:,} calls; {report.paid_again} paid again, of {in_flight} in flight")
    print(f"{report.billed:,} tokens billed; {sum(lost):,} lost, in {sum(map(bool, lost))} zones")
    print(f"zones whose records differ from the undisturbed run's: {report.differing()}")
    report.check(int(budget))
    print("every zone ended once, within its budget")


if __name__ == "__main__":
    main(*sys.argv[1:])
