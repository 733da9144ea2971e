"""Small PokerStars histories. Ann has the button, Bob and Cy the blinds; Ann exports."""

import io
import zipfile

from tests.poker.formats.pokernow import logs

SUMMARY = """\
PokerStars Tournament #31, No Limit Hold'em
Buy-In: $9.00/$1.00 USD
3 players
Tournament started 2026/03/06 20:00:00 UTC
  1: Cy (Peru), $27.00 (100%)
  2: Ann (Chile),
  3: Bob (Cuba),
"""
_TABLE = """\
PokerStars Hand #{number}:  Hold'em No Limit (5/10) - 2026/03/{day:02} 20:{minute:02}:00 UTC
Table 'Den' 6-max (Play Money) Seat #1 is the button
Seat 1: Ann (500 in chips)
Seat 2: Bob (500 in chips)
Seat 3: Cy (500 in chips)
Bob: posts small blind 5
Cy: posts big blind 10
*** HOLE CARDS ***
Dealt to {dealt}
"""
_STEAL = """\
Ann: raises {by} to {to}
Bob: folds
Cy: folds
Uncalled bet ({by}) returned to Ann
Ann collected 25 from pot
*** SUMMARY ***
Total pot 25 | Rake 0


"""
_SHOWDOWN = """\
Ann: calls 10
Bob: folds
Cy: checks
*** FLOP *** [2c 7d 9h]
Cy: checks
Ann: checks
*** TURN *** [2c 7d 9h] [Jc]
Cy: checks
Ann: checks
*** RIVER *** [2c 7d 9h Jc] [3d]
Cy: checks
Ann: checks
*** SHOW DOWN ***
Cy: shows [Ks Kh]
Ann: shows [As Ah]
{paid} collected 25 from pot
*** SUMMARY ***
Total pot 25 | Rake 0
Board [2c 7d 9h Jc 3d]


"""


def _table(number, day=6, dealt="Ann [As Ah]"):
    return _TABLE.format(number=number, day=day, minute=number % 60, dealt=dealt)


def steal(number, to=30, **table):
    """Ann wins 15 unshown."""
    return _table(number, **table) + _STEAL.format(by=to - 10, to=to)


def showdown(number, paid="Ann", **table):
    """Ann's aces beat Cy's kings."""
    return _table(number, **table) + _SHOWDOWN.format(paid=paid)


def steals(count, first=1, **table):
    return "".join(steal(number, **table) for number in range(first, first + count))


def anonymous(hero):
    """As GGPoker tells it: the exporter is Hero, and the others are hashes."""
    dealt = {"Ann": "Ann [As Ah]", "Bob": "Bob [7c 2d]"}[hero]
    text = steal(1, dealt=dealt).replace("PokerStars Hand #", "Poker Hand #RC")
    for name, label in ({"Ann": "a1a1a1a1", "Bob": "b2b2b2b2", "Cy": "c3c3c3c3"}).items():
        text = text.replace(name, "Hero" if name == hero else label)
    return text


def ledger(**nets):
    """PokerNow's, of a game that opens with `logs.OPENING`."""
    rows = [[name, f"id-{name}", logs.OPENING.isoformat(), net] for name, net in nets.items()]
    return logs.as_csv([["player_nickname", "player_id", "session_start_at", "net"], *rows])


def zipped(**files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
