"""Running and timing commands."""

import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


class BenchmarkError(Exception):
    """Something failed, so its time means nothing."""


@dataclass(frozen=True)
class Outcome:
    seconds: float
    stdout: str


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str | Path]
    folder: Path | None = None
    # None inherits the caller's, which no timed installer does.
    environment: Mapping[str, str] | None = None

    def run(self, watch: Callable[[subprocess.Popen[bytes]], None] | None = None) -> Outcome:
        """Runs to a successful end. `watch` is given the process while it lives."""
        # Files, not pipes: nothing has to read them while the clock runs.
        with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
            start = time.perf_counter()
            with subprocess.Popen(
                self.arguments,
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
            ) as process:
                if watch:
                    watch(process)
            seconds = time.perf_counter() - start
            stdout.seek(0)
            stderr.seek(0)
            if process.returncode != 0:
                lines = (stdout.read() + stderr.read()).decode(errors="replace").splitlines()
                heading = f"`{self}` ended with status {process.returncode}"
                raise BenchmarkError("\n".join([heading, *lines[-20:]]))
            return Outcome(seconds, stdout.read().decode(errors="replace"))

    def time(self) -> float:
        return self.run().seconds

    def __str__(self) -> str:
        return shlex.join(map(str, self.arguments))


def program(name: str) -> Path:
    found = shutil.which(name)
    if found is None:
        raise BenchmarkError(f"the benchmark needs `{name}` on PATH")
    return Path(found)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
