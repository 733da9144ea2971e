"""Builds a frame for the deal and for each action, from the state of the engine."""

from collections.abc import Collection, Mapping, Sequence
from itertools import dropwhile

from poker.cards.deck import UNKNOWN, Cards, card_names
from poker.engine.actions import BOARD, DECISIONS, FOLD, MUCK, SHOW, Action
from poker.engine.board import STREETS
from poker.engine.player import Player, Seat
from poker.engine.pots import Pot
from poker.frames import words
from poker.frames.chips import stack_up
from poker.frames.insight import Insight, price_of_call
from poker.frames.shapes import Frame, Phrase, PotFrame, SeatFrame, SeatOutline, number
from poker.history.playback import Playback
from poker.history.record import HandRecord


def blank_outline(seat: Seat) -> SeatOutline:
    return {
        "seat": seat.number,
        "player": seat.name,
        "stack": number(seat.stack),
        "position": "",
        "position_name": "",
        "blind": "",
    }


def blank_seat(seat: Seat) -> SeatFrame:
    return {
        "seat": seat.number,
        "player": seat.name,
        "stack": number(seat.stack),
        "bet": number(0),
        "chips": [],
        "cards": None,
        "folded": False,
        "all_in": False,
        "did": "",
        "holdings": [],
        "equity": None,
        "won": None,
        "net": None,
    }


def blank_frame(seats: Sequence[Seat], kind: str, phrase: Phrase) -> Frame:
    """Return a frame with nothing on the table but the stacks."""
    return {
        "step": 0,
        "kind": kind,
        "seat": None,
        "street": STREETS[0],
        "text": words.plain(phrase),
        "parts": phrase,
        "label": None,
        "to_act": None,
        "price": None,
        "boards": [[]],
        "pot": number(0),
        "pots": [],
        "seats": [blank_seat(seat) for seat in sorted(seats)],
        "awards": [],
        "finding": None,
        "rake": number(0),
        "outside": number(0),
        "unpaid": number(0),
    }


def pot_frames(
    pots: Sequence[Pot], chips: Mapping[str, int], out: Collection[int] = ()
) -> list[PotFrame]:
    return [
        {
            "name": words.pot_name(index, len(pots)),
            "short_name": words.short_pot_name(index, len(pots)),
            "amount": number(pot.amount),
            "chips": stack_up(pot.amount, chips),
            "seats": [seat for seat in pot.seats if seat not in out],
        }
        for index, pot in enumerate(pots)
    ]


