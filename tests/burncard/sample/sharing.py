"""The sample's comments, links to hands and nights, and webhooks."""

import re
from contextlib import closing

from harness.processes import wait_for
from tests.burncard.sample import CLUB
from tests.support.receivers import Receiver


def add_talk(sample):
    """Comment on, mark and share an imported hand and a dealt one, and share their nights."""
    for hand_id, is_masked in (
        (sample.ids["hand_id"][1], True),
        (sample.ids["hand_id"][-1], False),
    ):
        hand = f"/hands/{hand_id}"
        sample.post(f"{hand}/comments", {"text": "Žofie would\nfold", "step": 1}, by="Mel")
        comment = sample.post(f"{hand}/comments", {"text": "Nice"}, by="Mel")
        sample.send("PATCH", f"/comments/{comment['id']}", {"text": "Nice hand"})
        sample.post(f"{hand}/tags", {"name": "Bluff"}, by="Mel")
        sample.send("PUT", f"{hand}/star")
        link = {"step": 2, "mask_names": is_masked, "with_cards": True}
        sample.share(f"{hand}/links", link, by="Mel")

        night = sample.ask_about("night", {"id": sample.get(hand)["night"]})
        sample.post(f"{night}/link")
        sample.send("DELETE", f"{night}/link")
        page = f"/n/{sample.share(f'{night}/link', {'mask_names': is_masked})}"
        sample.pages.append(
            re.findall(rf'href="({page}/hands/[^"?]+)', sample.site.get(page).text)[0]
        )


def add_webhooks(sample):
    """Leave a program's and a chat's webhook paused, each after a delivery to loopback."""
    with closing(Receiver([204, 410])) as program, closing(Receiver([])) as chat:
        hooks = [
            {"url": program.url, "types": ["players.changed"]},
            {"url": chat.url, "types": ["event.finished"], "format": "slack", "links": True},
        ]
        gone, asked = (
            sample.ask_about("webhook", sample.post(f"{CLUB}/webhooks", hook)) for hook in hooks
        )
        for name in ("Ida", "Jan"):
            sample.post(f"{CLUB}/players", {"names": [name]})
        sample.post(f"{asked}/test")
        wait_for(lambda: sample.get(gone)["is_paused"])
        wait_for(lambda: sample.listed(f"{asked}/deliveries")[0]["status"] == "delivered")
        sample.send("PATCH", asked, {"is_paused": True, "skip_missed": True})
