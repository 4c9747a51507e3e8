"""Times reach against pixi and mise on the same five tools. See docs/performance.md."""

import argparse
import json
import os
import platform
import sys
from dataclasses import asdict
from pathlib import Path

from . import cases, disk, machine, programs, report
from .installers import PEERS, Reach
from .process import BenchmarkError, say

PAGE = programs.CHECKOUT / "docs" / "performance.md"
BEGIN = "<!-- results: written by `python3 -m benches --write` -->\n"
END = "<!-- end of results -->\n"


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m benches", description=__doc__)
    add = parser.add_argument
    add("--reach", type=Path, metavar="PATH", help="time this archive or binary, not a new build")
    add("--runs", type=int, default=5, metavar="N", help="installs per case (default: 5)")
    add("--cases", nargs="+", choices=cases.NAMES, default=cases.NAMES, help="default: all")
    add("--peers", nargs="*", choices=PEERS, default=list(PEERS), help="alone: only reach")
    add("--work", type=Path, default=programs.CHECKOUT / "benches" / ".work", metavar="DIR")
    add("--json", action="store_true", help="print every sample as JSON, not the tables")
    add("--write", action="store_true", help="put the tables into docs/performance.md")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if options.write and {*options.cases, *options.peers} != {*cases.NAMES, *PEERS}:
        parser.error("--write replaces every table, so it needs every case and both peers")
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        parser.error("the workload and the peers are pinned for Linux on x86-64")
    return options


def run(options: argparse.Namespace) -> None:
    # Read first: building reach raises it.
    load = os.getloadavg()[0]
    work = options.work.resolve()
    homes = disk.empty(work / "benchmark-homes")
    reach = Reach(programs.reach(options.reach, homes / "binary"), homes / "reach")
    peers = [
        kind(programs.peers(work) / name, homes / name)
        for name, kind in PEERS.items()
        if name in options.peers
    ]
    setting = machine.describe([reach, *peers], work, load)
    results = cases.measure(options.cases, reach, peers, options.runs, homes)
    disk.empty(homes)

    tables = report.markdown(results, setting, options.runs)
    document = json.dumps({"machine": asdict(setting), **asdict(results)}, indent=2) + "\n"
    (work / "results.json").write_text(document)
    sys.stdout.write(document if options.json else tables)
    say(f"Every sample is in {work / 'results.json'}")
    if options.write:
        write_page(tables)


def write_page(tables: str) -> None:
    before, _, rest = PAGE.read_text().partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise BenchmarkError(f"{PAGE} has lost the comments that mark its results")
    PAGE.write_text(f"{before}{BEGIN}\n{tables}\n{END}{after}")


if __name__ == "__main__":
    try:
        run(parse())
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")
