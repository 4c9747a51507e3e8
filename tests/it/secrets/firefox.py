"""Gives this home a Firefox profile that is logged in to x.com."""

import sqlite3
from pathlib import Path

root = Path.home() / ".mozilla/firefox"
(root / "main").mkdir(parents=True)
(root / "profiles.ini").write_text("[Profile0]\nName=main\nIsRelative=1\nPath=main\nDefault=1\n")
with sqlite3.connect(root / "main/cookies.sqlite") as jar:
    jar.execute("create table moz_cookies (host, path, isSecure, expiry, name, value, isHttpOnly)")
    jar.executemany(
        "insert into moz_cookies values ('.x.com', '/', 1, 4000000000, ?, 'browser_value', 1)",
        [("auth_token",), ("ct0",)],
    )
