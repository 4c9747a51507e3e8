#!/usr/bin/env python3
"""Check reach on Windows, where the tests of `tests/it` can't run.

    python scripts/check_windows.py --reach target/debug/reach.exe [--real] [CHECK...]

Each check has a temporary user profile, and a loopback server that is its conda channel, a web page
and a search service. The tool in that channel is a stub that starts the Python running this script.
`--real` adds a check with the real Python, uv and Node, from the registries or `REACH_*_MIRROR`.
On Linux, `scripts/under-wine.sh` runs this script under wine.
"""

import argparse
import hashlib
import io
import json
import os
import socket
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
import traceback
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

PAGE = "Spring tides come twice a month, when the sun and the moon pull in one line. 大潮。"
TOKEN = "tide-0123456789-secret"

MANIFEST = """\
profile: server
platforms: [win-64]
agents: [claude-code, codex]
mcp: true
channels: [web, tides]
backends: {web: builtin}
versions: {tide: "VERSION"}
custom:
  tides:
    summary: Tide tables
    secrets:
      tide-token: {summary: A key}
    tools:
      tide:
        summary: A stub of Python
        from: conda
        package: tide
        commands: [tide]
        probe: [--version]
        launch:
          env: {TIDE_TOKEN: "{tide-token:secret}"}
          files: {token: {template: "{tide-token:secret}"}}
    backends:
      api:
        summary: Its API
        tools: [tide]
        secrets: {tide-token: optional}
        operations:
          search:
            summary: Finds tides.
            parameters:
              query: {summary: words, type: text}
            http: {url: "SERVER/search", query: {q: "{query}"}}
            reply: {format: json}
          run:
            summary: Runs a script.
            parameters:
              script: {summary: a file, type: text}
            run: [tide, --, "{script}"]
            timeout: 8
"""

# It prints the version of the package that it was started from.
VERSION = "import os, sys; print(open(os.path.join(sys.prefix, 'version')).read())"

# The port is open for as long as the process lives.
LISTENER = """\
import socket, time
server = socket.create_server(("127.0.0.1", 0))
print(server.getsockname()[1], flush=True)
time.sleep(120)
"""


def expect(condition: object, seen: object) -> None:
    if not condition:
        raise AssertionError(seen)


def conda_package(version: str, files: dict[str, bytes]) -> tuple[dict[str, Any], bytes]:
    """A package's record in the index, and its archive."""
    record: dict[str, Any] = {"name": "tide", "version": version, "build": "0", "build_number": 0}
    record |= {"depends": ["__win"], "subdir": "win-64"}
    paths = [
        {
            "_path": path,
            "path_type": "hardlink",
            "sha256": hashlib.sha256(content).hexdigest(),
            "size_in_bytes": len(content),
        }
        for path, content in files.items()
    ]
    info = {"info/index.json": record, "info/paths.json": {"paths_version": 1, "paths": paths}}
    members = {path: json.dumps(value).encode() for path, value in info.items()} | files
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:bz2") as tar:
        for path, content in members.items():
            member = tarfile.TarInfo(path)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    packed = archive.getvalue()
    return record | {"sha256": hashlib.sha256(packed).hexdigest()}, packed


def site() -> dict[str, tuple[str, bytes]]:
    """The type and the body of each path that the server has."""
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder)
        stub = {
            "Scripts/tide.exe": Path(folder, "Scripts", "python.exe").read_bytes(),
            "pyvenv.cfg": Path(folder, "pyvenv.cfg").read_bytes(),
        }
    page = f"<title>Tides</title><article><h1>Tides</h1>{f'<p>{PAGE}</p>' * 5}</article>"
    paths = {"/page": ("text/html; charset=utf-8", page.encode())}
    records = {}
    for version in ["1.0", "2.0"]:
        file = f"tide-{version}-0.tar.bz2"
        records[file], archive = conda_package(version, stub | {"version": version.encode()})
        paths[f"/conda/win-64/{file}"] = ("application/octet-stream", archive)
    documents = {
        "/conda/win-64/repodata.json": {"packages": records},
        "/conda/noarch/repodata.json": {"packages": {}},
        "/search": [{"title": "Spring tides", "url": "https://tides.example/spring"}],
    }
    return paths | {
        path: ("application/json", json.dumps(document).encode())
        for path, document in documents.items()
    }


