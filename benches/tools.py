"""The workload's five tools: starting them, and checking that they work."""

import shutil
from pathlib import Path

from .installers import Installer
from .process import BenchmarkError, Command

# Each command, and the version that it must print.
VERSIONS = {
    "gh": "2.102.0",
    "yt-dlp": "2026.12.12",
    "twitter": "0.8.5",
    "bili": "0.6.2",
    "mcporter": "0.12.3",
}


def commands(installer: Installer, project: Path) -> dict[str, Command]:
    """`TOOL --version` for each, as a shell with the project's tools on PATH would start it."""
    environment = installer.environment()
    path = ":".join([*installer.tool_folders(project), environment["PATH"]])
    found = {}
    for tool in VERSIONS:
        executable = shutil.which(tool, path=path)
        if executable is None:
            raise BenchmarkError(f"{installer.name} did not install {tool}")
        found[tool] = Command([executable, "--version"], project, environment | {"PATH": path})
    return found


def verify(installer: Installer, project: Path) -> dict[str, float]:
    """Starts each tool once, and returns the seconds that it took."""
    seconds = {}
    for tool, command in commands(installer, project).items():
        outcome = command.run()
        if VERSIONS[tool] not in outcome.stdout:
            raise BenchmarkError(
                f"{installer.name}'s {tool} printed {outcome.stdout!r}, not {VERSIONS[tool]}"
            )
        seconds[tool] = outcome.seconds
    return seconds
