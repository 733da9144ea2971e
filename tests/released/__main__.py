"""Pins this version for all later ones: `python -m tests.released`, on the day of its release."""

import json
import os
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.released import RELEASES

TESTS = Path(__file__).parents[1]


def main():
    release = tomllib.loads((TESTS.parent / "pyproject.toml").read_text())["project"]["version"]
    if release in RELEASES:
        sys.exit(f"Release {release} is pinned already.")
    # A backup names the installed version as its maker.
    if version("burncard") != release:
        sys.exit(
            f"Version {version('burncard')} is installed, not {release}. Run `make lint` first."
        )
    with TemporaryDirectory() as data_dir:
        os.environ |= {"DJANGO_SETTINGS_MODULE": "burncard.settings", "BURNCARD_DATA_DIR": data_dir}
        django.setup()
        pin(release)


def pin(release):
    from tests.burncard.frozen.saving import freeze_sample
    from tests.released import surface

    parts = {part.__name__: part() for part in (surface.openapi, surface.commands, surface.names)}
    frozen, folder = TESTS / "burncard" / "frozen" / f"{release}.zip", TESTS / "released" / release
    answers = freeze_sample(frozen)
    folder.mkdir()
    for name, part in parts.items():
        (folder / f"{name}.json").write_text(f"{json.dumps(part, indent=1, sort_keys=True)}\n")
    print(f"Wrote {folder}, and {frozen} with {answers} answers.")


if __name__ == "__main__":
    main()
