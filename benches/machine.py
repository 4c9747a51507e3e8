"""What a run's figures were measured on."""

import os
import platform
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .installers import Installer
from .process import Command


@dataclass(frozen=True)
class Machine:
    date: str
    processor: str
    cores: int
    memory_bytes: int
    system: str
    file_system: str
    # The minute's load average before the run: near 0 on an idle machine.
    load: float
    versions: dict[str, str]


def describe(installers: Sequence[Installer], work: Path, load: float) -> Machine:
    processors = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(":")[2].strip() for line in processors if "model name" in line)
    return Machine(
        date=time.strftime("%Y-%m-%d", time.gmtime()),
        processor=next(models, platform.machine()),
        cores=len(os.sched_getaffinity(0)),
        memory_bytes=os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"),
        system=platform.freedesktop_os_release()["PRETTY_NAME"],
        file_system=Command(["df", "--output=fstype", work]).run().stdout.split()[-1],
        load=load,
        versions={installer.name: _version(installer) for installer in installers},
    )


def _version(installer: Installer) -> str:
    installer.reset()
    words = installer.command(installer.root, "--version").run().stdout.split()
    return next(word for word in words if word[0].isdigit())
