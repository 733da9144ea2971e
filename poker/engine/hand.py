"""One hand of poker, from the posts to the pots."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.cards.deck import UNKNOWN, Card
from poker.engine import showdown
from poker.engine.actions import (
    BET,
    BETTING,
    BOARD,
    CALL,
    CHECK,
    DEAL,
    FOLD,
    MUCK,
    RAISE,
    RUN_ONCE,
    RUN_TWICE,
    SHOW,
    WIN,
    WIN_LOW,
    WINS,
    Action,
    Post,
)
from poker.engine.amounts import format_amount
from poker.engine.board import FULL_BOARD, Felt, street_of
from poker.engine.player import NOT_ACTED, Player, Seat
from poker.engine.posts import Blinds, seat_players
from poker.engine.pots import Award, Pot, build_pots
from poker.engine.refusals import (
    BettingClosed,
    BettingOpen,
    CannotRunAgain,
    MustShow,
    NotEnoughChips,
    NotInHand,
    OutOfTurn,
    Refusal,
    WrongAction,
    WrongCards,
)
from poker.engine.rules import FOLD_ABSENT_ALL_IN, MUCK_ALL_IN, SHOW_ANY_TIME, Rules
from poker.engine.structures import betting_for


class Option(NamedTuple):
    """Something a player may do: a call's `amount` is what it adds, a range is in totals."""

    kind: str
    amount: int = 0
    minimum: int = 0
    maximum: int = 0


