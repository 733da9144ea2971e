"""Plays six copies of examples/bot.py at a running server, and has PokerKit check each hand."""

import subprocess
import sys
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from pokerkit import HandHistory

from harness.processes import LiveClub, wait_for

BOT: Final = Path(__file__).resolve().parents[1] / "examples" / "bot.py"
SEATS: Final = 6
_SECONDS_A_HAND: Final = 5


@dataclass
class BotsReport:
    hands: int = 0
    actions: int = 0
    seconds: float = 0
    pokerkit: Counter[str] = field(default_factory=Counter)
    """How many hands it replayed to the same stacks, and how many not, by rule."""
    faults: list[str] = field(default_factory=list)


def play_and_check(club: LiveClub, hands: int, **settings: Any) -> BotsReport:
    """Have the bots play so many hands in a club that has no others, and check each hand."""
    body = {"name": "Bots", "mode": "dealt", "tokens_deal": True, **settings}
    table = club.api.post(f"/clubs/{club.slug}/tables", json=body).raise_for_status().json()
    path, report = f"/tables/{table['id']}", BotsReport()
    start = time.perf_counter()
    _play(club, path, hands)
    report.seconds = time.perf_counter() - start

    def all_settled() -> list[Any] | None:
        played = list(_listed(club, f"/clubs/{club.slug}/hands"))
        return played if all(hand["status"] == "settled" for hand in played) else None

    played = wait_for(all_settled, 120, "every hand to be settled")
    report.hands = len(played)
    if report.hands != hands:
        report.faults.append(f"{report.hands} hands were played, not {hands}.")
    # Closing cashes everyone out, so each seat's ledger and nets must then come to nothing.
    club.api.patch(path, json={"is_closed": True}).raise_for_status()
    left = Counter[int]()
    for entry in _listed(club, f"{path}/ledger"):
        left[entry["seat"]] += entry["amount"]
    for hand in played:
        left.update({seat["seat"]: seat["net"] for seat in hand["seats"]})
        report.actions += sum(each["type"] != "board" for each in hand["actions"])
        if hand["audit"] != "ok" or sum(seat["net"] for seat in hand["seats"]):
            report.faults.append(f"Hand {hand['id']} does not balance: {hand}")
        phh = club.api.get(f"/hands/{hand['id']}/export?as=phh").raise_for_status().text
        if verdict := second_opinion(hand, phh, chip=table["chip"]):
            report.pokerkit[verdict] += 1
        else:
            report.faults.append(f"PokerKit ends hand {hand['id']} otherwise:\n{phh}")
    if any(left.values()):
        report.faults.append(f"Chips appeared or vanished, by seat: {dict(left)}")
    return report


def second_opinion(hand: dict[str, Any], phh: str, *, chip: int) -> str | None:
    """Replay a hand in PokerKit. Return `same`, the rule that explains a difference, or None."""
    ours = {seat["player"]: seat["stack"] for seat in hand["seats"]}
    with warnings.catch_warnings(action="ignore"):
        history = HandHistory.loads(phh)
        try:
            *_, state = history
        except ValueError:
            theirs = None
        else:
            theirs = dict(zip(history.players or (), state.stacks, strict=True))
    if theirs == ours:
        return "same"
    posted = [post["amount"] for post in hand["posts"] if post["type"] == "big_blind"]
    if posted and posted[0] < hand["big_blind"]:
        return "short big blind (R11)"
    if theirs is None:
        return None
    # It splits to the unit and not to the chip: less than one chip a player in each pot.
    gaps = [abs(theirs[name] - stack) for name, stack in ours.items()]
    is_split = sum(1 for pot in state.operations for won in getattr(pot, "amounts", ()) if won) > 1
    # It also joins a side pot to the one before, once the player who closed that has mucked (R16).
    pots = sum(hasattr(each, "amounts") for each in state.operations) + [*ours.values()].count(0)
    is_odd_chip = is_split and sum(theirs.values()) == sum(ours.values())
    return "odd chip (R17)" if is_odd_chip and max(gaps) < chip * pots else None


def _play(club: LiveClub, path: str, hands: int) -> None:
    commands = []
    for seat in range(1, SEATS + 1):
        sat = club.api.post(f"{path}/seats", json={"seat": seat, "player": f"Bot {seat}"})
        token = sat.raise_for_status().json()["token"]
        commands.append(
            [sys.executable, str(BOT), f"{club.site.url}/api/v1{path}", str(seat), token]
        )
    commands[-1] += ["--deal", str(hands)]
    with ExitStack() as stack:
        for command in commands:
            bot = stack.enter_context(subprocess.Popen(command))
            stack.callback(bot.kill)
        if bot.wait(60 + _SECONDS_A_HAND * hands):
            raise ChildProcessError("The bot that deals has failed.")


def _listed(club: LiveClub, path: str) -> Iterator[Any]:
    url = f"{path}?limit=500"
    while url:
        page = club.api.get(url).raise_for_status().json()
        yield from page["results"]
        url = page["next"]
