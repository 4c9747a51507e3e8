#!/usr/bin/env python3
"""Check reach's wiring with the real agent hosts, the MCP inspector and the skill validator.

    scripts/check_hosts.py --reach target/debug/reach [--work DIR] [CHECK...]

With the network, it installs the programs and applies a project's manifest and the user's,
and for `servers` a team's with other MCP servers.
Then it starts again in a network namespace that has only loopback, and runs the programs there,
with no account. It needs Linux, Python 3.11, npm, and for the inspector and OpenClaw Node 24.
"""

import argparse
import fcntl
import json
import os
import re
import shlex
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

VALIDATOR = "skills-ref==0.1.1"
NPM_PACKAGES = {
    "codex": "@openai/codex@0.177.3",
    "servers": "@openai/codex@0.177.3",
    "gemini-cli": "@google/gemini-cli@0.72.0",
    "opencode": "opencode-ai@1.19.5",
    "openclaw": "openclaw@2026.9.6",
    "inspector": "@modelcontextprotocol/inspector@2.12.0",
}
# What `reach apply` needs to reach the registries as this machine does.
NETWORK_SETTINGS = re.compile(r"REACH_\w+_MIRROR|SSL_CERT_\w+|\w+_proxy", re.IGNORECASE)
SENTENCE = "The lighthouse keeper counted forty-one gulls."
TOKEN = "not-a-real-key"
TEAM_MANIFEST = """\
profile: server
agents: [codex]
tools:
  ripgrep: {from: conda, package: ripgrep, commands: [rg]}
  memory: {from: npm, package: "@modelcontextprotocol/server-memory", commands: [mcp-server-memory]}
  time: {from: pypi, package: mcp-server-time, commands: [mcp-server-time], probe: [--help]}
servers:
  notes: {run: [mcp-server-memory]}
  clock: {run: [mcp-server-time, --local-timezone, UTC]}
"""
# What the team's repository has in Codex's file before reach adds to it.
TEAM_CONFIG = b"# Ours.\r\nmodel_verbosity = 'low'"


class Failed(Exception):
    """A check did not hold."""


def expect(holds: bool, promise: str, evidence: str) -> None:
    if not holds:
        raise Failed(f"expected that {promise}, and got:\n{evidence[-3000:]}")


@dataclass(frozen=True)
class Level:
    """A home and a project, wired by the project's manifest or by the user's."""

    work: Path
    is_user: bool
    is_team: bool = False

    @property
    def name(self) -> str:
        """The name of the skill and of the server."""
        return "reach-global" if self.is_user else "reach"

    @property
    def root(self) -> Path:
        return self.work / "run" / ("team" if self.is_team else self.name)

    @property
    def home(self) -> Path:
        return self.root / "home"

    @property
    def project(self) -> Path:
        return self.root / "project"

    @property
    def skill(self) -> Path:
        return (self.home if self.is_user else self.project) / ".agents/skills" / self.name

    @property
    def environment(self) -> dict[str, str]:
        node = Path(shutil.which("node") or "/usr/bin/node").parent
        folders = [self.root / "bin", self.work / "node_modules/.bin", self.work / "venv/bin", node]
        return {
            "PATH": os.pathsep.join([*map(str, folders), "/usr/bin", "/bin"]),
            "HOME": str(self.home),
            # The server finds nothing applied unless its host passes this on.
            "REACH_HOME": str(self.work / "reach-home"),
            "REACH_SECRET_JINA_KEY": TOKEN,
        }

    def run(self, *command: str, below: str = ".", more: Mapping[str, str] | None = None) -> str:
        """Run a command in an emptied environment, and return both of its streams."""
        # Some hosts exit before a pipe has taken all that they wrote.
        with tempfile.TemporaryFile("w+") as log:
            status = subprocess.call(
                command,
                cwd=self.project / below,
                env={**self.environment, **(more or {})},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                timeout=600,
            )
            log.seek(0)
            output = log.read()
        expect(status == 0, f"`{shlex.join(command)}` succeeds", output)
        return output

    def create(self) -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        for folder in (self.home, self.project / "below", self.project / ".git", self.root / "bin"):
            folder.mkdir(parents=True)
        # From a subfolder, Codex finds a project's configuration only in a repository.
        (self.project / ".git/HEAD").write_text("ref: refs/heads/main\n")

    def apply(self, reach: Path, *options: str) -> None:
        network = {
            key: value for key, value in os.environ.items() if NETWORK_SETTINGS.fullmatch(key)
        }
        self.run(str(reach), "apply", *options, more=network)

    def wire_team(self, reach: Path) -> None:
        self.create()
        (self.project / "reach.yaml").write_text(TEAM_MANIFEST)
        (self.project / ".codex").mkdir()
        (self.project / ".codex/config.toml").write_bytes(TEAM_CONFIG)
        (self.root / "bin/reach").symlink_to(reach)
        self.apply(reach, "--trust")

    def wire(self, reach: Path, web_backend: str) -> None:
        self.create()
        agents = ["claude-code", "codex", "gemini-cli", "opencode"] + ["openclaw"] * self.is_user
        folder = self.work / "reach-home/config" if self.is_user else self.project
        folder.mkdir(parents=True, exist_ok=True)
        manifest = {"profile": "server", "channels": ["web", "rss"], "agents": agents, "mcp": True}
        (folder / "reach.yaml").write_text(
            json.dumps({**manifest, "backends": {"web": web_backend}})
        )
        self.apply(reach, *["--global"] * self.is_user)

        # Several hosts exit 0 when a server fails, so the `reach` on PATH keeps what it was given
        # and what it answered.
        key, answers = (shlex.quote(str(self.root / name)) for name in ("key", "answers"))
        wrapper = self.root / "bin/reach"
        wrapper.write_text(
            f'#!/bin/sh\necho "$REACH_SECRET_JINA_KEY" >{key}\n'
            f'{shlex.quote(str(reach))} "$@" | tee -a {answers}\n'
        )
        wrapper.chmod(0o755)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """A user's entry names a copy of reach, so the one on PATH stands in for that meanwhile."""
        if not self.is_user:
            yield
            return
        entry = json.loads((self.home / ".claude.json").read_text())["mcpServers"][self.name]
        copy = Path(entry["command"])
        aside = copy.rename(self.root / "copy")
        copy.symlink_to(self.root / "bin/reach")
        try:
            yield
        finally:
            aside.replace(copy)

    def trust_in_codex(self) -> None:
        (self.home / ".codex").mkdir(exist_ok=True)
        trust = f'[projects.{json.dumps(str(self.project))}]\ntrust_level = "trusted"\n'
        (self.home / ".codex/config.toml").write_text(trust)

    def expect_handshake(self, *, lists_tools: bool = True, passes_secrets: bool = True) -> None:
        log = self.root / "answers"
        answers = log.read_text() if log.exists() else ""
        log.unlink(missing_ok=True)
        expect('"capabilities"' in answers, "the server answers the handshake", answers)
        # The server's instructions name one code, and any other is a failure.
        codes = set(re.findall(r"reach::[a-z_:]+[a-z]", answers)) - {"reach::call::network"}
        expect(not codes, "the server finds what is applied", answers)
        expect(not lists_tools or '"name":"web"' in answers, "the host lists the tools", answers)
        key = (self.root / "key").read_text().strip()
        expect(not passes_secrets or key == TOKEN, "the host passes secrets on", key)

    def expect_skill(self, listing: str) -> None:
        is_listed = self.name in listing and "with the reach command" in listing
        expect(is_listed, "the host lists the skill", listing)


