"""Uploads large hand histories whose right totals are known without asking the server."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from harness.histories import records, write_history
from harness.processes import LiveClub, wait_for
from poker.audit.settling import audit

_PLAYED = 250


class History:
    """Writes files that each repeat a few made-up hands under new numbers."""

    def __init__(self, folder: Path, *, hands: int, seed: int) -> None:
        self._file = folder / "history.txt"
        self._text = write_history(self._file, _PLAYED, seed=seed).read_text(encoding="utf-8")
        self._copies = max(hands // _PLAYED, 1)
        self.hands = self._copies * _PLAYED
        self.dealt_in, self.nets = Counter[str](), Counter[str]()
        """By player, in one file. Nets are in hundredths."""
        for record in records(_PLAYED, seed=seed):
            payout = audit(record).payout
            assert payout is not None
            for seat in record.seats:
                self.dealt_in[seat.name] += self._copies
                self.nets[seat.name] += self._copies * payout.nets[seat.number]

    def write(self, number: int) -> Path:
        with self._file.open("w", encoding="utf-8") as file:
            for copy in range(self._copies):
                file.write(re.sub(r"(?<=Hand #)\d", f"{number + 1}{copy:04}", self._text))
        return self._file


class Uploads:
    """Sends histories to one club, and keeps the ids of their imports."""

    def __init__(self, club: LiveClub, history: History) -> None:
        self.club, self.history = club, history
        self.ids: list[str] = []

    def start_another(self) -> None:
        """Upload one more history, and wait until a worker has begun on it."""
        self.ids.append(self.club.upload(self.history.write(len(self.ids))))
        wait_for(lambda: self.latest()["status"] != "queued", what="the import to begin")

    def is_running(self) -> bool:
        return bool(self.latest()["status"] == "running")

    def latest(self) -> dict[str, Any]:
        """Return the last import as the API gives it."""
        return dict(self.club.api.get(f"/imports/{self.ids[-1]}").raise_for_status().json())
