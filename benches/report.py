"""A run's results as Markdown, each beside its target."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

from . import scaling, tools
from .installers import PEERS
from .machine import Machine
from .results import Results

# Each case's title, and the most that reach may take of the faster peer's time.
COMPARISONS = {
    "cold": ("Cold: no lock, empty caches", 0.55),
    "locked": ("Cold, with a lock", 0.65),
    "second": ("A second checkout, warm store", 0.7),
    "no-op": ("Nothing to do", 0.25),
}
QUICK_SECONDS = 0.010
LAUNCHER_SECONDS = 0.003
DISK_RATIO = 1.0
OWN_MEMORY_BYTES = 300_000_000
# A cost that should not grow at all still differs by this factor from noise alone.
NOISE = 1.25

Row = Sequence[str]


def markdown(results: Results, machine: Machine, runs: int) -> str:
    names = list(machine.versions)
    shapes = [shape.name for shape in scaling.SHAPES]
    ratio = "Against the faster peer"
    sections = [
        _setting(results, machine, runs),
        _table(["Case", *names, ratio, "Target"], _comparisons(results, names)),
        _table(["Case", "Measured", "Target"], _budgets(results)),
        _floor(results),
        _table(["One cold install", *names], _footprints(results, names)),
        _table(["`--version`", *names, ratio], _starts(results, names)),
        _table(["Scaling", *shapes, "Growth with tools", "With projects"], _scaling(results)),
    ]
    return "\n\n".join(section for section in sections if section) + "\n"


def _setting(results: Results, machine: Machine, runs: int) -> str:
    versions = ", ".join(f"{name} {version}" for name, version in machine.versions.items())
    failures = ", ".join(f"{name} {count}" for name, count in Counter(results.failures).items())
    return (
        f"Measured on {machine.date} with `python3 -m benches --runs {runs}`: {versions}.\n"
        f"{machine.processor}, {machine.cores} cores, {machine.memory_bytes / 2**30:.0f} GiB, "
        f"{machine.system}, {machine.file_system}; load {machine.load:.2f} at the start.\n"
        "Times are medians, with the lower and upper quartile in brackets. "
        f"Failed installs: {failures or 'none'}."
    )


def _comparisons(results: Results, names: list[str]) -> Iterator[Row]:
    for case, (title, target) in COMPARISONS.items():
        if "reach" in results.seconds.get(case, {}):
            ratio = _ratio(results, case)
            verdict = _verdict(f"{target}×", ratio <= target) if ratio else ""
            yield [title, *_cells(results, case, names), _times(ratio), verdict]


def _budgets(results: Results) -> Iterator[Row]:
    if "launcher" in results.seconds:
        alone = results.median("launcher", "alone")
        added = results.median("launcher", "launcher") - alone
        measured = f"{added * 1000:+.1f} ms on {_duration(alone)}"
        verdict = _verdict(f"+{_duration(LAUNCHER_SECONDS)}", added <= LAUNCHER_SECONDS)
        yield ["A launcher in front of a program", measured, verdict]
    for case in ("check", "plan"):
        if case in results.seconds:
            met = results.median(case, "reach") <= QUICK_SECONDS
            verdict = _verdict(_duration(QUICK_SECONDS), met)
            yield [f"`reach {case}`", *_cells(results, case, ["reach"]), verdict]
    disks = [results.footprints[peer].disk for peer in PEERS if peer in results.footprints]
    if disks:
        ratio = results.footprints["reach"].disk / min(disks)
        verdict = _verdict(f"{DISK_RATIO}×", ratio <= DISK_RATIO)
        yield ["Disk with caches, against the smaller peer", _times(ratio), verdict]
    if "reach" in results.footprints:
        own = results.footprints["reach"].memory.own
        verdict = _verdict(_megabytes(OWN_MEMORY_BYTES), own <= OWN_MEMORY_BYTES)
        yield ["reach's own peak memory in a cold apply", _megabytes(own), verdict]


def _floor(results: Results) -> str:
    if results.archives is None:
        return ""
    count, size = results.archives
    text = (
        f"The floor, for {count} archives and {_megabytes(size)}, is "
        f"{_summary(results.seconds['locked']['floor'])}."
    )
    if "reach" in results.seconds["locked"]:
        ratio = results.median("locked", "reach") / results.median("locked", "floor")
        text += f" With a lock, reach takes {_times(ratio)} that."
    return text


def _footprints(results: Results, names: list[str]) -> Iterator[Row]:
    if all(name in results.footprints for name in names):
        each = [results.footprints[name] for name in names]
        yield ["Peak memory, own", *(_megabytes(f.memory.own) for f in each)]
        yield ["Peak memory, with children", *(_megabytes(f.memory.with_children) for f in each)]
        yield ["Disk", *(_megabytes(f.disk) for f in each)]
        yield ["Disk, without caches", *(_megabytes(f.disk_without_caches) for f in each)]


def _starts(results: Results, names: list[str]) -> Iterator[Row]:
    for tool in tools.VERSIONS:
        for case, when in ((f"first start of {tool}", "first"), (f"start of {tool}", "later")):
            if case in results.seconds:
                ratio = _times(_ratio(results, case))
                yield [f"{tool}, {when}", *_cells(results, case, names), ratio]


def _scaling(results: Results) -> Iterator[Row]:
    for command in scaling.COMMANDS:
        case = f"scaling of {command}"
        if case in results.seconds:
            row = [f"`reach {command}`", *_cells(results, case, [s.name for s in scaling.SHAPES])]
            # Only `gc` has to look at other projects.
            limits = {
                scaling.MORE_TOOLS: scaling.MORE_TOOLS.tools / scaling.BASE.tools,
                scaling.MORE_PROJECTS: scaling.MORE_PROJECTS.projects if command == "gc" else NOISE,
            }
            for shape, limit in limits.items():
                growth = results.median(case, shape.name) / results.median(case, scaling.BASE.name)
                row.append(f"{_times(growth)}; {_verdict(f'{limit:g}×', growth <= limit)}")
            yield row


def _ratio(results: Results, case: str) -> float | None:
    peers = [results.median(case, peer) for peer in PEERS if peer in results.seconds[case]]
    return results.median(case, "reach") / min(peers) if peers else None


def _cells(results: Results, case: str, subjects: list[str]) -> list[str]:
    return [_summary(results.seconds[case][subject]) for subject in subjects]


def _summary(samples: list[float]) -> str:
    if len(samples) == 1:
        return _duration(samples[0])
    lower, median, upper = statistics.quantiles(samples, method="inclusive")
    scale = 1 if median >= 1 else 1000
    return f"{_duration(median)} ({_digits(lower * scale)}–{_digits(upper * scale)})"


def _duration(seconds: float) -> str:
    return f"{_digits(seconds)} s" if seconds >= 1 else f"{_digits(seconds * 1000)} ms"


def _digits(number: float) -> str:
    return f"{number:.3g}" if number < 100 else f"{number:.0f}"


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def _times(ratio: float | None) -> str:
    return "" if ratio is None else f"{ratio:.2f}×"


def _verdict(target: str, met: bool) -> str:
    return f"at most {target}: {'met' if met else '**missed**'}"


def _table(header: Row, rows: Iterator[Row]) -> str:
    body = list(rows)
    lines = [header, ["---"] * len(header), *body] if body else []
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
