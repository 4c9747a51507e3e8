"""A conda channel of tiny tools in a local folder, and manifests that install them."""

import hashlib
import io
import json
import tarfile
from collections.abc import Iterable
from pathlib import Path


def write_channel(folder: Path, tools: Iterable[str]) -> None:
    for subdir, names in (("linux-64", tools), ("noarch", ())):
        (folder / subdir).mkdir(parents=True)
        packages = dict(_write_package(folder / subdir, name) for name in names)
        index = {"info": {"subdir": subdir}, "packages": packages, "packages.conda": {}}
        (folder / subdir / "repodata.json").write_text(json.dumps(index))


def _write_package(folder: Path, name: str) -> tuple[str, dict[str, object]]:
    record: dict[str, object] = {
        "name": name,
        "version": "1.0",
        "build": "0",
        "build_number": 0,
        "depends": [],
        "subdir": folder.name,
    }
    script = f"#!/bin/sh\necho {name} 1.0\n".encode()
    entry = {
        "_path": f"bin/{name}",
        "path_type": "hardlink",
        "sha256": hashlib.sha256(script).hexdigest(),
        "size_in_bytes": len(script),
    }
    files = {
        f"bin/{name}": script,
        "info/index.json": json.dumps(record).encode(),
        "info/paths.json": json.dumps({"paths_version": 1, "paths": [entry]}).encode(),
    }
    path = folder / f"{name}-1.0-0.tar.bz2"
    with tarfile.open(path, "w:bz2") as archive:
        for member, content in files.items():
            header = tarfile.TarInfo(member)
            header.size, header.mode = len(content), 0o755
            archive.addfile(header, io.BytesIO(content))
    packed = path.read_bytes()
    return path.name, record | {"sha256": hashlib.sha256(packed).hexdigest(), "size": len(packed)}


def manifest(tools: Iterable[str]) -> str:
    """One custom channel for each tool."""
    return "profile: server\nchannels: []\ncustom:\n" + "".join(map(_custom_channel, tools))


def _custom_channel(tool: str) -> str:
    return f"""\
  {tool}:
    summary: A stand-in
    tools:
      {tool}:
        summary: Prints its version
        from: conda
        package: {tool}
        commands: [{tool}]
        probe: [--version]
    backends:
      {tool}:
        summary: Runs the tool
        tools: [{tool}]
        operations:
          version:
            summary: Its version.
            run: [{tool}, --version]
        check: {{operation: version}}
"""
