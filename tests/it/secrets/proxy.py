"""Runs a command behind a mock proxy, inside a network namespace that has only loopback.

    python proxy.py FOLDER COMMAND [ARG...]

FOLDER holds site.pem and site.key, with which the proxy poses as every site. It refuses each
request with 401, and appends it to FOLDER/requests.jsonl.
"""

import fcntl
import json
import socket
import ssl
import struct
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT = 3128
SIOCSIFFLAGS = 0x8914
IFF_UP = 1

FOLDER = Path(sys.argv[1])
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
TLS.load_cert_chain(FOLDER / "site.pem", FOLDER / "site.key")


class Proxy(BaseHTTPRequestHandler):
    login: str | None = None

    def do_CONNECT(self) -> None:
        self.login = self.headers["Proxy-Authorization"]
        self.send_response(200)
        self.end_headers()
        self.request = TLS.wrap_socket(self.request, server_side=True)
        self.setup()
        self.handle_one_request()

    def do_GET(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", "0")))
        request = {
            "login": self.login or self.headers["Proxy-Authorization"],
            "host": self.headers["Host"],
            "headers": str(self.headers),
        }
        with (FOLDER / "requests.jsonl").open("a") as log:
            log.write(json.dumps(request) + "\n")
        body = b'{"code": -101, "message": "Unauthorized"}'
        self.send_response(401)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the command's stderr its own."""


def main() -> int:
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Proxy)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return subprocess.run(sys.argv[2:], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
