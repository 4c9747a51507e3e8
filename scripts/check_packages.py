#!/usr/bin/env python3
"""Install reach's packages as a user would, use each one, upgrade it, and use it again.

    scripts/check_packages.py dist [--from OLDER_DIST]

The wheel goes through `uv tool install`, the npm package through `npm install -g`, and the archive
through install.sh and a loopback server, each into a temporary home. Without `--from`, the upgrade
is a second install of the same file. It needs Linux or macOS, npm, and PyPI and conda-forge.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

INSTALL_SCRIPT = Path(__file__).resolve().parent / "install.sh"
UV = "uv==0.12.21"
# What an install needs to reach the registries as this machine does.
NETWORK_SETTINGS = re.compile(r"REACH_\w+_MIRROR|SSL_CERT_\w+|\w+_proxy", re.IGNORECASE)
SENTENCE = "The harbour master logged eleven boats before the fog came in."
MANIFEST = """\
profile: server
channels: [rss, finder]
agents: [cursor]
mcp: true
custom:
  finder:
    summary: Searches files
    tools:
      ripgrep: { summary: grep, from: conda, package: ripgrep, commands: [rg], probe: [--version] }
    backends:
      rg: { summary: ripgrep, tools: [ripgrep] }
"""
FEED = f"""\
<rss version="2.0"><channel><title>Harbour</title>
<item><title>Monday</title><description>{SENTENCE}</description></item>
</channel></rss>"""
HANDSHAKE = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "check", "version": "1"},
    },
}


class Failed(Exception):
    """A check did not hold."""


def expect(holds: bool, promise: str, evidence: str) -> None:
    if not holds:
        raise Failed(f"expected that {promise}, and got:\n{evidence[-3000:]}")


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def served(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def only(folder: Path, pattern: str) -> Path:
    found = sorted(folder.glob(pattern))
    expect(len(found) == 1, f"{folder} has one {pattern}", str(found))
    return found[0]


@dataclass(frozen=True)
class User:
    """A new home, whose ~/.local/bin comes first on PATH."""

    home: Path
    uv: Path

    def run(self, *command: str | Path, status: int = 0, given: str = "") -> str:
        network = {
            key: value for key, value in os.environ.items() if NETWORK_SETTINGS.fullmatch(key)
        }
        path = f"{self.home / '.local/bin'}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            command,
            cwd=self.home,
            env={**network, "HOME": str(self.home), "PATH": path, "no_proxy": "127.0.0.1"},
            input=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
            check=False,
        )
        line = shlex.join(map(str, command))
        expect(done.returncode == status, f"`{line}` exits with {status}", done.stdout)
        return done.stdout

    def says(self, words: str, *command: str | Path, status: int = 0, given: str = "") -> None:
        output = self.run(*command, status=status, given=given)
        expect(words in output, f"`{command[0]}` says {words!r}", output)


def install_wheel(user: User, dist: Path) -> None:
    options = ["--offline", "--reinstall", "--python", sys.executable]
    user.run(user.uv, "tool", "install", *options, only(dist, "*.whl"))


def install_npm_package(user: User, dist: Path) -> None:
    options = ["--offline", "--prefix", str(user.home / ".local")]
    user.run("npm", "install", "-g", *options, only(dist, "*.tgz"))


def install_archive(user: User, dist: Path) -> None:
    with served(dist) as url:
        user.run("sh", INSTALL_SCRIPT, url)


Install = Callable[[User, Path], None]


def check_use_and_upgrade(user: User, install: Install, older: Path, dist: Path, feed: str) -> None:
    install(user, older)
    expect((user.home / ".local/bin/reach").exists(), "reach is in ~/.local/bin", "no such file")
    manifest = user.home / ".config/reach/reach.yaml"
    manifest.parent.mkdir(parents=True)
    manifest.write_text(MANIFEST)
    user.run("reach", "apply", "--global", "--trust")
    launcher = Path(user.run("reach", "env", "--global", "--path").strip()) / "rg"

    def check_what_apply_made() -> None:
        user.says("ripgrep", launcher, "--version")
        servers = json.loads((user.home / ".cursor/mcp.json").read_text())["mcpServers"]
        command = [servers["reach-global"]["command"], *servers["reach-global"]["args"]]
        user.says('"serverInfo"', *command, given=f"{json.dumps(HANDSHAKE)}\n")

    def check_use() -> None:
        user.says(SENTENCE, "reach", "call", "--global", "rss", "read", feed)
        check_what_apply_made()

    check_use()
    # An upgrade may put the program elsewhere, so nothing may lead to where it was.
    program = (user.home / ".local/bin/reach").resolve()
    aside = program.rename(user.home / "aside")
    check_what_apply_made()
    aside.rename(program)
    install(user, dist)
    check_use()
    manifest.write_text(MANIFEST.replace("[rss,", "[web, rss,") + "backends: {web: builtin}\n")
    user.run("reach", "apply", "--global")
    check_use()
    user.says(SENTENCE, "reach", "read", "--global", feed)


def check_refusals(user: User, dist: Path) -> None:
    """The install script leaves the reach that is there, unless the archive is the right one."""
    folder = user.home / "it's my bin"
    folder.mkdir()
    (folder / "reach").write_text("the old one")
    archive = only(dist, "*.tar.gz")
    checksum = archive.with_name(f"{archive.name}.sha256")
    site = user.home / "site"
    site.mkdir()
    with served(site) as url:
        script: list[str | Path] = ["sh", INSTALL_SCRIPT, "--to", folder, url]
        user.says(f"could not download {archive.name};", *script, status=1)
        (site / archive.name).write_bytes(archive.read_bytes()[:-1])
        user.says(f"could not download {checksum.name};", *script, status=1)
        shutil.copy(checksum, site)
        user.says("not the one expected", *script, status=1)
        shutil.copy(archive, site)
        user.says("not the one expected", *script, "--sha256", "0" * 64, status=1)
        left = {file.name: file.read_text() for file in folder.iterdir()}
        expect(left == {"reach": "the old one"}, "a refusal changes nothing", str(left))
        user.says("Installed reach", *script, "--sha256", checksum.read_text()[:64].upper())
    user.says("reach", folder / "reach", "--version")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("dist", type=Path, help="the folder that package.py wrote")
    parser.add_argument("--from", dest="older", type=Path, help="packages to upgrade from")
    arguments = parser.parse_args()
    dist = arguments.dist.resolve()
    older = (arguments.older or dist).resolve()

    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary).resolve()
        subprocess.run([sys.executable, "-m", "venv", work / "uv"], check=True)
        subprocess.run([work / "uv/bin/pip", "install", "--quiet", UV], check=True)
        (work / "site").mkdir()
        (work / "site/feed.xml").write_text(FEED)

        def new_user(name: str) -> User:
            (work / name).mkdir()
            return User(work / name, work / "uv/bin/uv")

        installs = {"wheel": install_wheel, "npm": install_npm_package, "archive": install_archive}
        try:
            with served(work / "site") as site:
                for name, install in installs.items():
                    check_use_and_upgrade(new_user(name), install, older, dist, f"{site}/feed.xml")
                    print(f"ok {name}", flush=True)
            check_refusals(new_user("refusals"), dist)
            print("ok refusals of the install script")
        except Failed as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    main()
