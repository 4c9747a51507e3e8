"""How each installer is asked for the workload, in a home of its own."""

import json
import os
import shutil
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from . import disk
from .process import Command, program

WORKLOAD = Path(__file__).resolve().parent / "workload"

# All that an installer finds on PATH: no Python, Node or compiler of the machine's.
SYSTEM_PROGRAMS = ("bash", "dirname", "env", "ldd", "realpath", "sh", "uname")
NETWORK_VARIABLES = {"all_proxy", "http_proxy", "https_proxy", "no_proxy", "ssl_cert_file"}

# Keeps the peers' helpers off every service but the registries, and from running install scripts.
PEER_SETTINGS = {
    "CI": "1",
    "UV_NO_CONFIG": "1",
    "UV_PYTHON_DOWNLOADS": "never",
    "npm_config_audit": "false",
    "npm_config_fund": "false",
    "npm_config_ignore_scripts": "true",
    "npm_config_update_notifier": "false",
}


@dataclass(frozen=True)
class Installer(ABC):
    name: ClassVar[str]
    executable: Path
    # Holds its home, caches and checkouts.
    root: Path

    @property
    def home(self) -> Path:
        return self.root / "home"

    @property
    def cache(self) -> Path:
        return self.home / ".cache"

    def reset(self) -> None:
        """Returns to a machine on which nothing was ever installed."""
        disk.empty(self.root)
        self.home.mkdir()
        (self.root / "bin").mkdir()
        for path in [*map(program, SYSTEM_PROGRAMS), *self.helpers()]:
            (self.root / "bin" / path.name).symlink_to(path)

    def check_out(self, source: Path, name: str) -> Path:
        return Path(shutil.copytree(source, self.root / name))

    def environment(self) -> dict[str, str]:
        network = {
            key: value for key, value in os.environ.items() if key.lower() in NETWORK_VARIABLES
        }
        if "SSL_CERT_FILE" in network:
            network["NODE_EXTRA_CA_CERTS"] = network["SSL_CERT_FILE"]
        basics = {"HOME": str(self.home), "PATH": str(self.root / "bin"), "LANG": "C.UTF-8"}
        return network | basics | {"DO_NOT_TRACK": "1"} | self.settings()

    def command(self, project: Path, *arguments: str) -> Command:
        return Command([self.executable, *arguments], project, self.environment())

    def helpers(self) -> list[Path]:
        """The programs that it needs on PATH."""
        return []

    def settings(self) -> dict[str, str]:
        return {}

    @abstractmethod
    def install(self, project: Path) -> list[Command]:
        """The fewest commands that bring `project` from its present state to working tools."""

    @abstractmethod
    def tool_folders(self, project: Path) -> list[str]:
        """What a user puts on PATH, which is each installer's quickest way to start a tool."""


class Reach(Installer):
    name = "reach"

    def install(self, project: Path) -> list[Command]:
        return [self.command(project, "apply")]

    def tool_folders(self, project: Path) -> list[str]:
        return [json.loads(self.command(project, "env", "--json").run().stdout)["path"]]


class Pixi(Installer):
    name = "pixi"

    def reset(self) -> None:
        super().reset()
        (self.home / "logins.json").write_text("{}")

    def helpers(self) -> list[Path]:
        return [self.executable]

    def settings(self) -> dict[str, str]:
        # With a file of logins, pixi does not look for a keyring.
        return PEER_SETTINGS | {
            "RATTLER_AUTH_FILE": str(self.home / "logins.json"),
            "PIXI_CACHE_DIR": str(self.cache / "pixi"),
            "npm_config_cache": str(self.cache / "npm"),
        }

    def install(self, project: Path) -> list[Command]:
        return [self.command(project, "run", "--quiet", "install-all")]

    def tool_folders(self, project: Path) -> list[str]:
        return [str(project / ".pixi/envs/default/bin"), str(project / "node_modules/.bin")]


class Mise(Installer):
    name = "mise"
    OTHER_BACKENDS = "aqua,asdf,cargo,core,dotnet,forgejo,gem,github,gitlab,go,http,s3,spm,ubi,vfox"

    @property
    def python(self) -> Path:
        return self.home / ".local/share/mise/installs/conda-python/3.13.16/bin/python"

    def check_out(self, source: Path, name: str) -> Path:
        project = super().check_out(source, name)
        # mise fills a lock in, but does not create one.
        (project / "mise.lock").touch()
        return project

    def helpers(self) -> list[Path]:
        return [self.executable, self.executable.with_name("uv")]

    def settings(self) -> dict[str, str]:
        return PEER_SETTINGS | {
            "MISE_AUTO_INSTALL": "false",
            "MISE_CEILING_PATHS": str(self.root),
            "MISE_DISABLE_BACKENDS": self.OTHER_BACKENDS,
            "MISE_EXPERIMENTAL": "1",
            "MISE_GITHUB_GH_CLI_TOKENS": "false",
            "MISE_NETRC": "false",
            "MISE_TRUSTED_CONFIG_PATHS": str(self.root),
            "MISE_USE_VERSIONS_HOST": "false",
            "MISE_USE_VERSIONS_HOST_TRACK": "false",
            "UV_PYTHON": str(self.python),
            "npm_config_cache": str(self.cache / "npm"),
        }

    def install(self, project: Path) -> list[Command]:
        install = ("install", "--quiet")
        # mise does not know that its PyPI tools need its Python, so a missing one goes first.
        runtimes = self.command(project, *install, "conda:gh", "conda:python", "node")
        everything = self.command(project, *install)
        return [everything] if self.python.exists() else [runtimes, everything]

    def tool_folders(self, project: Path) -> list[str]:
        return self.command(project, "bin-paths").run().stdout.splitlines()


PEERS: dict[str, type[Installer]] = {"pixi": Pixi, "mise": Mise}
