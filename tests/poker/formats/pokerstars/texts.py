"""PokerStars text for tests: Ann has the button, Bob the small blind and Cy the big blind."""

HEADER = "PokerStars Hand #2600000001:  Hold'em No Limit (5/10) - 2026/03/06 14:00:00 ET"
TABLE = "Table 'Friday' 9-max (Play Money) Seat #1 is the button"
SEATS = ["Seat 1: Ann (500 in chips)", "Seat 4: Bob (500 in chips)", "Seat 7: Cy (500 in chips)"]
HOLE_CARDS = "*** HOLE CARDS ***"
BLINDS = ["Bob: posts small blind 5", "Cy: posts big blind 10"]
DEAL = [*BLINDS, HOLE_CARDS, "Dealt to Ann [As Ah]"]
STEAL = [
    *DEAL,
    "Ann: raises 20 to 30",
    "Bob: folds",
    "Cy: folds",
    "Uncalled bet (20) returned to Ann",
    "Ann collected 25 from pot",
    "Ann: doesn't show hand",
]
STOLEN = {"Ann": 15, "Bob": -5, "Cy": -10}
ALL_IN = [
    *DEAL,
    "Ann: raises 490 to 500 and is all-in",
    "Bob: folds",
    "Cy: calls 490 and is all-in",
]
BOARD = [
    "*** FLOP *** [Th 4s Kd]",
    "*** TURN *** [Th 4s Kd] [2c]",
    "*** RIVER *** [Th 4s Kd 2c] [9s]",
]
SHOWS = ["*** SHOW DOWN ***", "Ann: shows [As Ah] (a pair of Aces)", "Cy: shows [Qs Qh]"]
SHOWDOWN = [*ALL_IN, *BOARD, *SHOWS, "Ann collected 1005 from pot"]
DOUBLED = {"Ann": 505, "Bob": -5, "Cy": -500}

HEADING = """PokerStars Tournament #31, No Limit Hold'em
Buy-In: $9.00/$1.00 USD
3 players
Total Prize Pool: $27.00 USD
Tournament started 2026/03/06 20:00:00 CET [2026/03/06 14:00:00 ET]
"""
PLACES = """  1: Žofie (Czech Republic), $1,018.00 (66%)
  2: Bob (2nd) [2] (Korea (South)), $9.00 (33%)
  3: 4: Cy (Peru),
"""
SUMMARY = HEADING + PLACES


def hand(*lines, header=HEADER, table=TABLE, seats=SEATS, total="25 | Rake 0", summary=()):
    ending = ["*** SUMMARY ***", f"Total pot {total}", *summary]
    return "\n".join([header, table, *seats, *(lines or STEAL), *ending]) + "\n\n\n"


def numbered(number, *lines, minute=0):
    header = HEADER.replace("2600000001", str(number)).replace("14:00", f"14:{minute:02}")
    return hand(*lines, header=header)
