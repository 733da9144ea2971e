"""Forced bets: who owes what, and whether what was posted is right (R2, R11-R14, R30, R34)."""

from collections.abc import Iterable, Sequence
from typing import Final

from poker.engine.actions import (
    ANTE,
    BIG_BLIND,
    BUTTON_BLIND,
    DEAD_BLIND,
    HOUSE_CHIPS,
    LIVE_BLIND,
    SMALL_BLIND,
    STRADDLE,
    TABLE_ANTE,
    Post,
)
from poker.engine.amounts import format_amount
from poker.engine.betting import Betting
from poker.engine.board import FULL_BOARD
from poker.engine.player import Player, Seat
from poker.engine.refusals import BadPost, BadSeating, NotEnoughChips, NotWholeChips
from poker.engine.rules import (
    BUTTON_BIG_BLIND,
    FREE_STRADDLES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    RAISE_BY_BLIND_OVER_STRADDLE,
    Rules,
)

LIVE_POSTS: Final = frozenset({SMALL_BLIND, BIG_BLIND, BUTTON_BLIND, LIVE_BLIND, STRADDLE})


def clockwise(seats: Iterable[Seat], button: int) -> list[Seat]:
    """Order the seats from the first left of the button, which may be an empty seat."""
    ordered = sorted(seats)
    for index, seat in enumerate(ordered):
        if seat.number > button:
            return ordered[index:] + ordered[:index]
    return ordered


def blind_seats(seats: Sequence[Seat], button: int) -> tuple[int, int]:
    """Return the seats of the small and the big blind when neither is dead (B10, R2)."""
    first, second = clockwise(seats, button)[:2]
    return (second.number, first.number) if len(seats) == 2 else (first.number, second.number)


def forced_posts(
    rules: Rules,
    seats: Sequence[Seat],
    *,
    small_blind: int | None,
    big_blind: int | None,
    ante: int = 0,
    big_blind_ante: int = 0,
    straddle: int | None = None,
    missed: Iterable[Post] = (),
    button_blind: int | None = None,
) -> list[Post]:
    """Return a hand's posts. Blinds and straddle are seat numbers; a bomb pot has only `ante`."""
    owed = [Post(ANTE, seat.number, ante) for seat in seats]
    if not rules.bomb_pot:
        if small_blind is not None:
            owed.append(Post(SMALL_BLIND, small_blind, rules.small_blind))
        if big_blind is not None:
            owed.append(Post(BIG_BLIND, big_blind, rules.big_blind))
            owed.append(Post(TABLE_ANTE, big_blind, big_blind_ante))
        if button_blind is not None:
            owed.append(Post(BUTTON_BLIND, button_blind, rules.big_blind))
        owed += missed
        if straddle is not None:
            owed.append(Post(STRADDLE, straddle, 2 * rules.big_blind))
    return pay_posts(rules, seats, owed)


def pay_posts(rules: Rules, seats: Sequence[Seat], owed: Sequence[Post]) -> list[Post]:
    """Return what the stacks can pay of what is owed: antes first, but a big-blind ante last."""
    owed = [post for post in owed if post.amount]
    shared = sum([post.kind == TABLE_ANTE for post in owed]) > 1
    first = (ANTE, TABLE_ANTE) if shared else (ANTE,)
    last = (DEAD_BLIND,) if shared else (DEAD_BLIND, TABLE_ANTE)
    stacks = {seat.number: min(seat.stack, rules.cap or seat.stack) for seat in seats}
    bets = dict.fromkeys(stacks, 0)
    posts = []
    for kind, seat, amount in sorted(owed, key=lambda p: (p.kind in last) - (p.kind in first)):
        already = bets[seat] if kind == STRADDLE else 0
        paid = min(amount - already, stacks[seat])
        if paid > 0:
            stacks[seat] -= paid
            bets[seat] += paid if kind in LIVE_POSTS else 0
            posts.append(Post(kind, seat, already + paid))
    return posts


def seat_players(rules: Rules, seats: Sequence[Seat], button: int) -> list[Player]:
    """Return the players clockwise from the button, or raise BadSeating."""
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise BadSeating(
            f"A hand takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(seats)}.", "B5"
        )
    variant = rules.variant
    # Online rooms burn no cards, so only a table of ours leaves room for those (R31).
    if len(seats) * variant.hole_cards + rules.boards * FULL_BOARD > len(variant.deck):
        raise BadSeating(f"The deck cannot serve {len(seats)} in {variant.title}.", variant.rule)
    if rules.chip <= 0 or rules.least_bet <= 0:
        raise BadSeating("The smallest chip and the least bet must be more than nothing.", "R18")
    cap = rules.cap
    players: list[Player] = []
    last = 0
    for seat in clockwise(seats, button):
        number, name, stack = seat.number, seat.name, seat.stack
        if number == last or number < 1:
            raise BadSeating(f"Seat {number} cannot be taken by {name}.", "B5")
        if stack <= 0:
            raise BadSeating(f"{name} is dealt in without chips.", "B5")
        players.append(Player(len(players), number, name, stack, cap if 0 < cap < stack else stack))
        last = number
    return players


