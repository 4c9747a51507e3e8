"""The archives that a reach.lock names for Linux on x86-64, and where to fetch them."""

import base64
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

from .process import BenchmarkError, Command, program

PLATFORM = "linux-64"

# reach writes one package a line, as a flow mapping, so no YAML parser is needed.
FIELD = re.compile(r'(\w+): "?([^",}]+)')
SECTION = re.compile(r"(everywhere|(?:linux|osx)-\w+):")


@dataclass(frozen=True)
class Archive:
    url: str
    algorithm: str
    digest: bytes


def locked_in(lock: Path) -> list[Archive]:
    """Each once, with conda's first: those are the largest, and so should start earliest."""
    unique = {
        fields.get("sha256") or fields["integrity"]: (registry, fields)
        for registry, fields in _packages(lock)
        # It only resolves, so an install from a lock does not fetch it.
        if fields["name"] != "uv"
    }
    if not unique:
        raise BenchmarkError(f"found no package in {lock}")
    order = ["conda", "pypi", "npm"]
    packages = sorted(unique.values(), key=lambda package: order.index(package[0]))
    return [_archive(registry, fields) for registry, fields in packages]


def _packages(lock: Path) -> Iterator[tuple[str, dict[str, str]]]:
    registry, section = "", ""
    for line in map(str.strip, lock.read_text().splitlines()):
        if line.startswith("from: "):
            registry = line.removeprefix("from: ")
        elif heading := SECTION.fullmatch(line):
            section = heading[1]
        elif line.startswith("- {") and section in ("everywhere", PLATFORM):
            yield registry, dict(FIELD.findall(line))


def _archive(registry: str, fields: dict[str, str]) -> Archive:
    name = fields["name"]
    if registry == "npm":
        file = f"{name.rpartition('/')[2]}-{fields['version']}.tgz"
        digest = base64.b64decode(fields["integrity"].removeprefix("sha512-"))
        return Archive(f"https://registry.npmjs.org/{name}/-/{file}", "sha512", digest)
    if registry == "conda":
        folder = "noarch" if "noarch" in fields else PLATFORM
        url = f"https://conda.anaconda.org/conda-forge/{folder}/{fields['file']}"
    else:
        url = _pypi_url(name, fields["file"])
    return Archive(url, "sha256", bytes.fromhex(fields["sha256"]))


def _pypi_url(name: str, file: str) -> str:
    index = f"https://pypi.org/simple/{name}/"
    curl = [str(program("curl")), "--fail", "--location", "--compressed"]
    page = Command([*curl, "--header", "Accept: text/html", index]).run().stdout
    for link in re.findall(r'href="([^"]+)"', page):
        url = urldefrag(html.unescape(link)).url
        if unquote(url).rpartition("/")[2] == file:
            return urljoin(index, str(url))
    raise BenchmarkError(f"{index} does not list {file}")
