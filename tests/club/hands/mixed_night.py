"""The files of a night that mixed Hold'em with other games."""

from tests.poker.formats.pokernow.logs import BLINDS, CHECKS, LIMPS, STEAL, hand, log

_OMAHA = "(Pot Limit Omaha Hi)"
_HEARTS = [
    *("Flop:  [2♥, 5♥, 8♥]", *CHECKS, "Turn: 2♥, 5♥, 8♥ [9♥]", *CHECKS),
    *("River: 2♥, 5♥, 8♥, 9♥ [3♣]", "Bob bets 20", "Cy calls 20", "Ann folds"),
]
_ONE_HEART = ["Bob shows a A♥, K♣, Q♦, J♠.", "Cy shows a 4♣, 4♦, 10♣, 10♦."]

FOLDED = {"Ann": "7♠, 7♦, 6♠, K♠", "Bob": "9♣, 9♦, J♦, 3♠"}
"""What each held in the night's last hand, which ended before any card was shown."""


def pokernow_log(exporter):
    """Hold'em, Omaha, Omaha that pays a flush of one card, hi/lo, and Omaha with no showdown."""
    played = [*BLINDS, *LIMPS, *_HEARTS]
    halves = ["Bob shows a A♣, 6♦, Q♦, J♠.", "Cy shows a K♥, Q♥, 10♣, 10♦."]
    halves += ["Cy collected 35 from pot", "Bob collected 35 from pot"]
    return log(
        *hand(*STEAL),
        *hand(*played, *_ONE_HEART, "Cy collected 70 from pot", number=2, game=_OMAHA),
        *hand(*played, *_ONE_HEART, "Bob collected 70 from pot", number=3, game=_OMAHA),
        *hand(*played, *halves, number=4, game="(Pot Limit Omaha Hi/Lo 8 or Better)"),
        *hand(f"Your hand is {FOLDED[exporter]}", *STEAL, number=5, game=_OMAHA),
    )


def stars_hand(number, game, cards, winner="Bob"):
    """The button raises, and Cy folds."""
    return f"""\
PokerStars Hand #{number}:  {game} (5/10) - 2026/03/06 15:{number % 60:02}:00 ET
Table 'Kitchen' 6-max (Play Money) Seat #1 is the button
Seat 1: {winner} (500 in chips)
Seat 2: Cy (500 in chips)
{winner}: posts small blind 5
Cy: posts big blind 10
*** HOLE CARDS ***
Dealt to {winner} [{cards}]
{winner}: raises 20 to 30
Cy: folds
Uncalled bet (20) returned to {winner}
{winner} collected 20 from pot
*** SUMMARY ***
Total pot 20 | Rake 0



"""


STARS = stars_hand(701, "5 Card Omaha Pot Limit", "As Ks Qd Jd 9c") + stars_hand(
    702, "Badugi Pot Limit", "As 2d 3c 4h"
)
NAMES_DEE = stars_hand(703, "Omaha Pot Limit", "As Ks Qd Jd", winner="Dee")

PHH = """\
variant = "PO"
antes = [0, 0]
blinds_or_straddles = [5, 10]
min_bet = 10
starting_stacks = [300, 300]
actions = ["d dh p1 AcAd7h8h", "d dh p2 KcKdQsJs", "p2 cbr 30", "p1 cbr 90", "p2 f"]
players = ["Ann", "Cy"]
finishing_stacks = [330, 270]
"""
