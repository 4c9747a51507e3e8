"""The cases, and the order in which a run takes them."""

import json
import shutil
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from . import archives, scaling, tools
from .contender import Contender
from .floor import Floor
from .installers import Installer
from .results import Results, Trial

NAMES = (
    "cold",
    "locked",
    "floor",
    "no-op",
    "check",
    "plan",
    "launcher",
    "start",
    "second",
    "scaling",
)

# Samples for each of `--runs`: the shorter a command, the more it takes to see through the noise.
QUICK_SAMPLES = 20
START_SAMPLES = 4


def measure(
    cases: Collection[str], reach: Installer, peers: Sequence[Installer], runs: int, folder: Path
) -> Results:
    results = Results()
    if set(cases) - {"scaling"}:
        compared = {"cold", "locked", "no-op", "start", "second"} & set(cases)
        contenders = [Contender(each, results) for each in [reach, *(peers if compared else ())]]
        for contender in contenders:
            contender.prepare()
        _from_nothing(cases, contenders, runs, folder / "floor", results)
        _once_installed(cases, contenders, runs, results)
    if "scaling" in cases:
        scaling.measure(reach.executable, folder / "scaling", results, runs * QUICK_SAMPLES)
    return results


def _from_nothing(
    cases: Collection[str], contenders: list[Contender], runs: int, folder: Path, results: Results
) -> None:
    if "cold" in cases:
        results.interleave("cold", _each(contenders, Contender.cold), runs)
    trials = _each(contenders, Contender.locked) if "locked" in cases else {}
    if "floor" in cases:
        # It takes turns with the locked installs, which fetch the same archives.
        floor = Floor(archives.locked_in(contenders[0].committed / "reach.lock"), folder)
        results.interleave("locked", trials | {"floor": floor.time}, runs)
        results.archives = floor.fetched()
    elif trials:
        results.interleave("locked", trials, runs)


def _once_installed(
    cases: Collection[str], contenders: list[Contender], runs: int, results: Results
) -> None:
    reach, quick = contenders[0], runs * QUICK_SAMPLES
    if "no-op" in cases:
        results.interleave("no-op", _each(contenders, Contender.no_op), quick)
        for contender in contenders:
            tools.verify(contender.installer, contender.project)
    for name in ("check", "plan"):
        if name in cases:
            command = reach.installer.command(reach.project, name)
            results.interleave(name, {"reach": command.time}, quick)
    if "launcher" in cases:
        with _with_and_without_launcher(reach) as pair:
            results.interleave("launcher", pair, quick)
    if "start" in cases:
        starts = {c.installer.name: tools.commands(c.installer, c.project) for c in contenders}
        for tool in tools.VERSIONS:
            trials = {name: commands[tool].time for name, commands in starts.items()}
            results.interleave(f"start of {tool}", trials, runs * START_SAMPLES)
    if "second" in cases:
        results.interleave("second", _each(contenders, Contender.second_checkout), runs)


def _each(contenders: list[Contender], trial: Callable[[Contender], float]) -> dict[str, Trial]:
    return {contender.installer.name: partial(trial, contender) for contender in contenders}


@contextmanager
def _with_and_without_launcher(reach: Contender) -> Iterator[dict[str, Trial]]:
    """Puts `true` in gh's place: a real tool's start varies by more than a launcher adds."""
    launched = tools.commands(reach.installer, reach.project)["gh"]
    launcher, *arguments = launched.arguments
    generation = json.loads((Path(launcher).parent.parent / "generation.json").read_text())
    program = Path(generation["tools"]["gh"]["commands"]["gh"])
    original = program.rename(program.with_suffix(".original"))
    try:
        shutil.copy("/bin/true", program)
        alone = replace(launched, arguments=[str(program), *arguments])
        yield {"launcher": launched.time, "alone": alone.time}
    finally:
        original.replace(program)
