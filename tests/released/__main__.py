"""Saves this version's surface for later ones to keep: `python -m tests.released`."""

import json
import os
from importlib.metadata import version
from pathlib import Path

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "burncard.settings"
    django.setup()
    from tests.released import surface

    folder = Path(__file__).with_name(version("burncard"))
    folder.mkdir()  # A release's surface is never saved twice.
    for part in (surface.openapi, surface.commands, surface.names):
        text = json.dumps(part(), indent=1, sort_keys=True)
        (folder / f"{part.__name__}.json").write_text(f"{text}\n")