class Hand:
    """One hand in play: `legal` says what may be done, and `apply` does it.

    Creating one raises a Refusal for wrong seats or posts; `ruling` lets wrong posts stand.
    """

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        button: int,
        posts: Sequence[Post],
        *,
        ruling: bool = False,
    ) -> None:
        self.rules = rules
        self.players = seat_players(rules, seats, button)  # clockwise from the button
        self.by_seat = {player.seat: player for player in self.players}
        self.betting = betting_for(rules, self.players)
        self.felt = Felt(rules)
        self.rulings: list[Refusal] = []  # what was let stand
        self.is_betting_over = False  # for good, not just for this round
        self._mucks = 0
        self._declared: dict[int, dict[int, int]] = {}  # places by board, then seat
        self._declared_lows: dict[int, dict[int, int]] = {}

        blinds = Blinds(self.betting, self.by_seat, posts)
        try:
            blinds.check(button, posts)
        except Refusal as refusal:
            if not ruling:
                raise
            self.rulings.append(refusal)
        if not rules.bomb_pot:
            blinds.open_first_round()
        self._after_betting()

    @property
    def to_act(self) -> Player | None:
        """Return the player whose turn it is to fold, check, call, bet or raise."""
        return self.betting.to_act

    @property
    def current_bet(self) -> int:
        return self.betting.current_bet

    @property
    def boards(self) -> list[list[Card]]:
        return self.felt.boards

    @property
    def street(self) -> int:
        """Return the index in board.STREETS of the street that the first board has reached."""
        return street_of(self.felt.boards[0])

    @property
    def pot(self) -> int:
        """Return every chip put in so far, this round's bets included."""
        return self.betting.pot()

    @property
    def is_contested(self) -> bool:
        """Say whether two or more players have neither folded nor mucked."""
        return self.betting.live - self._mucks > 1

    @property
    def next_board(self) -> int | None:
        """Return the index of the board that the dealer must add to now, if any."""
        if self.betting.to_act is not None or not self.is_contested:
            return None
        return self.felt.next_board()

    @property
    def to_vote(self) -> Player | None:
        """Return the next player to say whether to run it twice, while that is open (R29)."""
        if self.is_betting_over:
            for player in self.players:
                if self._allows(RUN_TWICE, player):
                    return player
        return None

    @property
    def to_show(self) -> Player | None:
        """Return the next player who must show or muck, once the betting is over (R21)."""
        if self.is_betting_over and self.is_contested:
            for player in showdown.showing_order(self.players, self.betting.aggressor):
                if not player.tabled and not player.mucked:
                    return player
        return None

    @property
    def must_show(self) -> bool:
        """Say whether all live hands go face up at once, and none may be mucked (R22)."""
        return (
            self.rules.tournament
            and self.is_betting_over
            and MUCK_ALL_IN not in self.rules.house
            and any(player.is_all_in for player in self.players)
        )

    @property
    def is_over(self) -> bool:
        """Say whether every pot has its winners. Cards may still be shown."""
        if not self.is_contested:
            return True
        if not self.is_betting_over:
            return False
        if not self._declared and (self.next_board is not None or self.to_show is not None):
            return False
        return all(award.shares for award in self.awards())

    def pots(self, *, gathered: bool = False) -> list[Pot]:
        """Return the main pot and side pots; with `gathered`, without this round's bets."""
        players = self.players
        return build_pots(
            {player.seat: player.paid - (player.bet if gathered else 0) for player in players},
            [player.seat for player in players if not player.folded],
            dead=self.betting.house_chips + sum(player.dead for player in players),
            folded=self.betting.folded,
        )

    def awards(self) -> list[Award]:
        """Return each pot on each board. Its shares are empty while nothing says who won it."""
        if self.betting.live == 1:  # as most hands end, so spare them the building of side pots
            winner, pot = next(player for player in self.players if not player.folded), self.pot
            if pot and all(player.paid <= winner.paid for player in self.players):
                return [Award(0, 0, pot, (winner.seat,), {winner.seat: pot})]
        return showdown.award_pots(
            self.pots(), self.by_seat, self.boards, self._declared, self.rules, self._declared_lows
        )

    def can_raise(self, player: Player) -> bool:
        return self.betting.bar_to_raising(player) is None

    def can_win(self, player: Player) -> bool:
        """Say whether showing could still take a pot, given the hands shown so far."""
        return showdown.can_win(player, self.pots(), self.by_seat, self.boards, self.rules.variant)

    def legal(self, seat: int | None = None) -> list[Option]:
        """List what a seat may do now; by default, the seat that the hand is waiting for."""
        player = self.to_act or self.to_vote or self.to_show
        if seat is not None:
            player = self.by_seat.get(seat)
        if player is None:
            return []
        if player is not self.to_act:
            is_waited_for = self.is_betting_over and not (player.tabled or player.mucked)
            kinds = [RUN_TWICE, RUN_ONCE]
            if is_waited_for and self.is_contested and not player.folded:
                kinds += [SHOW, MUCK]
            return [Option(kind) for kind in kinds if self._allows(kind, player)]
        owed = self.betting.to_call(player)
        options = [Option(FOLD), Option(CALL, owed) if owed else Option(CHECK)]
        if self.can_raise(player):
            least, most = self.betting.raise_range(player)
            options.append(Option(RAISE if self.current_bet else BET, minimum=least, maximum=most))
        return options

    def apply(self, action: Action) -> Action:
        """Play an action and return its exact form, or raise a Refusal and change nothing."""
        kind = action.kind
        if kind == BOARD:
            return self._deal_board(action)
        player = self.by_seat.get(action.seat)
        if player is None:
            raise NotInHand(f"Seat {action.seat} was not dealt in.", "R1")
        if kind in BETTING:
            return self._decide(player, action)
        if kind == DEAL:
            self.felt.deal_hole(player, action.cards)
            return action
        try:
            self._check_ending(kind, player)
        except Refusal as refusal:
            if not (action.ruling and refusal.can_be_ruled and kind in (SHOW, MUCK)):
                raise
            exact = self._play_ending(player, action)
            self.rulings.append(refusal)
            return exact
        return self._play_ending(player, action._replace(ruling=False) if action.ruling else action)

    def _decide(self, player: Player, action: Action) -> Action:
        betting = self.betting
        turn = betting.to_act
        exact = betting.resolve(player, action)
        try:
            if player is not turn:
                self._check_out_of_turn(player, exact.kind)
            betting.check(player, exact)
            if exact.ruling:
                exact = exact._replace(ruling=False)
        except Refusal as refusal:
            if not (action.ruling and refusal.can_be_ruled):
                raise
            if exact.kind not in (FOLD, CHECK):
                self._check_chips(player, exact.to)
            self.rulings.append(refusal)
            exact = exact._replace(ruling=True)
        betting.play(player, exact)
        if turn is not None:
            betting.pass_turn(turn.index if player is turn else turn.index - 1)
        if betting.to_act is None:
            self._after_betting()
        return exact

    def _check_out_of_turn(self, player: Player, kind: str) -> None:
        betting = self.betting
        if player.folded or player.mucked:
            raise NotInHand(f"{player.name} has given up the hand.", "R1")
        if not player.stack:
            if kind == FOLD and FOLD_ABSENT_ALL_IN in self.rules.house and self.is_contested:
                return
            raise NotInHand(f"{player.name} is all-in, and has nothing to decide.", "R1")
        if betting.to_act is not None:
            opens_heads_up = len(self.players) == 2 and player.matched == NOT_ACTED
            raise OutOfTurn(
                f"It is {betting.to_act.name}'s turn, not {player.name}'s.",
                "R2" if opens_heads_up else "R1",
            )
        # Some sources have the only player with chips check, which changes nothing.
        if not (kind == CHECK and self.is_betting_over and player.matched == NOT_ACTED):
            raise BettingClosed(f"{player.name} acted after the betting had closed.", "R1")

    def _check_chips(self, player: Player, to: int) -> None:
        if not player.bet < to <= player.bet + player.stack:
            raise NotEnoughChips(
                f"{player.name} cannot go to {format_amount(to)}, with "
                f"{format_amount(player.bet)} in and {format_amount(player.stack)} behind.",
                "R3",
            )

    def _after_betting(self) -> None:
        """Mark the betting as over for good, if a round has closed and none can follow."""
        betting = self.betting
        if betting.to_act is None and not self.is_betting_over:
            dealt = len(self.felt.boards[0])
            if betting.able < 2 or dealt == FULL_BOARD:
                self.is_betting_over = True
                self.felt.shared = dealt if betting.live > 1 else FULL_BOARD

    def _deal_board(self, action: Action) -> Action:
        betting, felt, index = self.betting, self.felt, action.board
        if betting.live < 2:
            raise BettingClosed("Board cards were dealt after all but one had folded.", "B23")
        is_new_run = not 0 <= index < len(felt.boards)
        if is_new_run:
            felt.check_another_run()
            if felt.votes or not 0 <= index - len(felt.boards) < self.rules.boards:
                raise CannotRunAgain("Not everyone agreed to this run of the board.", "R29")
        board = felt.boards[index % self.rules.boards][: felt.shared] if is_new_run else None
        felt.check_board(felt.boards[index] if board is None else board, action.cards)
        if not self.is_betting_over and felt.is_ahead(index):
            raise WrongCards("The other board is due its cards first.", "B20")
        if betting.to_act is not None:
            refusal = BettingOpen(f"Board cards came while {betting.to_act.name} was to act.", "R1")
            if not action.ruling:
                raise refusal
            self.rulings.append(refusal)
            betting.close()
            self._after_betting()
        elif action.ruling:
            action = action._replace(ruling=False)
        if is_new_run:
            felt.add_run()
        felt.deal_board(index, action.cards)
        betting.gather()
        if not self.is_betting_over and not felt.is_ahead(index):
            betting.begin(self.street, -1)
        return action

    def _allows(self, kind: str, player: Player) -> bool:
        try:
            self._check_ending(kind, player)
        except Refusal:
            return False
        return True

    def _check_ending(self, kind: str, player: Player) -> None:
        """Refuse a show, muck, vote or declared win that the player may not make now."""
        if kind not in (SHOW, MUCK, WIN, WIN_LOW, RUN_TWICE, RUN_ONCE):
            raise WrongAction(f"{kind[:40]!r} is not an action.", "R1")
        if kind == WIN_LOW and not self.rules.variant.has_low:
            raise WrongAction(f"{self.rules.variant.title} has no low hand.", "R32")
        if not self.is_betting_over:
            if (kind == MUCK and player.folded) or (
                kind == SHOW and SHOW_ANY_TIME in self.rules.house
            ):
                return
            raise BettingOpen(f"{player.name} must wait until the betting is over.", "R21")
        if kind == MUCK:
            if self.must_show and self.is_contested and not (player.folded or player.tabled):
                raise MustShow(f"{player.name} must show in a tournament all-in.", "R22")
        elif kind != SHOW:
            if player.folded or player.mucked:
                raise NotInHand(f"{player.name} has given up the hand.", "R23")
            if kind not in WINS:
                self.felt.check_another_run()
                if player.seat in self.felt.votes or len(self.boards[0]) > self.felt.shared:
                    raise CannotRunAgain(f"It is too late for {player.name} to choose.", "R29")

    def _play_ending(self, player: Player, action: Action) -> Action:
        """Play a show, muck, vote or declared win, and return its exact form."""
        kind = action.kind
        if kind == SHOW:
            variant = self.rules.variant
            cards = action.cards or player.cards or variant.face_down
            self.felt.learn(player, cards)
            player.shown = variant.combine(player.shown, cards)
            is_whole = UNKNOWN not in player.shown or cards == variant.face_down
            player.tabled = player.tabled or is_whole
            return action if action.cards else action._replace(cards=cards)
        if kind == MUCK:
            # A tabled hand is judged by its cards, and the last live one has already won (R23).
            if self.is_contested and not (player.folded or player.mucked or player.tabled):
                self._mucks += 1
                player.mucked = self._mucks
        elif kind in WINS:
            if not 0 <= action.board < len(self.boards):
                raise WrongCards(f"This hand has no board {action.board + 1}.", "R29")
            if kind == WIN_LOW and not showdown.allows_low(self.boards[action.board]):
                raise WrongCards("A low needs three ranks of eight or under on the board.", "R32")
            declared = self._declared_lows if kind == WIN_LOW else self._declared
            declared.setdefault(action.board, {})[player.seat] = action.place
        else:
            votes = self.felt.votes
            votes[player.seat] = kind == RUN_TWICE
            if sum(votes.values()) == self.betting.live - self._mucks:
                self.felt.add_run()
        return action
