"""One installer's installs of the workload: cold, with a lock, warm, and with nothing to do."""

import os
import shutil
from pathlib import Path

from . import disk, tools
from .installers import WORKLOAD, Installer
from .memory import Peak
from .process import BenchmarkError, say
from .results import Footprint, Results

ATTEMPTS = 3
NOT_COMMITTED = shutil.ignore_patterns(".pixi", "node_modules")


class Contender:
    def __init__(self, installer: Installer, results: Results) -> None:
        self.installer = installer
        self.results = results
        self.project = installer.root / "project"
        # The project as a team would commit it, with its lock. It outlives each reset.
        self.committed = installer.root.with_name(f"{installer.name}-committed")

    def prepare(self) -> None:
        """An untimed install: it writes the lock, and warms any cache in front of the registries.

        Memory is watched here alone, so that watching slows no timed run.
        """
        installer, peak = self.installer, Peak()
        say(f"Preparing {installer.name}")
        self._from_nothing(WORKLOAD / installer.name, peak)
        tools.verify(installer, self.project)
        self.results.footprints[installer.name] = Footprint(
            peak, disk.usage(installer.root), disk.usage(installer.root, without=installer.cache)
        )
        shutil.copytree(self.project, self.committed, ignore=NOT_COMMITTED)

    def cold(self) -> float:
        return self._timed_from_nothing(WORKLOAD / self.installer.name)

    def locked(self) -> float:
        return self._timed_from_nothing(self.committed)

    def second_checkout(self) -> float:
        # Installers keep state by a project's path, so each checkout has a new one.
        number = len(list(self.installer.root.glob("checkout-*")))
        project = self.installer.check_out(self.committed, f"checkout-{number}")
        os.sync()
        seconds = self._install(project)
        tools.verify(self.installer, project)
        return seconds

    def no_op(self) -> float:
        return self._install(self.project)

    def _timed_from_nothing(self, source: Path) -> float:
        seconds = self._from_nothing(source)
        say(f"  {self.installer.name}: {seconds:.2f} s")
        os.sync()
        for tool, start in tools.verify(self.installer, self.project).items():
            self.results.add(f"first start of {tool}", self.installer.name, start)
        return seconds

    def _from_nothing(self, source: Path, peak: Peak | None = None) -> float:
        """A registry's hiccup should not cost the whole run. The report counts each failure."""
        for _ in range(ATTEMPTS):
            self.installer.reset()
            self.installer.check_out(source, self.project.name)
            os.sync()
            try:
                return self._install(self.project, peak)
            except BenchmarkError as error:
                say(str(error))
                self.results.failures.append(self.installer.name)
        raise BenchmarkError(f"{self.installer.name} failed {ATTEMPTS} times in a row")

    def _install(self, project: Path, peak: Peak | None = None) -> float:
        watch = peak.watch if peak else None
        return sum(command.run(watch).seconds for command in self.installer.install(project))