def serve() -> str:
    paths = site()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self) -> bytes:
            kind, body = paths.get(self.path.partition("?")[0], ("text/plain", b""))
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self) -> None:
            self.wfile.write(self.do_HEAD())

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


class User:
    """An empty profile and a project, with a space and an apostrophe in their paths."""

    def __init__(self, reach: Path, server: str, root: Path) -> None:
        self.program, self.server = reach, server
        self.home = root / "Zoë O'Neil"
        self.project = self.home / "our project"
        self.data = self.home / "AppData" / "Local"
        self.temp = self.data / "Temp"
        self.project.mkdir(parents=True)
        self.temp.mkdir(parents=True)
        system = os.environ["SYSTEMROOT"]
        # The names are spelled as Windows spells them, which is not in capitals.
        self.env = {
            "SystemRoot": system,
            "Path": rf"{system}\System32",
            "PATHEXT": ".COM;.EXE;.BAT;.CMD",
            "USERPROFILE": str(self.home),
            "LOCALAPPDATA": str(self.data),
            "TEMP": str(self.temp),
            "TMP": str(self.temp),
        }
        for registry in ["conda", "pypi", "npm"]:
            self.env[f"REACH_{registry.upper()}_MIRROR"] = f"{server}/{registry}"

    @contextmanager
    def start(self, *command: str | Path) -> Iterator["subprocess.Popen[str]"]:
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command,
            cwd=self.project,
            env=self.env,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *command: str | Path, status: int = 0, stdin: str = "") -> str:
        """What the command printed as its result or, where it is to fail, as its complaint."""
        with self.start(*command) as process:
            out, err = process.communicate(stdin, timeout=600)
        expect(
            process.returncode == status, f"{command}: {process.returncode}\n{(out + err)[-1500:]}"
        )
        return (err if status else out).strip()

    def reach(self, *arguments: str, status: int = 0, stdin: str = "") -> str:
        return self.run(self.program, *arguments, status=status, stdin=stdin)

    def write(self, name: str, text: str) -> None:
        """Saves a file as Notepad would, with CRLF."""
        (self.project / name).write_text(text, encoding="utf-8", newline="\r\n")

    def read(self, name: str) -> str:
        return (self.project / name).read_text(encoding="utf-8")

    def apply(self, version: str = "1.0") -> Path:
        """Applies the manifest, and gives the tool's launcher."""
        self.write(
            "reach.yaml", MANIFEST.replace("SERVER", self.server).replace("VERSION", version)
        )
        self.reach("apply", "--trust")
        return Path(self.reach("env", "--path"), "tide.exe")


def first_line(process: "subprocess.Popen[str]") -> str:
    assert process.stdout is not None
    return process.stdout.readline()


def is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def expect_closed(port: int) -> None:
    deadline = time.monotonic() + 10
    while is_listening(port):
        expect(time.monotonic() < deadline, "a process was left running")
        time.sleep(0.1)


def init(user: User) -> None:
    user.reach("init", "--profile", "server", "--channels", "v2ex")
    expect("platforms: [win-64]" in user.read("reach.yaml"), user.read("reach.yaml"))
    user.reach("add", "rss")
    user.reach("apply")
    expect("version: 2\nplatforms: [win-64]" in user.read("reach.lock"), user.read("reach.lock"))
    expect((user.data / "reach" / "state").is_dir(), "nothing is under LOCALAPPDATA")


def unnamed_platform(user: User) -> None:
    lock = "version: 1\nplatforms: [linux-64]\nprofiles: {}\ntools: {}\nend: true\n"
    user.write("reach.yaml", "profile: server\nchannels: [v2ex]\n")
    user.write("reach.lock", lock)
    for command in ["apply", "lock"]:
        said = user.reach(command, status=2)
        expect("platforms: [linux-64, win-64]" in said, said)
    expect(user.read("reach.lock") == lock, "the lock was changed")


def apply(user: User) -> None:
    launcher = user.apply()
    expect("reach" in json.loads(user.read(".mcp.json"))["mcpServers"], user.read(".mcp.json"))
    skill = user.read(".claude/skills/reach/SKILL.md")
    expect("tides" in skill and str(user.home) not in skill, skill)
    user.reach("plan", "--check")
    user.reach("apply", "--locked", "--verify", "--offline")
    user.reach("doctor")
    launcher.unlink()
    user.reach("plan", "--check", status=3)
    user.reach("apply")
    expect(user.run(launcher, "-c", VERSION) == "1.0", "the launcher was not repaired")