class Blinds:
    """Takes the posts from the stacks, and knows how they open the first round."""

    def __init__(self, betting: Betting, by_seat: dict[int, Player], posts: Sequence[Post]) -> None:
        self.betting = betting
        self.small: Player | None = None
        self.big: Player | None = None
        self.is_button_blind = False  # which then stands for the big blind
        self.straddler: Player | None = None
        for kind, seat, amount in posts:
            if kind == HOUSE_CHIPS:
                betting.house_chips += amount
            elif seat in by_seat:
                self._take(by_seat[seat], kind, amount)
            else:
                raise BadSeating(f"Seat {seat} posts, but was not dealt in.", "B10")

    def _take(self, player: Player, kind: str, amount: int) -> None:
        if kind == STRADDLE:
            amount -= player.bet
            self.straddler = player
        elif kind == SMALL_BLIND:
            self.small = self.small or player
        elif kind in (BIG_BLIND, BUTTON_BLIND):
            self.big = self.big or player
            self.is_button_blind = self.is_button_blind or kind == BUTTON_BLIND
        if not 0 <= amount <= player.stack:
            raise NotEnoughChips(
                f"{player.name} posted {format_amount(amount)} "
                f"from a stack of {format_amount(player.stack)}.",
                "R11",
            )
        if kind in LIVE_POSTS:
            player.put_in(amount)
        else:
            player.stack -= amount
            if kind == ANTE:
                player.paid += amount
            else:
                player.dead += amount
        if amount and not player.stack:
            self.betting.able -= 1

    def open_first_round(self) -> None:
        """Start the betting before the flop, left of the straddle or else the last blind."""
        betting, rules = self.betting, self.betting.rules
        big_blind = blind = rules.big_blind
        for player in betting.players:
            blind = max(blind, player.bet)
        betting.is_straddled = self.straddler is not None and blind >= 2 * big_blind
        by_straddle = betting.is_straddled and RAISE_BY_BLIND_OVER_STRADDLE not in rules.house
        small = self.small.bet if self.small else 0
        big = self.big.bet if self.big else 0
        betting.missing_blinds = max(0, rules.small_blind - small) + max(0, big_blind - big)
        last = self.straddler or self.big or self.small
        betting.begin(0, last.index if last else -1, blind, blind if by_straddle else big_blind)

    def check(self, button: int, posts: Sequence[Post]) -> None:
        """Raise the refusal, if any, of posts that have been taken."""
        rules = self.betting.rules
        chip = rules.chip
        for player in self.betting.players:
            if player.start % chip or player.stack % chip:
                raise NotWholeChips(
                    f"The stack or a post of {player.name} cannot be made of chips of "
                    f"{format_amount(chip)}.",
                    "R18",
                )
        if rules.bomb_pot:
            if rules.tournament or any(post.kind in LIVE_POSTS for post in posts):
                raise BadPost("A bomb pot is for cash tables, and has no blinds.", "R30")
            return
        self._check_amounts(posts)
        if self.is_button_blind:
            self._check_button_blind(posts)
        else:
            self._check_places(button)
        if self.straddler is not None:
            self._check_straddle(self.straddler, posts)

    def _check_amounts(self, posts: Sequence[Post]) -> None:
        rules = self.betting.rules
        for kind, seat, amount in posts:
            if kind == SMALL_BLIND:
                due = rules.small_blind
            elif kind in (BIG_BLIND, BUTTON_BLIND, LIVE_BLIND):
                due = rules.big_blind
            else:
                continue
            if amount == due or (amount < due and kind == LIVE_BLIND):
                continue
            player = next(player for player in self.betting.players if player.seat == seat)
            if amount > due or player.stack:
                raise BadPost(
                    f"{player.name} posted {format_amount(amount)} "
                    f"for a blind of {format_amount(due)}.",
                    "B10",
                    due,
                    due,
                )

    def _check_button_blind(self, posts: Sequence[Post]) -> None:
        blinds = [post for post in posts if post.kind in (SMALL_BLIND, BIG_BLIND, BUTTON_BLIND)]
        if len(blinds) > 1 or self.big is not self.betting.players[-1]:
            raise BadPost("A button blind is the only blind, and the button posts it.", "R34")

    def _check_places(self, button: int) -> None:
        rules, players = self.betting.rules, self.betting.players
        if self.big is None:
            # Only an ante that took the whole stack excuses the big blind.
            if rules.big_blind and all(player.stack for player in players):
                raise BadPost("Nobody posted the big blind.", "B10")
        elif len(players) == 2:
            if self.big.seat == button and BUTTON_BIG_BLIND not in rules.house:
                raise BadPost("Heads-up, the button posts the small blind.", "R2")
        elif self.small is not None and (self.small.index, self.big.index) != (0, 1):
            raise BadPost("The blinds are not the two players left of the button.", "B10")

    def _left_of(self, blind: Player) -> int:
        """Return the index of the player after a blind."""
        return 0 if self.is_button_blind else blind.index + 1

    def _check_straddle(self, player: Player, posts: Sequence[Post]) -> None:
        rules = self.betting.rules
        if not rules.straddle or rules.tournament:
            raise BadPost(f"{player.name} straddled, which this table does not allow.", "R14")
        if FREE_STRADDLES in rules.house:
            return
        due = 2 * rules.big_blind
        if (
            sum([post.kind == STRADDLE for post in posts]) > 1
            or (self.big is not None and player.index != self._left_of(self.big))
            or player is self.small
            or player.bet != min(due, player.bet + player.stack)
        ):
            raise BadPost(
                f"A straddle is {format_amount(due)}, by the player left of the big blind.", "R14"
            )
