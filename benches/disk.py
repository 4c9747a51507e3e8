"""Emptying folders, and measuring them."""

import os
import shutil
import stat
from pathlib import Path


def empty(folder: Path) -> Path:
    """Makes `folder` exist with nothing in it, even if it held read-only folders."""
    if folder.exists():
        for parent, _, _ in os.walk(folder):
            Path(parent).chmod(stat.S_IRWXU)
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def usage(folder: Path, without: Path | None = None) -> int:
    """Allocated bytes, with a hard-linked file counted once."""
    blocks: dict[int, int] = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if Path(parent, name) != without]
        for name in folders + files:
            status = Path(parent, name).lstat()
            blocks[status.st_ino] = status.st_blocks
    return 512 * sum(blocks.values())
