"""Peak memory of a process, and of it with its descendants, sampled from /proc.

`wait4` can't tell these apart: it reports the largest single process, whichever that was.
"""

import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

INTERVAL_SECONDS = 0.01


@dataclass
class Peak:
    """In bytes of resident memory."""

    own: int = 0
    with_children: int = 0

    def watch(self, process: subprocess.Popen[bytes]) -> None:
        while process.poll() is None:
            self.own = max(self.own, _status(process.pid, "VmHWM"))
            family = sum(_status(pid, "VmRSS") for pid in _family(process.pid))
            self.with_children = max(self.with_children, family, self.own)
            time.sleep(INTERVAL_SECONDS)


def _family(pid: int) -> list[int]:
    try:
        threads = list(Path(f"/proc/{pid}/task").iterdir())
    except OSError:
        return []
    children = [int(child) for thread in threads for child in _read(thread / "children").split()]
    # Until it executes its program, a new child shows its parent's memory as its own.
    started = [child for child in children if _command_line(child) != _command_line(pid)]
    return [pid, *(member for child in started for member in _family(child))]


def _command_line(pid: int) -> str:
    return _read(Path(f"/proc/{pid}/cmdline"))


def _status(pid: int, field: str) -> int:
    for line in _read(Path(f"/proc/{pid}/status")).splitlines():
        if line.startswith(f"{field}:"):
            return int(line.split()[1]) * 1024
    return 0


def _read(path: Path) -> str:
    """Empty for a process that has just ended."""
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""
