"""Getting the programs under test: reach from this checkout, and its peers at fixed versions."""

import base64
import hashlib
import shutil
import sys
import tarfile
from pathlib import Path

from . import disk
from .process import BenchmarkError, Command, program, say

CHECKOUT = Path(__file__).resolve().parent.parent

PIXI = "0.69.0"
# mise installs PyPI tools with the uv that it finds on PATH.
UV = "0.12.21"
# From its makers' npm package, because conda-forge's mise is older and slower.
MISE = "2026.9.15"
MISE_URL = f"https://registry.npmjs.org/@jdxcode/mise-linux-x64/-/mise-linux-x64-{MISE}.tgz"
MISE_SHA512 = (
    "ButPFGyztN0Rk/HOHvHuf+W80CkvQRAjbDWHvhGJc3PnL3e2KhCYZIOyjx8wPkhr9VJa/7sJZXpxtt5JLjsfaQ=="
)


def reach(given: Path | None, folder: Path) -> Path:
    """reach as a machine with no compiler gets it: the binary in the release's archive.

    `given` is such an archive, or a binary. This is a copy, which no rebuild can change mid-run.
    """
    executable = disk.empty(folder) / "reach"
    source = given or _package(folder / "dist")
    if not source.name.endswith(".tar.gz"):
        return Path(shutil.copy(source, executable))
    member = f"{source.name.removesuffix('.tar.gz')}/reach"
    with tarfile.open(source) as archive:
        if member not in archive.getnames():
            raise BenchmarkError(f"{source} does not hold {member}")
        archive.extract(member, folder, filter="data")
    return (folder / member).rename(executable)


def _package(folder: Path) -> Path:
    say("Building reach's packages")
    Command([sys.executable, CHECKOUT / "scripts/package.py", "--out", folder]).run()
    return next(folder.glob("*.tar.gz"))


def peers(work: Path) -> Path:
    """The folder with pixi, mise and uv, which is kept from run to run."""
    prefix = work / f"pixi-{PIXI}-mise-{MISE}-uv-{UV}" / "prefix"
    mise = prefix / "bin" / "mise"
    if not mise.exists():
        say(f"Fetching pixi {PIXI} and mise {MISE}")
        folder = disk.empty(prefix.parent)
        create = [str(program("micromamba")), "create", "--yes", "--prefix", str(prefix)]
        channel = ["--override-channels", "--channel", "conda-forge"]
        Command([*create, *channel, f"pixi=={PIXI}", f"uv=={UV}"]).run()
        _fetch_mise(folder).rename(mise)
    return mise.parent


def _fetch_mise(folder: Path) -> Path:
    archive = folder / "mise.tgz"
    Command([program("curl"), "--fail", "--location", "--output", archive, MISE_URL]).run()
    if hashlib.sha512(archive.read_bytes()).digest() != base64.b64decode(MISE_SHA512):
        raise BenchmarkError(f"{MISE_URL} does not have the pinned hash")
    with tarfile.open(archive) as package:
        package.extract("package/bin/mise", folder, filter="data")
    archive.unlink()
    return folder / "package/bin/mise"