class FrameBuilder:
    """Turns a public record into frames. The viewer sees the `face_up` cards from the start."""

    def __init__(
        self,
        record: HandRecord,
        face_up: Mapping[int, Cards],
        chips: Mapping[str, int],
        *,
        odds: bool = True,
    ) -> None:
        self.record = record
        self.variant = record.rules.variant
        self.odds = odds
        self.playback = Playback(record)
        self.hand = self.playback.hand
        self.chips = chips
        self.names = {seat.number: seat.name for seat in record.seats}
        self.visible = dict(face_up)
        self.did: dict[int, str] = {}
        self.is_gathered = False  # whether the last round's bets have been pushed in
        self.repeated: dict[tuple[int, int], int] = {}  # by board and place

    def frames(self) -> list[Frame]:
        opening = words.posts_phrase(self.record.posts, self.names)
        first = self._frame("deal", opening + self._returned(self.hand.to_act is None))
        return [first, *map(self._step, self.record.actions)]

    def _step(self, action: Action) -> Frame:
        hand = self.hand
        player = hand.by_seat.get(action.seat)
        bet, stack = (player.bet, player.stack) if player else (0, 0)
        was_open = hand.to_act is not None
        action = self.playback.step(action)
        if action.kind not in DECISIONS:
            self.is_gathered = hand.is_betting_over
        if action.kind == BOARD:
            return self._board(action)
        self._turn_over(action)
        if action.kind in DECISIONS or action.kind == MUCK:
            self.did[action.seat] = action.kind
        name = self.names.get(action.seat, f"Seat {action.seat}")
        added = action.to - bet if action.to else action.adds
        phrase = words.action_phrase(action, name, added=added, all_in=0 < stack <= added)
        frame = self._frame(action.kind, phrase + self._returned(was_open and hand.to_act is None))
        frame["seat"] = action.seat
        if action.kind not in DECISIONS:
            frame["label"] = "Showdown" if hand.is_betting_over else f"{name} shows."
        return frame

    def _turn_over(self, action: Action) -> None:
        """Put face up the cards that an action shows, if any."""
        if action.kind == SHOW and any(card != UNKNOWN for card in action.cards):
            cards = self.variant.combine(self.visible.get(action.seat, ()), action.cards)
            self.visible[action.seat] = cards[: self.variant.hole_cards]

    def _turn_over_late_shows(self, live: Collection[int]) -> None:
        """Put face up the live hands that the record shows only after dealing out the board.

        The shows keep their own steps, so a step's number is always its action's.
        """
        to_come = self.record.actions[self.playback.steps :]
        for action in dropwhile(lambda each: each.kind != BOARD, to_come):
            if action.seat in live:
                self._turn_over(action)

    def _board(self, action: Action) -> Frame:
        self.did = {seat: kind for seat, kind in self.did.items() if kind in (FOLD, MUCK)}
        if 0 <= action.board < len(self.hand.boards):
            # The engine takes a repeated card as unknown; the replay shows what was dealt.
            board = self.hand.boards[action.board]
            for place, card in enumerate(action.cards, len(board) - len(action.cards)):
                if place >= 0 and board[place] == UNKNOWN:
                    self.repeated.setdefault((action.board, place), card)
        street = words.street_name(self.hand, action.board)
        frame = self._frame(BOARD, [f"{street}: ", card_names(action.cards), "."])
        frame["label"] = street
        return frame

    def _returned(self, has_closed: bool) -> Phrase:
        """Return the sentence about an uncalled bet, if the round has just closed on one."""
        seat, amount = self.hand.betting.returned
        if not (has_closed and amount):
            return []
        return [f" {self.names[seat]} takes back ", number(amount), ", uncalled."]

    def _frame(self, kind: str, phrase: Phrase) -> Frame:
        hand = self.hand
        boards = [
            tuple(self.repeated.get((index, place), card) for place, card in enumerate(board))
            for index, board in enumerate(hand.boards)
        ]
        out = {player.seat for player in hand.players if player.folded or player.mucked}
        live = [seat for seat in hand.by_seat if seat not in out]
        if hand.is_betting_over and hand.is_contested:
            self._turn_over_late_shows(live)
        insight = Insight(self.visible, live, boards, self.variant)
        equities = insight.equities() if self.odds else {}
        frame = blank_frame(self.record.seats, kind, phrase)
        for seat in frame["seats"]:
            self._fill(seat, hand.by_seat[seat["seat"]])
            seat["holdings"] = insight.holdings(seat["seat"], outs=self.odds)
            seat["equity"] = equities.get(seat["seat"])
        frame["street"] = STREETS[hand.street]
        frame["to_act"] = hand.to_act.seat if hand.to_act else None
        frame["price"] = price_of_call(hand)
        frame["boards"] = [card_names(board) for board in boards]
        frame["pot"] = number(hand.pot)
        frame["pots"] = pot_frames(hand.pots(gathered=not self.is_gathered), self.chips, out)
        frame["outside"] = number(hand.betting.house_chips)
        return frame

    def _fill(self, seat: SeatFrame, player: Player) -> None:
        bet = 0 if self.is_gathered else player.bet
        cards = self.visible.get(player.seat)
        seat["stack"] = number(player.chips)
        seat["bet"] = number(bet)
        seat["chips"] = stack_up(bet, self.chips)
        seat["cards"] = card_names(cards) if cards else None
        seat["folded"] = player.folded or bool(player.mucked)
        seat["all_in"] = player.is_all_in
        seat["did"] = self.did.get(player.seat, "")
