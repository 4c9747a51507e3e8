"""Times what the sandbox adds to a call: `python3 -m benches.sandbox target/release/reach`.

The tool is a shell script that prints one line, so the difference is reach's own: the proxy, the
private folder, and the start that confines itself. It needs no network.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from . import channel
from .process import BenchmarkError, Command

TARGET_MS = 10
CASES = {"call": ["call", "tiny", "version"], "run": ["run", "tiny"]}


def apply(reach: Path, folder: Path, sandbox: bool) -> dict[str, Command]:
    project = folder / f"sandbox-{sandbox}"
    project.mkdir()
    key = f"sandbox: {str(sandbox).lower()}\n"
    (project / "reach.yaml").write_text(key + channel.manifest(["tiny"]))
    environment = {
        "PATH": "/usr/bin:/bin",
        "REACH_HOME": str(folder / "home"),
        "REACH_CONDA_MIRROR": (folder / "channel").as_uri(),
    }
    Command([reach, "apply", "--trust"], project, environment).run()
    return {name: Command([reach, *words], project, environment) for name, words in CASES.items()}


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python3 -m benches.sandbox", description=__doc__)
    parser.add_argument("reach", type=Path, help="the binary to time")
    parser.add_argument("--runs", type=int, default=200, metavar="N", help="default: 200")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    met = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        channel.write_channel(folder / "channel", ["tiny"])
        free, confined = (apply(options.reach.resolve(), folder, it) for it in (False, True))
        for case in CASES:
            # In turns, so that a change in the machine's load falls on both.
            pairs = [(free[case].time(), confined[case].time()) for _ in range(options.runs)]
            without, within = (median(times) * 1000 for times in zip(*pairs, strict=True))
            added = within - without
            verdict = "met" if added <= TARGET_MS else "missed"
            print(f"{case}: +{added:.1f} ms on {without:.1f} ms; at most +{TARGET_MS}: {verdict}")
            met &= added <= TARGET_MS
    return met


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")
