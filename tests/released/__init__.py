"""What each release offered. Its folder here and its frozen database are never saved again."""

from pathlib import Path

RELEASES = sorted(folder.name for folder in Path(__file__).parent.glob("*.*.*/"))
