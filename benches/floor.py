"""The floor: fetching, hashing and unpacking the locked archives, and nothing else."""

import hashlib
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import disk
from .archives import Archive
from .process import BenchmarkError, Command, program, say

CONNECTIONS = 16


class Floor:
    def __init__(self, archives: list[Archive], folder: Path) -> None:
        for name in ("curl", "tar", "unzip", "zstd"):
            program(name)
        self.folder = folder
        self.archives = {
            f"{number}-{archive.url.rpartition('/')[2]}": archive
            for number, archive in enumerate(archives)
        }

    def time(self) -> float:
        disk.empty(self.folder)
        os.sync()
        start = time.perf_counter()
        with (
            ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool,
            subprocess.Popen(self._curl(), cwd=self.folder, stderr=subprocess.PIPE) as curl,
        ):
            # Each archive is unpacked as soon as it has arrived.
            list(pool.map(self._unpack, (line.decode().strip() for line in curl.stderr or ())))
        seconds = time.perf_counter() - start
        if curl.returncode != 0:
            raise BenchmarkError(f"curl ended with status {curl.returncode}")
        say(f"  floor: {seconds:.2f} s")
        return seconds

    def fetched(self) -> tuple[int, int]:
        """The number and bytes of the archives."""
        return len(self.archives), sum((self.folder / n).stat().st_size for n in self.archives)

    def _curl(self) -> list[str]:
        arguments = ["curl", "--silent", "--no-progress-meter", "--fail", "--location"]
        arguments += ["--retry", "2", "--parallel", "--parallel-max", str(CONNECTIONS)]
        # On stderr, because curl buffers stdout.
        arguments += ["--write-out", "%{stderr}%{filename_effective}\n"]
        for name, archive in self.archives.items():
            arguments += ["--output", name, archive.url]
        return arguments

    def _unpack(self, name: str) -> None:
        archive, path = self.archives[name], self.folder / name
        with path.open("rb") as file:
            if hashlib.file_digest(file, archive.algorithm).digest() != archive.digest:
                raise BenchmarkError(f"{archive.url} does not have the locked hash")
        into = self.folder / f"{name}.unpacked"
        into.mkdir()
        if name.endswith(".conda"):
            for part in ("info-*", "pkg-*"):
                Command(["sh", "-c", 'unzip -p "$0" "$1" | tar --zstd -x', path, part], into).run()
        elif name.endswith(".whl"):
            Command(["unzip", "-q", path], into).run()
        else:
            Command(["tar", "-xf", path], into).run()
