"""Keeps a database and a backup of this version, which every later one must open whole.

Run `python -m tests.burncard.frozen` once for each release that adds a migration.
"""

import tempfile
from importlib.metadata import version
from pathlib import Path

from harness.processes import Site
from tests.burncard import sample
from tests.burncard.frozen.saving import freeze


def main():
    target = Path(__file__).with_name(f"{version('burncard')}.zip")
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.serve()
        tokens = sample.fill(site)
        answers = sample.answers(site, tokens, sample.questions(site, tokens["Mara"]))
        freeze(site, target, {"tokens": tokens, "answers": answers})
    print(f"Wrote {target}, with {len(answers)} answers.")


if __name__ == "__main__":
    main()
