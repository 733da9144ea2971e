"""PokerNow logs for tests, written as short lines: `Ann folds` is `"Ann @ id-Ann" folds`."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta

OPENING = datetime(2026, 3, 6, 19, 0, 0, 123000, tzinfo=UTC)
STACKS = "Player stacks: #1 Ann (500) | #4 Bob (500) | #7 Cy (500)"
BLINDS = ["Bob posts a small blind of 5", "Cy posts a big blind of 10"]
LIMPS = ["Ann calls 10", "Bob calls 10", "Cy checks"]
CHECKS = ["Bob checks", "Cy checks", "Ann checks"]
FLOP = "Flop:  [10♥, 4♠, K♦]"
TURN = "Turn: 10♥, 4♠, K♦ [2♣]"
RIVER = "River: 10♥, 4♠, K♦, 2♣ [9♠]"
CHECK_DOWN = [FLOP, *CHECKS, TURN, *CHECKS, RIVER, *CHECKS]
STEAL = [
    *BLINDS,
    "Ann raises to 30",
    "Bob folds",
    "Cy folds",
    "Uncalled bet of 20 returned to Ann",
    "Ann collected 25 from pot",
]


def hand(
    *lines,
    number=1,
    game="(No Limit Texas Hold'em)",
    dealer="(dealer: Ann)",
    stacks=STACKS,
    id=True,
):
    stated_id = f" (id: hand{number:08})" if id else ""
    header = f"-- starting hand #{number}{stated_id}  {game} {dealer} --"
    return [header, stacks, *lines, f"-- ending hand #{number} --"]


def rows(lines, names=None):
    """Oldest first. A hand's opening lines share a millisecond, as they do at the site."""

    def label(found):
        return f'"{(names or {}).get(found[0], found[0])} @ id-{found[0]}"'

    time, made = OPENING, []
    for line in lines:
        if not line.startswith(("Player stacks", "Your hand")) and " posts " not in line:
            time += timedelta(seconds=1)
        at = time.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        order = round(time.timestamp() * 1000) * 100 + len(made) % 100
        made.append([re.sub(r"(?<![-\"])\b(Ann|Bob|Cy|Dee)\b", label, line), at, str(order)])
    return made


def as_csv(table, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(table)
    return text.getvalue()


def log(*lines, names=None):
    return as_csv([["entry", "at", "order"], *reversed(rows(lines, names))])
