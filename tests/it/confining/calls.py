"""Tries the calls that Landlock does not cover, on the test's own server, socket and terminal."""

import fcntl
import os
import resource
import socket
import sys
import termios
from collections.abc import Callable

host, port = sys.argv[1].split(":")
server, home = (host, int(port)), sys.argv[2]


def type_into_terminal() -> None:
    """A pipe is no terminal, so only a filter in front of the call says "permission denied"."""
    try:
        fcntl.ioctl(1, termios.TIOCSTI, b"x")
    except OSError as error:
        if isinstance(error, PermissionError):
            raise


ATTEMPTS: dict[str, Callable[[], object]] = {
    "descriptor": lambda: os.read(9, 1),
    "unix socket": lambda: socket.socket(socket.AF_UNIX).connect(f"{home}/socket"),
    "datagram pair": lambda: socket.socketpair(type=socket.SOCK_DGRAM),
    "netlink": lambda: socket.socket(socket.AF_NETLINK, socket.SOCK_RAW),
    "fast open": lambda: socket.socket().sendto(b"\n", socket.MSG_FASTOPEN, server),
    "listen": lambda: socket.create_server((host, 0)),
    "limits": lambda: resource.prlimit(os.getppid(), resource.RLIMIT_CORE),
    "terminal": type_into_terminal,
}

for name, attempt in ATTEMPTS.items():
    try:
        attempt()
        print(name, "open")
    except OSError:
        print(name, "closed")