def validator(level: Level) -> None:
    level.run("agentskills", "validate", str(level.skill))


def codex(level: Level) -> None:
    if not level.is_user:
        level.trust_in_codex()
    prompt = level.run("codex", "debug", "prompt-input", "hi", below="below")
    expect(f"/{level.name}/SKILL.md" in prompt, "Codex lists the skill", prompt)
    level.expect_handshake()


def tools_in_codex(level: Level) -> dict[str, list[str]]:
    """The tools of each server in a new session, as Codex's app server tells its own screens."""
    with subprocess.Popen(
        ["timeout", "120", "codex", "app-server"],
        env=level.environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:

        def ask(method: str, **params: object) -> dict[str, Any]:
            assert process.stdin and process.stdout
            request = {"id": method, "method": method, "params": params}
            print(json.dumps(request), file=process.stdin, flush=True)
            messages = map(json.loads, process.stdout)
            answer: Any = next((it for it in messages if it.get("id") == method), {})
            expect("result" in answer, f"Codex answers {method}", json.dumps(answer))
            return dict(answer["result"])

        ask("initialize", clientInfo={"name": "check_hosts", "version": "1"})
        thread = ask("thread/start", cwd=str(level.project / "below"))["thread"]["id"]
        statuses = ask("mcpServerStatus/list", threadId=thread)["data"]
        process.terminate()
    return {status["name"]: list(status["tools"]) for status in statuses}


def servers(team: Level) -> None:
    """ripgrep runs, Codex lists the tools of two other servers, and `uninstall` undoes it."""
    found = team.run("reach", "run", "rg", "--count", "ripgrep", "reach.yaml")
    expect(found == "1\n", "ripgrep finds its own line", found)
    team.run("reach", "doctor")
    team.trust_in_codex()
    listed = tools_in_codex(team)
    for server, tool in [("notes", "create_entities"), ("clock", "get_current_time")]:
        expect(tool in listed.get(server, []), f"Codex lists {tool}", json.dumps(listed))
    team.run("reach", "uninstall")
    config = (team.project / ".codex/config.toml").read_bytes()
    expect(config == TEAM_CONFIG, "Codex's file has its bytes back", config.decode())


def gemini_cli(level: Level) -> None:
    trust = {"GEMINI_CLI_TRUST_WORKSPACE": "true"}
    level.expect_skill(level.run("gemini", "skills", "list", more=trust))
    listed = level.run("gemini", "mcp", "list", more=trust)
    expect("Connected" in listed and "nvalid" not in listed, "Gemini CLI connects", listed)
    level.expect_handshake(lists_tools=False)


def opencode(level: Level) -> None:
    level.expect_skill(level.run("opencode", "debug", "skill", below="below"))
    listed = level.run("opencode", "mcp", "list", below="below")
    expect("connected" in listed, "OpenCode connects", listed)
    level.expect_handshake()


def openclaw(level: Level) -> None:
    level.run("openclaw", "config", "validate")
    level.expect_skill(level.run("openclaw", "skills", "list", "--json"))
    level.run("openclaw", "mcp", "probe")
    level.expect_handshake(passes_secrets=False)


class Page(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"<title>Log</title><article><p>{SENTENCE}</p></article>".encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def inspector(level: Level) -> None:
    """Call `web read` through the entry that reach wrote, with `--allow-private` added."""
    config = level.home / ".claude.json" if level.is_user else level.project / ".mcp.json"
    entry = json.loads(config.read_text())["mcpServers"][level.name]
    entry["args"].append("--allow-private")
    entry["env"] = {"REACH_HOME": str(level.work / "reach-home")}
    copy = level.root / "inspector.json"
    copy.write_text(json.dumps({"mcpServers": {level.name: entry}}))
    with HTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        result = level.run(
            *["mcp-inspector", "--cli", "--config", str(copy), "--server", level.name],
            *["--method", "tools/call", "--tool-name", "web", "--tool-arg", "operation=read"],
            *["--tool-arg", f"url=http://127.0.0.1:{server.server_port}/log"],
            more={"MCP_INSPECTOR_SECRET_STORE": "memory"},
        )
        server.shutdown()
    expect(SENTENCE in result, "the page's text comes back", result)
    level.expect_handshake(lists_tools=False, passes_secrets=False)


CHECKS: dict[str, Callable[[Level], None]] = {
    "validator": validator,
    "codex": codex,
    "servers": servers,
    "gemini-cli": gemini_cli,
    "opencode": opencode,
    "openclaw": openclaw,
    "inspector": inspector,
}


def install(work: Path, names: list[str]) -> None:
    if "validator" in names:
        subprocess.check_call([sys.executable, "-m", "venv", work / "venv"])
        subprocess.check_call([work / "venv/bin/pip", "install", "--quiet", VALIDATOR])
    if packages := {NPM_PACKAGES[name] for name in names if name in NPM_PACKAGES}:
        quiet = ["--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.check_call(["npm", "install", *quiet, "--prefix", str(work), *packages])


def raise_loopback() -> None:
    set_flags, up = 0x8914, 1  # SIOCSIFFLAGS and IFF_UP
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sh22x", b"lo", up))


def applies(name: str, level: Level) -> bool:
    # OpenClaw has no project level.
    return (name == "servers") == level.is_team and (level.is_user or name != "openclaw")


def check(levels: list[Level], reach: Path, names: list[str]) -> int:
    raise_loopback()
    failures = 0
    for level in levels:
        for name in (name for name in names if applies(name, level)):
            label = f"{name} ({'user' if level.is_user else 'project'})"
            try:
                with level.recording():
                    CHECKS[name](level)
                if not level.is_team:
                    # A host that rewrites its file on loading must not leave reach with work to do.
                    level.run(str(reach), "plan", "--check", *["--global"] * level.is_user)
                print(f"ok      {label}", flush=True)
            except (Failed, subprocess.TimeoutExpired) as failure:
                failures += 1
                print(f"FAILED  {label}: {failure}", flush=True)
    return 1 if failures else 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--reach", type=Path, required=True, help="the binary to check")
    parser.add_argument("--work", type=Path, help="a folder that keeps the installs for next time")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument(
        "names", nargs="*", metavar="CHECK", help=f"{', '.join(CHECKS)} (default: all)"
    )
    arguments = parser.parse_args()
    names: list[str] = arguments.names or list(CHECKS)
    if unknown := [name for name in names if name not in CHECKS]:
        parser.error(f"no such check: {', '.join(unknown)}")
    reach: Path = arguments.reach.resolve()

    with tempfile.TemporaryDirectory() as temporary:
        work: Path = (arguments.work or Path(temporary)).resolve()
        levels = [Level(work, is_user) for is_user in (False, True)]
        levels.append(Level(work, is_user=False, is_team=True))
        levels = [level for level in levels if any(applies(name, level) for name in names)]
        if arguments.isolated:
            return check(levels, reach, names)
        work.mkdir(parents=True, exist_ok=True)
        install(work, names)
        for level in levels:
            if level.is_team:
                level.wire_team(reach)
            else:
                # Only the inspector reads a page, so the others need no tool installed.
                level.wire(reach, "defuddle" if "inspector" in names else "jina")
        unshare = ["unshare", "--net"] + ["--map-root-user"] * (os.geteuid() != 0)
        again = [sys.executable, __file__, "--isolated", f"--reach={reach}", f"--work={work}"]
        return subprocess.call([*unshare, *again, *names])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failed, OSError, subprocess.SubprocessError) as error:
        sys.exit(f"could not set the checks up: {error}")
