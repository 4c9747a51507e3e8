"""Getting the programs under test: reach from this checkout, and its peers at fixed versions."""

import base64
import hashlib
import json
import shutil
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
    """A copy, so that a rebuild can't change it mid-run."""
    return Path(shutil.copy(given or _build(), disk.empty(folder) / "reach"))


def _build() -> Path:
    say("Building reach in release mode")
    cargo = Command(["cargo", "build", "--release", "--locked", "--message-format=json"], CHECKOUT)
    for message in map(json.loads, cargo.run().stdout.splitlines()):
        if message.get("executable") and message["target"]["name"] == "reach":
            return Path(message["executable"])
    raise BenchmarkError("cargo built no program named reach")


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
