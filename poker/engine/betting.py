"""A round of betting: whose turn it is, what they may do, and doing it (R1, R3-R5, R11, R15).

This class is no-limit. The other structures, in structures.py, change only the sizes.
"""

from poker.engine.actions import BET, CALL, CHECK, CHECK_OR_CALL, FOLD, PUT_IN, RAISE, Action
from poker.engine.amounts import format_amount
from poker.engine.player import NOT_ACTED, Player
from poker.engine.pots import uncalled_bet
from poker.engine.refusals import (
    CannotCheck,
    CannotRaise,
    NotEnoughChips,
    NotWholeChips,
    RaiseTooLarge,
    RaiseTooSmall,
    Refusal,
    WrongAction,
    WrongCall,
)
from poker.engine.rules import (
    COMPLETE_SHORT_BET,
    MATCH_ALL_IN_ONLY,
    RAISE_UNANSWERED,
    SHORT_COVER,
    Rules,
)


class Betting:
    """The betting of one no-limit hand, a round at a time."""

    def __init__(self, rules: Rules, players: list[Player]) -> None:
        self.rules = rules
        self.least_bet = rules.least_bet
        self.players = players
        self.live = len(players)  # not folded
        self.able = len(players)  # not folded, and with chips left
        self.folded: list[int] = []  # seats, in the order in which they did
        self.street = 0
        self.to_act: Player | None = None
        self.current_bet = 0
        self.raise_size = 0
        self.short_raises = 0  # all-ins for less, since the last full bet or raise
        self.is_straddled = False
        self.aggressor: Player | None = None
        self.house_chips = 0
        self.missing_blinds = 0  # what short or dead blinds left unposted (R10)
        self.returned = (0, 0)  # the seat and amount of the latest round's uncalled bet

    def begin(self, street: int, after: int, blind: int = 0, raise_size: int = 0) -> None:
        """Open a round to the left of the player at index `after`."""
        self.street = street
        self.current_bet = blind
        self.raise_size = max(raise_size, self.least_bet)
        self.short_raises = 0
        self.aggressor = None
        self.pass_turn(after)

    def gather(self) -> None:
        """Push the last round's bets into the pot (B19)."""
        self.current_bet = 0
        for player in self.players:
            player.bet = 0
            player.matched = NOT_ACTED

    def pass_turn(self, after: int) -> None:
        """Find the next player with a decision to make, or close the round."""
        players = self.players
        if self.live > 1:
            index = after - len(players)  # negative indexes take it round the table
            while index < after:
                index += 1
                player = players[index]
                if player.folded or not player.stack:
                    continue
                if self.able > 1:
                    if player.matched == NOT_ACTED or player.bet < self.current_bet:
                        self.to_act = player
                        return
                elif self.to_call(player):
                    self.to_act = player
                    return
        self.close()

    def close(self) -> None:
        """End the round, and give back the part of a bet that nobody matched (R15)."""
        self.to_act = None
        bets = {player.seat: player.bet for player in self.players if player.bet}
        seat, amount = self.returned = uncalled_bet(bets)
        if amount:
            # `able` stays as it is: chips that came back cannot reopen the betting.
            for player in self.players:
                if player.seat == seat:
                    player.put_in(-amount)

    def pot(self) -> int:
        """Return every chip put in so far, this round's bets included."""
        return self.house_chips + sum(player.paid + player.dead for player in self.players)

    def to_call(self, player: Player) -> int:
        """Return what a call would take from the player's stack."""
        bet = self.current_bet
        if self.able == 1 and MATCH_ALL_IN_ONLY in self.rules.house:
            bet = min(bet, self.deepest_opponent(player))
        return max(0, min(bet - player.bet, player.stack))

    def bar_to_raising(self, player: Player) -> Refusal | None:
        """Return the refusal that keeps the player from betting or raising at all, if any."""
        if player.bet + player.stack <= self.current_bet:
            return NotEnoughChips(f"{player.name} has no chips beyond the call.", "R3")
        if player.matched != NOT_ACTED and not self.has_reopened(player):
            return CannotRaise(
                f"{player.name} has acted, and no full raise has reopened the betting.",
                self.reopening_rule(),
            )
        if RAISE_UNANSWERED not in self.rules.house and (
            self.deepest_opponent(player) <= self.current_bet
        ):
            return CannotRaise(f"Nobody has the chips to call a raise by {player.name}.", "R15")
        return None

    def raise_range(self, player: Player) -> tuple[int, int]:
        """Return the least and the most that a player who may bet or raise can go to."""
        all_in = player.bet + player.stack
        return min(self.least_raise(), all_in), min(self.most_raise(player), all_in)

    def least_raise(self) -> int:
        return self.raise_size if self._may_complete() else self.current_bet + self.raise_size

    def most_raise(self, player: Player) -> int:
        return player.bet + player.stack

    def has_reopened(self, player: Player) -> bool:
        """Say whether the bet has grown enough since the player acted to let them raise."""
        if self.current_bet - player.matched >= self.raise_size:
            return True
        return player.matched < self.least_bet and COMPLETE_SHORT_BET in self.rules.house

    def count_raise(self, to: int) -> None:
        """Note a bet or raise to this total; only a full one changes the least raise."""
        if to - self.current_bet >= self.raise_size:
            self.raise_size = to - self.current_bet
            self.short_raises = 0
        else:
            self.short_raises += 1

    def reopening_rule(self) -> str:
        """Return the number of the rule to cite when the betting has not been reopened."""
        return "R5" if self.short_raises > 1 else "R4"

    def size_rules(self) -> tuple[str, str]:
        """Return the numbers of the rules to cite for too small a raise and too large a one."""
        over_straddle = self.is_straddled and self.street == 0 and self.aggressor is None
        return "R14" if over_straddle else "R3", "R3"

    def resolve(self, player: Player, action: Action) -> Action:
        """Return the decision in exact form: one of the five kinds, with its round's total."""
        kind = action.kind
        if kind in (FOLD, CHECK):
            return action
        to = player.bet + action.adds if action.adds else action.to
        if kind == CHECK_OR_CALL or (kind == PUT_IN and to <= self.current_bet):
            is_call = to > player.bet or self.to_call(player) > 0
            kind = CALL if is_call else CHECK
        elif kind != CALL and kind != BET and kind != RAISE:
            kind = RAISE if self.current_bet else BET
        if kind == CHECK:
            to = 0
        elif kind == CALL and not to:
            to = player.bet + self.to_call(player)
        if kind == action.kind and to == action.to and not action.adds:
            return action
        return Action(kind, player.seat, to)

    def check(self, player: Player, action: Action) -> None:
        """Raise the refusal, if any, of an exact decision by a player whose turn it is."""
        kind = action.kind
        if kind == FOLD:
            return
        if kind == CHECK:
            owed = self.to_call(player)
            if owed:
                raise CannotCheck(
                    f"{player.name} cannot check with {format_amount(owed)} to call.", "B17"
                )
        elif kind == CALL:
            self._check_call(player, action.to)
        else:
            self._check_raise(player, kind, action.to)

    def play(self, player: Player, action: Action) -> None:
        """Move the chips of an exact decision."""
        kind = action.kind
        if kind == FOLD:
            player.folded = True
            self.folded.append(player.seat)
            self.live -= 1
            if player.stack:
                self.able -= 1
            return
        if kind != CHECK:
            player.put_in(action.to - player.bet)
            if not player.stack:
                self.able -= 1
            if action.to > self.current_bet:
                self.count_raise(action.to)
                self.current_bet = action.to
                self.aggressor = player
        player.matched = self.current_bet

    def _may_complete(self) -> bool:
        return 0 < self.current_bet < self.least_bet and COMPLETE_SHORT_BET in self.rules.house

    def deepest_opponent(self, player: Player) -> int:
        """Return the highest total that any opponent still in could bet in this round."""
        deepest = 0
        for other in self.players:
            if other is not player and not other.folded and other.bet + other.stack > deepest:
                deepest = other.bet + other.stack
        return deepest

    def _check_call(self, player: Player, to: int) -> None:
        due = player.bet + self.to_call(player)
        if due == player.bet:
            raise WrongAction(f"{player.name} has nothing to call.", "B16")
        # Where matching an all-in is enough, the whole big blind does no harm.
        if to == due or to == min(self.current_bet, player.bet + player.stack):
            return
        refusal = WrongCall if player.bet < to <= player.bet + player.stack else NotEnoughChips
        raise refusal(
            f"{player.name} called {format_amount(to - player.bet)}; "
            f"the call is {format_amount(due - player.bet)}.",
            "B16",
            due,
            due,
        )

    def _check_raise(self, player: Player, kind: str, to: int) -> None:
        if kind == BET and self.current_bet:
            raise WrongAction(f"There is a bet already, so {player.name} must raise it.", "B17")
        if kind == RAISE and not self.current_bet:
            raise WrongAction(f"There is no bet for {player.name} to raise.", "B18")
        bar = self.bar_to_raising(player)
        if bar is not None:
            raise bar
        least, most = self.raise_range(player)
        if least <= to <= most and (not to % self.rules.chip or to == player.bet + player.stack):
            return
        said = f"{player.name} {'bet' if kind == BET else 'raised to'} {format_amount(to)}"
        if to > player.bet + player.stack:
            has = format_amount(player.bet + player.stack)
            raise NotEnoughChips(f"{said}, but has only {has}.", "R3", least, most)
        if to > most:
            message = f"{said}; the most is {format_amount(most)}."
            raise RaiseTooLarge(message, self.size_rules()[1], least, most)
        if to >= least:
            message = f"{said}, but the smallest chip is {format_amount(self.rules.chip)}."
            raise NotWholeChips(message, "R18", least, most)
        if SHORT_COVER not in self.rules.house or not (
            self.current_bet < to == self.deepest_opponent(player)
        ):
            message = f"{said}; the least is {format_amount(least)}."
            raise RaiseTooSmall(message, self.size_rules()[0], least, most)
