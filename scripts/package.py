#!/usr/bin/env python3
"""Make reach's archive, wheel and npm package, all from one binary.

    scripts/package.py                    builds for this machine first; on Linux, for glibc 2.28
    scripts/package.py --binary target/debug/reach --glibc 2.36

The files go into dist/, each with a checksum beside it. One binary always gives the same bytes.
"""

import argparse
import base64
import gzip
import hashlib
import io
import json
import os
import re
import shlex
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# `reach` belongs to other projects on PyPI and npm. Both packages are marked as not for upload.
NAME = "reach-installer"
ZIG = ["ziglang==0.15.2", "cargo-zigbuild==0.24.1"]
COMPLETIONS = {"bash": "reach.bash", "fish": "reach.fish", "zsh": "_reach"}


@dataclass(frozen=True)
class Target:
    """A system and a processor as npm names them, and the wheel's platform tag."""

    os: str
    cpu: str
    wheel_tag: str


TARGETS = {
    "x86_64-unknown-linux-gnu": Target("linux", "x64", "manylinux_{glibc}_x86_64"),
    "aarch64-unknown-linux-gnu": Target("linux", "arm64", "manylinux_{glibc}_aarch64"),
    "x86_64-apple-darwin": Target("darwin", "x64", "macosx_13_0_x86_64"),
    "aarch64-apple-darwin": Target("darwin", "arm64", "macosx_13_0_arm64"),
    "x86_64-pc-windows-gnu": Target("win32", "x64", "win_amd64"),
}


@dataclass(frozen=True)
class File:
    path: str
    content: bytes
    mode: int = 0o644


@dataclass(frozen=True)
class Release:
    """What the three packages are made of."""

    triple: str
    glibc: str
    version: str
    summary: str
    program: File
    licence: bytes
    completions: list[File]


def output(*command: str | Path) -> bytes:
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout


def build(triple: str, glibc: str) -> Path:
    """Builds the release binary. On Linux zig links it, since it can aim at an older glibc."""
    metadata = output("cargo", "metadata", "--no-deps", "--format-version", "1")
    folder = Path(json.loads(metadata)["target_directory"])
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"}
    command = ["cargo", "build", "--target", triple]
    if TARGETS[triple].os == "linux":
        zig = folder / "zig"
        output(sys.executable, "-m", "venv", zig)
        output(zig / "bin/pip", "install", "--quiet", *ZIG)
        environment["PATH"] = f"{zig / 'bin'}{os.pathsep}{environment['PATH']}"
        command = ["cargo", "zigbuild", "--target", f"{triple}.{glibc}"]
    subprocess.run([*command, "--profile=dist", "--locked"], cwd=ROOT, env=environment, check=True)
    return folder / triple / "dist" / program_name(triple)


def program_name(triple: str) -> str:
    return "reach.exe" if TARGETS[triple].os == "win32" else "reach"


def check_glibc(binary: bytes, promised: str) -> None:
    """A wheel's tag is a promise, so it is held against the symbol versions in the binary."""
    minors = [int(minor) for minor in re.findall(rb"\0GLIBC_2\.(\d+)(?=[.\0])", binary)]
    if not minors:
        sys.exit("this binary is not linked against glibc; name its system with --target")
    if max(minors) > int(promised.removeprefix("2.")):
        sys.exit(
            f"this binary needs glibc 2.{max(minors)}, not {promised}; "
            f"leave out --binary to build one that does, or pass --glibc 2.{max(minors)}"
        )