def read(user: User) -> None:
    user.apply()
    text = user.reach("read", f"{user.server}/page")
    expect(PAGE in text, text)


def search(user: User) -> None:
    user.apply()
    found = json.loads(user.reach("search", "tides", "--json"))
    expect([hit["title"] for hit in found["results"]] == ["Spring tides"], found)


def secret(user: User) -> None:
    launcher = user.apply()
    user.reach("secret", "set", "tide-token", stdin=f"{TOKEN}\n")
    listed = user.reach("secret", "list")
    expect("tide-token" in listed and TOKEN not in listed, listed)
    show = "import os; print(os.getenv('TIDE_TOKEN'), os.getenv('REACH_SECRET_TIDE_TOKEN'))"
    expect(user.run(launcher, "-c", show) == f"{TOKEN} None", "the tool lacks its secret")
    user.env["Reach_Secret_Tide_Token"] = "another-0123456789"
    seen = user.run(launcher, "-c", show)
    expect(seen == "another-0123456789 None", seen)
    expect(not list(user.temp.rglob("reach-run-*")), "a private folder was left")
    del user.env["Reach_Secret_Tide_Token"]
    user.reach("secret", "unset", "tide-token")
    seen = user.run(launcher, "-c", show)
    expect(seen == "None None", seen)


