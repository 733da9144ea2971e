"""Gives a site a disk of its own, in memory, which can be filled without harming the machine's."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ROOMY = "1g"
"""A tmpfs takes only as much memory as its files hold."""
_SLACK = 16 * 2**20


class Disk:
    """A tmpfs that is mounted on a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def full(self) -> Iterator[None]:
        """Leave no room on it until the block ends."""
        ballast = self.folder / "ballast"
        self._resize(shutil.disk_usage(self.folder).used + _SLACK)
        try:
            with ballast.open("wb", buffering=0) as file, suppress(OSError):
                while file.write(bytes(2**20)):
                    pass
            yield
        finally:
            ballast.unlink()
            self._resize(_ROOMY)

    def _resize(self, size: int | str) -> None:
        subprocess.run(["mount", "-o", f"remount,size={size}", self.folder], check=True)


@contextmanager
def own_disk(folder: Path) -> Iterator[Disk | None]:
    """Mount a disk on a new folder. Yield None, and leave it plain, if that is not allowed."""
    folder.mkdir(parents=True)
    if shutil.which("mount"):
        mount = ["mount", "-t", "tmpfs", "-o", f"size={_ROOMY}", "tmpfs", str(folder)]
        subprocess.run(mount, capture_output=True)
    if not os.path.ismount(folder):
        yield None
        return
    try:
        yield Disk(folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