def tarball(files: list[File]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for file in files:
            entry = tarfile.TarInfo(file.path)
            entry.size, entry.mode = len(file.content), file.mode
            tar.addfile(entry, io.BytesIO(file.content))
    return gzip.compress(packed.getvalue(), compresslevel=6, mtime=0)


def zipped(files: list[File]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in files:
            entry = zipfile.ZipInfo(file.path)
            entry.create_system = 3  # Unix, or installers ignore the mode.
            entry.external_attr = (0o100000 | file.mode) << 16
            archive.writestr(entry, file.content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def under(folder: str, *files: File) -> list[File]:
    return [File(f"{folder}/{file.path}", file.content, file.mode) for file in files]


def archive(release: Release) -> File:
    name = f"reach-{release.triple}"
    completions = under("completions", *release.completions)
    files = under(name, release.program, File("LICENSE", release.licence), *completions)
    if TARGETS[release.triple].os == "win32":
        return File(f"{name}.zip", zipped(files))
    return File(f"{name}.tar.gz", tarball(files))


def wheel(release: Release) -> File:
    stem = f"{NAME.replace('-', '_')}-{release.version}"
    platform = TARGETS[release.triple].wheel_tag.format(glibc=release.glibc.replace(".", "_"))
    tag = f"py3-none-{platform}"
    metadata = (
        f"Metadata-Version: 2.4\nName: {NAME}\nVersion: {release.version}\n"
        f"Summary: {release.summary}\nLicense-Expression: MIT\nLicense-File: LICENSE\n"
        "Classifier: Private :: Do Not Upload\n"
    )
    about = f"Wheel-Version: 1.0\nGenerator: {NAME}\nRoot-Is-Purelib: false\nTag: {tag}\n"
    files = under(f"{stem}.data/scripts", release.program) + under(
        f"{stem}.dist-info",
        File("METADATA", metadata.encode()),
        File("WHEEL", about.encode()),
        File("licenses/LICENSE", release.licence),
    )
    record = ""
    for file in files:
        digest = base64.urlsafe_b64encode(hashlib.sha256(file.content).digest()).rstrip(b"=")
        record += f"{file.path},sha256={digest.decode()},{len(file.content)}\n"
    path = f"{stem}.dist-info/RECORD"
    files.append(File(path, f"{record}{path},,\n".encode()))
    return File(f"{stem}-{tag}.whl", zipped(files))


def npm_package(release: Release) -> File:
    """One whole package for each platform. The usual wrapper would start Node for each command,
    and would have npm fetch its optional dependencies by names that anyone could register."""
    target = TARGETS[release.triple]
    manifest = {
        "name": NAME,
        "version": release.version,
        "description": release.summary,
        "license": "MIT",
        "private": True,
        "bin": {"reach": f"bin/{release.program.path}"},
        "os": [target.os],
        "cpu": [target.cpu],
    }
    if target.os == "linux":
        manifest["libc"] = ["glibc"]
    files = under(
        "package",
        File("package.json", f"{json.dumps(manifest, indent=2)}\n".encode()),
        File("LICENSE", release.licence),
        *under("bin", release.program),
    )
    return File(f"{NAME}-{release.version}-{target.os}-{target.cpu}.tgz", tarball(files))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--binary", type=Path, help="package this binary instead of building one")
    parser.add_argument("--target", choices=TARGETS, help="default: the one that rustc runs on")
    parser.add_argument("--glibc", default="2.28", help="the oldest glibc that it must run on")
    parser.add_argument("--runner", default="", help="an emulator that runs the binary here")
    parser.add_argument("--out", type=Path, default=ROOT / "dist")
    arguments = parser.parse_args()

    triple = arguments.target or output("rustc", "--print", "host-tuple").decode().strip()
    if triple not in TARGETS:
        sys.exit(f"reach has no package for {triple}; choose one with --target")
    binary = (arguments.binary or build(triple, arguments.glibc)).resolve()
    program = File(program_name(triple), binary.read_bytes(), 0o755)
    if TARGETS[triple].os == "linux":
        check_glibc(program.content, arguments.glibc)

    reach = [*shlex.split(arguments.runner), binary]
    release = Release(
        triple=triple,
        glibc=arguments.glibc,
        version=output(*reach, "--version").decode().split()[1],
        summary=tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["package"]["description"],
        program=program,
        licence=(ROOT / "LICENSE").read_bytes(),
        completions=[
            File(name, output(*reach, "completions", shell)) for shell, name in COMPLETIONS.items()
        ],
    )
    arguments.out.mkdir(parents=True, exist_ok=True)
    for package in (archive(release), wheel(release), npm_package(release)):
        (arguments.out / package.path).write_bytes(package.content)
        checksum = f"{hashlib.sha256(package.content).hexdigest()}  {package.path}\n"
        (arguments.out / f"{package.path}.sha256").write_bytes(checksum.encode())
        print(arguments.out / package.path)


if __name__ == "__main__":
    main()
