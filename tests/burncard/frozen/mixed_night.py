"""Keeps a database and a backup in which release 0.1.0 stored a night of several games.

It was run once, as `python -m tests.burncard.frozen.mixed_night PROGRAM`, with that release's
`burncard` as the program.
"""

import sys
import tempfile
from pathlib import Path

from harness.processes import Site, finished_import
from tests.burncard.frozen.saving import freeze
from tests.burncard.sample import SLUG
from tests.club.hands import mixed_night


def main(program):
    with tempfile.TemporaryDirectory() as folder, Site(folder, program=[program]) as site:
        site.serve()
        tokens = {
            name: site.run("init", "--club", SLUG, "--manager", name).stdout.splitlines()[-1]
            for name in ("Ann", "Bob")
        }
        ann, bob = site.api(tokens["Ann"]), site.api(tokens["Bob"])

        def get(path):
            return ann.get(f"/clubs/{SLUG}/{path}").raise_for_status().json()["results"]

        for api, text in (
            (ann, mixed_night.pokernow_log("Ann")),
            (bob, mixed_night.pokernow_log("Bob")),
            (bob, mixed_night.STARS),
            (ann, mixed_night.PHH),
            (ann, mixed_night.NAMES_DEE),
        ):
            upload = api.post(
                f"/clubs/{SLUG}/imports", files={"file": ("night.txt", text.encode())}
            )
            finished_import(api, upload.raise_for_status().json()["id"])
        # Anonymising erases the originals that name the player.
        (dee,) = (each["id"] for each in get("players") if each["name"] == "Dee")
        ann.post(f"/players/{dee}/anonymise", json={"name": "Dee"}).raise_for_status()
        site.wait_until_idle()
        hands = get("hands")
        links = {
            hand["id"]: ann.post(f"/hands/{hand['id']}/links", json={}).json()["url"]
            for hand in hands
        }
        recorded = {"tokens": tokens, "hands": hands, "stats": get("stats")}
        recorded["links"] = {pk: url.removeprefix(site.url) for pk, url in links.items()}
        freeze(site, Path(__file__).with_name("0.1.0-mixed-night.zip"), recorded)


if __name__ == "__main__":
    main(sys.argv[1])
