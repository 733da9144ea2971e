"""From a table's lineup to a hand that is ready for its first action."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from poker.engine.actions import (
    ANTE,
    BIG_BLIND,
    BUTTON_BLIND,
    DEAD_BLIND,
    LIVE_BLIND,
    SMALL_BLIND,
    Post,
)
from poker.engine.player import Seat
from poker.engine.posts import clockwise, forced_posts, pay_posts
from poker.engine.refusals import BadBlinds, BadSeating, CashOnly, NotInHand
from poker.engine.rules import FIXED_LIMIT, MAX_PLAYERS, UNCAPPED_HEADS_UP, Rules
from poker.history.record import HandRecord
from poker.table.seating import Lineup


def usual_blinds(small: int | None, big: int | None) -> tuple[int, int]:
    """Return both blinds given either, taking the big one as twice the small (B10)."""
    big = 2 * (small or 0) if big is None else big
    return big // 2 if small is None else small, big


def check_rules(rules: Rules) -> None:
    """Refuse rules that no table may be set up with. Imported hands are not held to this."""
    if rules.small_blind > rules.big_blind:
        raise BadBlinds("The small blind cannot be larger than the big blind.", "B10")
    for what, is_on, rule in (
        ("A straddle", rules.straddle, "R14"),
        ("Running it twice", rules.runs > 1, "R29"),
        ("A bomb pot", rules.bomb_pot, "R30"),
    ):
        if is_on and rules.tournament:
            raise CashOnly(f"{what} is for cash tables only.", rule)


def most_seats(rules: Rules) -> int:
    """Return how many seats the deck serves beside its burns, and two boards or runs (R31)."""
    return min(MAX_PLAYERS, rules.variant.most_seats(max(rules.boards, rules.runs)))


def check_seats(rules: Rules, seats: int) -> None:
    """Refuse more seats than the deck serves."""
    if seats > (most := most_seats(rules)):
        boards = " with two boards" if rules.boards > 1 else ""
        runs = ", if it may be run twice" if rules.runs > rules.boards else ""
        game = f"{rules.variant.title}{boards}{runs}"
        raise BadSeating(f"The deck serves {most} seats, not {seats}, in {game}.", "R31")


def open_hand(
    rules: Rules,
    lineup: Lineup,
    names: Mapping[int, str],
    *,
    ante: int = 0,
    big_blind_ante: int = 0,
    straddlers: Collection[int] = (),
    players_left: Callable[[], int] | None = None,
    button_blind: bool = False,
) -> HandRecord:
    """Return a new hand with its posts. Of `straddlers`, only the one left of the blinds posts.

    `players_left` counts a tournament's players at all its tables, and is called only if R7 asks.
    With `button_blind`, the button posts the only blind, and the ante is by default as much (R34).
    """
    chairs = sorted(chair for chair in lineup.chairs if chair.seat in lineup.dealt_in)
    seats = [Seat(chair.seat, names[chair.seat], chair.stack) for chair in chairs]
    check_seats(rules, len(seats))
    if len(seats) > rules.variant.most_seats(rules.boards * rules.runs):
        rules = replace(rules, runs=1)  # the deck has no cards for four boards
    button, small, big = lineup.markers
    if rules.tournament and rules.betting == FIXED_LIMIT and len(seats) == 2:  # R7
        at_table = sum(chair.stack > 0 for chair in lineup.chairs)
        if at_table > 2 or (players_left is not None and players_left() > 2):
            rules = replace(rules, others_remain=True)
        else:
            rules = replace(rules, house=rules.house | {UNCAPPED_HEADS_UP})
    first = clockwise(seats, button if button_blind else big)[0].number
    straddles = rules.straddle and first in straddlers and (button_blind or first != small)
    posts = forced_posts(
        rules,
        seats,
        small_blind=small if small in lineup.dealt_in and not button_blind else None,
        big_blind=None if button_blind else big,
        button_blind=button if button_blind else None,
        ante=button_blind_ante(rules, ante) if button_blind else ante,
        big_blind_ante=big_blind_ante,
        straddle=first if straddles else None,
        missed=[
            *(Post(LIVE_BLIND, seat, rules.big_blind) for seat in lineup.owe_live),
            *(Post(DEAD_BLIND, seat, rules.small_blind) for seat in lineup.owe_dead),
        ],
    )
    return HandRecord(rules, seats, button, posts, [])


def button_blind_ante(rules: Rules, ante: int) -> int:
    """Return what everyone antes beside a button blind: the table's ante, or else the blind."""
    return ante or rules.big_blind


def with_stacks(record: HandRecord, stacks: Mapping[int, int]) -> HandRecord:
    """Return the hand before its first action, had these seats begun with these stacks."""
    for seat in stacks.keys() - {each.number for each in record.seats}:
        raise NotInHand(f"Seat {seat} was not dealt in.", "R1")
    rules = record.rules
    seats = [each._replace(stack=stacks.get(each.number, each.stack)) for each in record.seats]
    # A short stack may have paid only a part of these.
    in_full = {
        ANTE: max([post.amount for post in record.posts if post.kind == ANTE], default=0),
        SMALL_BLIND: rules.small_blind,
        BIG_BLIND: rules.big_blind,
        BUTTON_BLIND: rules.big_blind,
    }
    owed = [post._replace(amount=in_full.get(post.kind, post.amount)) for post in record.posts]
    return replace(record, seats=seats, posts=pay_posts(rules, seats, owed), actions=[])
