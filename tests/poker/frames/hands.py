"""Hands that the frame tests and the browser tests share."""

from dataclasses import replace
from random import Random

from poker.audit.settling import audit, public_record
from poker.cards.deck import card_names, parse_cards
from poker.engine.actions import BOARD, Action
from poker.engine.variants import OMAHA_5, OMAHA_HI_LO
from tests.poker.play import record


def as_stored(told, *seats):
    """The record of a viewer who knows the hole cards of these seats."""
    private = told.hole_cards()
    return public_record(told, audit(told)).with_hole_cards({s: private[s] for s in seats})


def named(told, *names):
    seats = [seat._replace(name=name) for seat, name in zip(told.seats, names, strict=True)]
    return replace(told, seats=seats)


def board(cards, index):
    return Action(BOARD, cards=parse_cards(cards), board=index)


def heads_up(**table):
    return record(
        "p2 cbr 30, p1 cc, d db Ah9h4c, p1 cc, p2 cbr 40, p1 cc, d db 2s, p1 cc, p2 cc",
        "d db 7d, p1 cbr 100, p2 cc, p1 sm AdQs, p2 sm AsKh",
        stacks=(500, 500),
        cards="AdQs AsKh",
        **table,
    )


def ten_seats():
    """All-ins of 50, 120 and 300 and two deeper stacks: a main pot and three side pots."""
    return record(
        "p3 cbr 50, p4 f, p5 cbr 120, p6 f, p7 cbr 300, p8 cc, p9 f, p10 cc, p1 f, p2 f",
        "d db Kh9h4c, p8 cbr 100, p10 cc, d db 2s, p8 cc, p10 cc, d db 7d, p8 cc, p10 cc",
        "p8 sm QhJh, p10 sm TsTc, p7 sm KdQs, p5 sm AsKs, p3 sm 9s9c",
        stacks=(625, 625, 50, 625, 120, 625, 300, 900, 625, 1250),
        cards="3c8d 5d2c 9s9c 6c3d AsKs Jc5s KdQs QhJh 8c2d TsTc",
    )


def run_twice():
    return record(
        "p3 cbr 30, p1 f, p2 cc, d db Ks9h4h, p2 cbr 170, p3 cc, p2 sm AhQh, p3 sm KdKc",
        *(board("2c", 0), board("7h", 0), board("3s", 1), board("Jd", 1)),
        stacks=(500, 200, 500),
        cards="8c2d AhQh KdKc",
        runs=2,
    )


def all_in(count):
    """Everyone is all-in with a stack of their own, and shows: as full as a table gets."""
    pairs = ["3c8d", "5d2c", "9s9c", "6c3d", "AsKs", "Jc5s", "KdQs", "QhJh", "8c2d", "TsTc"][:count]
    callers = [*range(4, count + 1), 1, 2]
    return record(
        "p3 cbr 1290",
        *(f"p{seat} cc" for seat in callers),
        *(f"p{seat} sm {pair}" for seat, pair in enumerate(pairs, 1)),
        "d db Kh9h4c, d db 2s, d db 7d",
        stacks=[1290, 1290, 1290, *range(1185, 500, -100)][:count],
        cards=" ".join(pairs),
    )


def quartered():
    """Hi/lo: p1 and p2 share the low, and p3, all-in for less, has the main pot's high."""
    return record(
        "p3 cbr 101, p1 cc, p2 cc, d db 3c4h8s, p1 cbr 100, p2 cc, d db Ks, p1 cc, p2 cc",
        "d db Qd, p1 cc, p2 cc, p1 sm As2sQcJc, p2 sm Ad2dJh9h, p3 sm KdKcTsTh",
        stacks=(500, 500, 101),
        cards="As2sQcJc Ad2dJh9h KdKcTsTh",
        variant=OMAHA_HI_LO,
    )


def double_board():
    """A bomb pot of five-card Omaha, in which p1 wins the first board and p2 the second."""
    return record(
        *(board("2h5h8h", 0), board("KcKs7d", 1), "p1 cbr 30, p2 cc, p3 f"),
        *(board("9h", 0), board("4s", 1), "p1 cc, p2 cc", board("3c", 0), board("2c", 1)),
        "p1 cc, p2 cc, p1 sm 9c9dQsJs4d, p2 sm AhKdQdTc7c",
        cards="9c9dQsJs4d AhKdQdTc7c",
        variant=OMAHA_5,
        ante=10,
        bomb_pot=True,
        boards=2,
    )


def full_table(variant):
    """Everyone whom the deck can serve is all-in, and shows."""
    count, size = min(10, variant.most_seats()), variant.hole_cards
    cards = card_names(Random(variant.name).sample(variant.deck, count * size + 5))
    held = ["".join(cards[at * size : (at + 1) * size]) for at in range(count)]
    return record(
        "p3 cbr 1290",
        *(f"p{seat} cc" for seat in [*range(4, count + 1), 1, 2]),
        *(f"p{seat} sm {own}" for seat, own in enumerate(held, 1)),
        *(f"d db {street}" for street in ("".join(cards[-5:-2]), *cards[-2:])),
        stacks=[1290, 1290, 1290, *range(1185, 500, -100)][:count],
        cards=" ".join(held),
        variant=variant,
    )