def mcp(user: User) -> None:
    user.apply()
    client = {"name": "check", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    call = {"name": "readLink", "arguments": {"url": f"{user.server}/page"}}
    exchanges: list[tuple[dict[str, object], str | None]] = [
        ({"id": 1, "method": "initialize", "params": hello}, "serverInfo"),
        ({"method": "notifications/initialized"}, None),
        ({"id": 2, "method": "tools/list"}, "searchAll"),
        ({"id": 3, "method": "tools/call", "params": call}, PAGE),
    ]
    with user.start(user.program, "mcp", "--allow-private") as server:
        assert server.stdin is not None
        for message, wanted in exchanges:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            if wanted:
                answer = first_line(server)
                expect(wanted in answer, answer)
        server.stdin.close()
        expect(server.wait(30) == 0, "the server failed at the end of its input")


def launcher(user: User) -> None:
    tide = user.apply()
    words = ["a b", 'say "hi"', "back\\", "%PATH%", "&|^", "", "潮"]
    echo = "import json, sys; print(json.dumps(sys.argv[1:] + [input()]))"
    seen = user.run(tide, "-c", echo, *words, stdin="typed\n")
    expect(json.loads(seen) == [*words, "typed"], seen)
    for status in [7, 70000]:
        user.run(tide, "-c", f"raise SystemExit({status})", status=status)
    expect(user.run(tide.with_name("TIDE.EXE"), "-c", VERSION) == "1.0", "capitals matter")
    expect(user.reach("run", "tide", "-c", VERSION) == "1.0", "`reach run` differs")
    line = user.reach("env")
    quoted = r"Zo' + [char]0x00EB + ' O''Neil\AppData"
    expect(line.startswith("$env:PATH = '") and quoted in line, line)


def process_trees(user: User) -> None:
    tide = user.apply()
    with user.start(tide, "-c", LISTENER) as running:
        port = int(first_line(running))
        expect(is_listening(port), "the tool is not running")
    expect_closed(port)

    # `DETACHED_PROCESS` keeps the grandchild from ending with its parent's console.
    noted = user.project / "port"
    user.write(
        "hang.py",
        "import subprocess, sys\n"
        f"out = open({str(noted)!r}, 'w')\n"
        f"command = [sys._base_executable, '-c', {LISTENER!r}]\n"
        "subprocess.run(command, stdout=out, creationflags=subprocess.DETACHED_PROCESS)\n",
    )
    said = user.reach("call", "tides", "run", str(user.project / "hang.py"), status=1)
    expect("reach::call::timeout" in said, said)
    expect_closed(int(noted.read_text()))


def rollback(user: User) -> None:
    tide = user.apply("1.0")
    with user.start(tide, "-c", LISTENER) as running:
        port = int(first_line(running))
        expect(user.apply("2.0") == tide, "the folder for PATH has moved")
        expect(user.run(tide, "-c", VERSION) == "2.0", "the upgrade is not in force")
        user.write("reach.yaml", "profile: server\nplatforms: [win-64]\nchannels: [v2ex]\n")
        user.reach("apply")
        expect(not tide.exists(), "the launcher of a removed tool stayed")
        for version in ["2.0", "1.0"]:
            user.reach("rollback")
            expect(user.run(tide, "-c", VERSION) == version, f"{version} is not back")
        expect(is_listening(port), "the tool that was running has ended")


def uninstall(user: User) -> None:
    tide = user.apply()
    with user.start(tide, "-c", LISTENER) as running:
        first_line(running)
        user.reach("uninstall")
    user.reach("gc")
    left = sorted(path.name for path in user.project.iterdir())
    expect(left == ["reach.lock", "reach.yaml"], left)
    programs = list((user.data / "reach").rglob("*.exe"))
    expect(not programs, programs)


def user_level(user: User) -> None:
    user.reach("init", "--global", "--profile=local", "--channels=v2ex", "--agents=cursor", "--mcp")
    user.reach("--global", "apply")
    servers = json.loads((user.home / ".cursor" / "mcp.json").read_text(encoding="utf-8"))
    entry = servers["mcpServers"]["reach-global"]
    with user.start(entry["command"], *entry["args"]) as server:
        print('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=server.stdin, flush=True)
        expect('"id":1' in first_line(server), "the entry starts no server")
        user.reach("--global", "plan", "--check")
        user.reach("--global", "uninstall")
    expect(not Path(entry["command"]).exists(), "its copy of reach was left")


def bundle(user: User) -> None:
    user.apply()
    expect("tide" in json.loads(user.reach("list", "--json"))["tools"], "`list` lacks the tool")
    user.reach("bundle", "tools.zip")
    user.env |= {"REACH_HOME": str(user.home / "other"), "REACH_CONDA_MIRROR": f"{user.server}/no"}
    user.reach("apply", "--trust", "--from", "tools.zip")
    expect(user.reach("run", "tide", "-c", VERSION) == "1.0", "the bundled tool does not run")


def real(user: User) -> None:
    for name in [name for name in user.env if name.endswith("_MIRROR")]:
        del user.env[name]
    user.env |= {name: value for name, value in os.environ.items() if name.endswith("_MIRROR")}
    user.write(
        "reach.yaml",
        "profile: server\nplatforms: [win-64]\nchannels: [web, youtube, twitter]\n"
        "backends: {web: defuddle}\n",
    )
    user.reach("apply")
    folder = Path(user.reach("env", "--path"))
    for command in ["yt-dlp", "twitter", "defuddle"]:
        print(f"  {command}: {user.run(folder / f'{command}.exe', '--version')}")
    text = user.reach("read", f"{user.server}/page")
    expect(PAGE in text, text)
    user.reach("plan", "--check", "--verify")
    user.reach("uninstall")


CHECKS: list[Callable[[User], None]] = [
    init,
    unnamed_platform,
    apply,
    read,
    search,
    secret,
    mcp,
    launcher,
    process_trees,
    rollback,
    uninstall,
    user_level,
    bundle,
]


def main() -> int:
    parser = argparse.ArgumentParser(description="Check reach on Windows.")
    parser.add_argument("--reach", type=Path, required=True, help="the reach.exe to check")
    parser.add_argument("--real", action="store_true", help="use the real registries too")
    parser.add_argument("names", nargs="*", metavar="CHECK", help="run only these")
    options = parser.parse_args()
    if os.name != "nt":
        parser.error("this needs Windows; on Linux use scripts/under-wine.sh")
    checks = {check.__name__: check for check in CHECKS + [real] * options.real}
    if unknown := set(options.names) - set(checks):
        parser.error(f"{min(unknown)} is none of {', '.join(checks)}")

    server, failures = serve(), 0
    for name in options.names or checks:
        started = time.monotonic()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root:
            try:
                checks[name](User(options.reach.absolute(), server, Path(root).resolve()))
                print(f"ok      {name} ({time.monotonic() - started:.0f} s)")
            except (AssertionError, OSError, ValueError, subprocess.SubprocessError):
                failures += 1
                report = traceback.format_exc().encode("ascii", "backslashreplace").decode()
                print(f"FAILED  {name}\n{report}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
