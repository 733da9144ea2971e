"""Counting, all-ins and holdings outside Hold'em."""

import pytest

from poker.audit.settling import audit
from poker.engine.amounts import chips
from poker.engine.variants import OMAHA, OMAHA_6, OMAHA_HI_LO, SHORT_DECK, TEXAS_HOLDEM
from poker.stats import count, flags, holdings
from poker.stats.all_in import adjusted_nets, find_run_out
from poker.stats.holdings import chart, chart_cells
from poker.stats.rates import RATES
from poker.stats.sums import Sums, count_in, holdem_digits
from tests.poker.play import record
from tests.poker.stats.counted import audited, checked_down, rate

ALL_IN_ON_THE_TURN = "p3 cc, p1 f, p2 cc, d db {}, p2 cc, p3 cc, d db {}, p2 cbr 490, p3 cc"


def with_button_blind(key, actions):
    """The rate for p1, the cutoff p2 and the button p3, who posts the only blind."""
    told, verdict = audited(actions, blinds=(0, 10), ante=10, button_blind=True, variant=SHORT_DECK)
    sums = [Sums(holdem_digits(each, 0, 0, False, False)) for each in count(told, verdict).values()]
    return " ".join("{}/{}".format(*each.ratio(RATES[key])) for each in sums)


@pytest.mark.parametrize(
    ("key", "actions", "expected"),
    [
        ("steal", "p1 f, p2 cbr 30, p3 f", "0/0 1/1 0/0"),
        ("fold_big_blind", "p1 f, p2 cbr 30, p3 f", "0/0 0/0 1/1"),
        ("fold_to_steal", "p1 f, p2 cbr 30, p3 cbr 90, p2 f", "0/0 0/0 0/1"),
        ("fold_to_steal", "p1 cbr 30, p2 f, p3 f", "0/0 0/0 0/0"),
        ("steal", "p1 f, p2 f", "0/0 0/1 0/0"),
        ("vpip", "p1 f, p2 f", "0/1 0/1 0/0"),
    ],
)
def test_a_button_blind_is_stolen_by_the_cutoff_and_defended_as_a_big_blind(key, actions, expected):
    assert with_button_blind(key, actions) == expected


def test_half_of_a_hi_lo_pot_is_a_showdown_won():
    actions = ("p3 cc, p1 cc, p2 cc", checked_down(1, 2, 3))
    shows = "p1 sm JsJhKdKc, p2 sm As4hQdQc, p3 sm KsKh9dTc"

    assert rate("wsd", *actions, shows, variant=OMAHA_HI_LO) == "1/1 1/1 0/1"
    assert rate("wsd", *actions, shows, variant=OMAHA) == "1/1 0/1 0/1"


@pytest.mark.parametrize(
    ("variant", "board", "hands", "share"),
    [
        # Only the four tens of 40 cards give p2 a straight.
        (OMAHA, ("2cQdKh", "As", "Tc"), ("Js9h8d7c", "AhAd6c6d"), 4 / 40),
        # Four kings keep the high. The board needs a third low card, and p2 a fifth rank: 5 to 8.
        (OMAHA_HI_LO, ("KcKd2h", "3s", "9c"), ("Ac4dQhJs", "KsKhQdJc"), 16 / 40 / 2),
        # Of 28 cards, four hearts win, even the nine that fills p3 up, and three other eights.
        (SHORT_DECK, ("6hKh9c", "Qs", "7d"), ("Ah7h", "QdQc"), 7 / 28),
    ],
)
def test_an_all_in_is_adjusted_by_the_variants_own_odds(variant, board, hands, share):
    flop, turn, river = board
    shows = f"p2 sm {hands[0]}, p3 sm {hands[1]}, d db {river}"
    told, verdict = audited(ALL_IN_ON_THE_TURN.format(flop, turn), shows, variant=variant)

    adjusted = adjusted_nets(told, verdict)

    assert count(told, verdict)[2] & flags.RUN_OUT
    assert adjusted[2] == pytest.approx(chips(1005) * share - chips(500), abs=1)
    assert sum(adjusted.values()) == 0


def test_an_all_in_with_half_a_hand_shown_is_not_adjusted():
    shows = "p2 sm Js9h, p3 sm AhAd6c6d, d db 3c, p2 sm"
    told = record(ALL_IN_ON_THE_TURN.format("2cQdKh", "As"), shows, variant=OMAHA)
    verdict = audit(told)

    assert verdict.payout
    assert find_run_out(told, verdict) is None


@pytest.mark.parametrize(
    ("variant", "cards", "board", "expected"),
    [
        (OMAHA, "AhKcQdJs", "2h5h8h, d db 9h", "...0"),  # one heart is no flush
        (OMAHA, "AhAs7h7c", "2h5h8h", "A7.5"),
        (OMAHA, "9h9s9d9c", "2h5h8h", "9..1"),
        (OMAHA, "AhAs????", "2h5h8h", ""),
        (OMAHA_6, "2c2dKsKd8c8d", "2h5h9h", "K823"),
        (SHORT_DECK, "As6d", "7h8h9c", "A6o4"),
    ],
)
def test_holdings_name_omahas_pairs_and_the_variants_own_category(variant, cards, board, expected):
    assert holdings(record(f"d db {board}", cards=cards, variant=variant)) == expected


def test_each_variant_has_its_own_chart():
    shapes = [(len(rows), len(rows[0])) for rows in map(chart, (TEXAS_HOLDEM, SHORT_DECK, OMAHA))]

    assert shapes == [(13, 13), (9, 9), (1, 13)]
    assert chart(SHORT_DECK)[-1][::8] == ["A6o", "66"]
    assert [chart_cells(OMAHA, name) for name in ("A7.", "...")] == [["AA", "77"], []]


def test_a_count_is_read_alone_beside_a_negative_net():
    assert count_in(3 * holdem_digits(0, -700, 10, False, False), "hands") == 3
