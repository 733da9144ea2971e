"""Writes Open Hand History, one object to a line with a blank line after it.

The rounds and the players are most of a hand, and are put together as text, since the encoder is
several times slower. The rest goes through the encoder.
"""

from collections.abc import Callable
from typing import Final, TypeAlias

import simplejson

from poker.cards.deck import UNKNOWN, Cards, card_name
from poker.engine.actions import (
    ANTE,
    BIG_BLIND,
    BOARD,
    BUTTON_BLIND,
    DEAL,
    HOUSE_CHIPS,
    MUCK,
    SHOW,
    STRADDLE,
    TABLE_ANTE,
    Action,
    last_decision,
)
from poker.engine.amounts import format_amount, to_number
from poker.engine.posts import LIVE_POSTS
from poker.engine.variants import TEXAS_HOLDEM
from poker.formats.base import FormatWriter
from poker.formats.currencies import is_iso_code
from poker.formats.exact import UNDATED, exact_actions, payout_to_list, split_outside
from poker.formats.json_lines import quoted
from poker.formats.numbering import BURNCARD, hand_number, tournament_number
from poker.formats.ohh import words
from poker.formats.ohh.extension import extension_of
from poker.formats.times import EPOCH
from poker.history.record import HandRecord
from poker.history.verdict import Payout, Verdict

_Object: TypeAlias = dict[str, object]

_SPEC_VERSION: Final = "1.4.6"
_ENCODER: Final = simplejson.JSONEncoder(
    separators=(",", ":"), check_circular=False, namedtuple_as_object=False
)
_STREETS: Final = ("Flop", "Turn", "River")
_POSTED_AS: Final = {TABLE_ANTE: ANTE, BUTTON_BLIND: BIG_BLIND}
_ONLY_OURS: Final = "in the `burncard` field, which other programs ignore."


class _RoundsWriter:
    """Writes a hand's posts and exact actions, each with what it adds to the player's bet."""

    def __init__(self, record: HandRecord, ids: dict[int, int]) -> None:
        self._record = record
        self._ids = ids
        self._stacks = {seat.number: seat.stack for seat in record.seats}
        self._bets: dict[int, int] = {}
        self._rounds: list[str] = []
        self._street = "Preflop"
        self._board: Cards = ()
        self._actions: list[str] = []

    def write(self, actions: list[Action], adjustments: dict[int, int]) -> object:
        """Return the rounds as finished JSON."""
        self._write_posts()
        for seat, cards in self._record.hole_cards().items():
            if UNKNOWN in cards and self._record.variant is TEXAS_HOLDEM:  # elsewhere they count
                cards = tuple([card for card in cards if card != UNKNOWN])
            self._add(seat, words.ACTIONS[DEAL], _cards_field(cards))
        last = last_decision(actions)
        for at, action in enumerate(actions):
            kind = action.kind
            if kind in (SHOW, MUCK) and at > last and self._street != words.SHOWDOWN:
                self._next_round(words.SHOWDOWN, ())
            if kind == BOARD:
                self._bets = {}
                self._next_round(_street_of(actions, at), action.cards)
            elif kind != DEAL and kind in words.ACTIONS:
                self._write_action(action)
        for seat, gain in adjustments.items():
            self._add(seat, words.ADJUSTMENT, f',"amount":{format_amount(gain)}')
        self._end_round()
        return _finished(self._rounds)

    def _write_posts(self) -> None:
        for kind, seat, amount in self._record.posts:
            name = words.POSTS[_POSTED_AS.get(kind, kind)]
            if kind == HOUSE_CHIPS:
                self._add(seat, name, f',"amount":{format_amount(amount)}')
                continue
            bet = self._bets.get(seat, 0)
            adds = amount - bet if kind == STRADDLE else amount
            self._bets[seat] = bet + adds if kind in LIVE_POSTS else bet
            self._add_chips(seat, name, adds)

    def _write_action(self, action: Action) -> None:
        seat, name = action.seat, words.ACTIONS[action.kind]
        if action.to:
            self._add_chips(seat, name, action.to - self._bets.get(seat, 0))
            self._bets[seat] = action.to
        else:
            self._add(seat, name, _cards_field(action.cards))

    def _next_round(self, street: str, board: Cards) -> None:
        self._end_round()
        self._street, self._board, self._actions = street, board, []

    def _end_round(self) -> None:
        self._rounds.append(
            f'{{"id":{len(self._rounds)},"street":"{self._street}"{_cards_field(self._board)},'
            f'"actions":[{",".join(self._actions)}]}}'
        )

    def _add_chips(self, seat: int, name: str, adds: int) -> None:
        self._stacks[seat] -= adds
        is_all_in = "false" if self._stacks[seat] else "true"
        self._add(seat, name, f',"amount":{format_amount(adds)},"is_allin":{is_all_in}')

    def _add(self, seat: int, name: str, more_fields: str) -> None:
        number, player_id = len(self._actions) + 1, self._ids.get(seat)
        player = "" if player_id is None else f',"player_id":{player_id}'
        self._actions.append(f'{{"action_number":{number}{player},"action":"{name}"{more_fields}}}')


def _cards_field(cards: Cards) -> str:
    if not cards:
        return ""
    names = '","'.join([card_name(card) for card in cards])
    return f',"cards":["{names}"]'


def _finished(items: list[str]) -> object:
    """Return a list of JSON texts as a value that the encoder passes on untouched."""
    return simplejson.RawJSON(f"[{','.join(items)}]")


def _street_of(actions: list[Action], at: int) -> str:
    """Name the street of the board cards at this index. A later run may start after the flop."""
    board = actions[at].board
    same = [place for place, a in enumerate(actions) if a.kind == BOARD and a.board == board]
    has_flop = len(actions[same[0]].cards) > 1
    return _STREETS[same.index(at) + (0 if has_flop else len(_STREETS) - len(same))]


def _write_hand(
    record: HandRecord, verdict: Verdict, place: int | None, leave_out: Callable[[str], None]
) -> str:
    actions = exact_actions(record, verdict)
    payout = payout_to_list(record, verdict, leave_out, "Open Hand History")
    cash_outs, adjustments = split_outside(record, payout)
    ids = {seat.number: place for place, seat in enumerate(record.seats)}
    _report_losses(record, verdict, leave_out)
    number = hand_number(record, actions)
    hand = _origin(record, number) | _table(record, ids)
    hand["players"] = _players(record)
    hand["rounds"] = _RoundsWriter(record, ids).write(actions, adjustments)
    hand["pots"] = _pots(verdict, payout, cash_outs, ids)
    hand[words.EXTENSION] = extension_of(record, actions, number)
    return _ENCODER.encode({"ohh": hand}) + "\n\n"


def _report_losses(record: HandRecord, verdict: Verdict, leave_out: Callable[[str], None]) -> None:
    if record.rules.boards > 1:
        leave_out(f"That the board is double, and not run twice, is only {_ONLY_OURS}")
    variant = record.rules.variant
    if words.game_type(variant) == words.SHORT_DECK_TYPE:
        leave_out("The specification has no short deck, so other programs may refuse the hand.")
    if variant.trips_beat_straight:
        leave_out(f"That three of a kind beats a straight is only {_ONLY_OURS}")
    cards = [action.cards for action in verdict.actions if action.cards and action.kind != DEAL]
    if variant is not TEXAS_HOLDEM:
        cards += record.hole_cards().values()
    if any(UNKNOWN in each for each in cards):
        leave_out("Cards that nobody wrote down are written `??`, which other programs may refuse.")
    if record.source.places:
        leave_out("The tournament places taken in this hand are not written.")
    if record.source.started_at is None:
        leave_out(UNDATED)


def _origin(record: HandRecord, number: str) -> _Object:
    source = record.source
    time = source.started_at or EPOCH
    precision = "milliseconds" if time.microsecond else "seconds"
    fields: _Object = {
        "spec_version": _SPEC_VERSION,
        "internal_version": "1",
        "site_name": source.site or BURNCARD,
        "network_name": source.site or BURNCARD,
        "game_number": number,
        "start_date_utc": time.isoformat("T", precision).replace("+00:00", "Z"),
        "table_name": source.table or "Table",
        "currency": _currency(source.currency),
    }
    if record.rules.tournament:
        tournament: _Object = {
            "tournament_number": tournament_number(source),
            "name": source.table or "Tournament",
            "start_date_utc": fields["start_date_utc"],
            "currency": _currency(source.buy_in.currency if source.buy_in else source.currency),
        }
        if source.buy_in:
            tournament["buyin_amount"] = to_number(source.buy_in.prize)
            tournament["fee_amount"] = to_number(source.buy_in.fee)
            tournament["bounty_fee_amount"] = to_number(source.buy_in.bounty)
        fields["tournament"], fields["tournament_info"] = True, tournament
    return fields


def _currency(name: str) -> str:
    return name if is_iso_code(name) else words.PLAY_CHIPS


def _table(record: HandRecord, ids: dict[int, int]) -> _Object:
    rules, source = record.rules, record.source
    hero: _Object = {"hero_player_id": ids[source.hero]} if source.hero in ids else {}
    flags = {
        "Run_It_Twice": any(action.board >= rules.boards for action in record.actions),
        words.ANONYMOUS_FLAG: source.anonymous,
        "Observed": not hero,
        "Cap": rules.cap > 0,
        words.BOMB_POT_FLAG: rules.bomb_pot,
    }
    antes = [post.amount for post in record.posts if post.kind in (ANTE, TABLE_ANTE)]
    return {
        "game_type": words.game_type(rules.variant),
        "bet_limit": {"bet_type": words.BET_TYPES[rules.betting], "bet_cap": to_number(rules.cap)},
        "table_size": max(source.table_size, record.button, *ids),
        "dealer_seat": record.button,
        "small_blind_amount": to_number(rules.small_blind),
        "big_blind_amount": to_number(rules.big_blind),
        "ante_amount": to_number(max(antes, default=0)),
        **hero,
        "flags": [flag for flag, is_set in flags.items() if is_set],
    }


def _players(record: HandRecord) -> object:
    return _finished(
        [
            f'{{"id":{place},"seat":{seat.number},"name":{quoted(seat.name)},'
            f'"starting_stack":{format_amount(seat.stack)},"is_sitting_out":false}}'
            for place, seat in enumerate(record.seats)
        ]
    )


def _pots(
    verdict: Verdict, payout: Payout, cash_outs: dict[int, int], ids: dict[int, int]
) -> list[_Object]:
    """Split the payout into pots: side pots as awarded, less rake, and the rest as the main pot."""
    shares: dict[int, dict[int, int]] = {}
    for award in verdict.awards if verdict.stated is None else []:
        pot = shares.setdefault(award.pot, {})
        for seat, share in award.shares.items():
            pot[seat] = pot.get(seat, 0) + share
    unpaid, rake = dict(payout.won), payout.rake
    pots = []
    for number in range(max(shares, default=0), 0, -1):
        wins = {seat: min(share, unpaid.get(seat, 0)) for seat, share in shares[number].items()}
        taken = min(rake, sum(shares[number].values()) - sum(wins.values()))
        pots.append(_pot(number, wins, taken, ids, {}))
        unpaid = {seat: won - wins.get(seat, 0) for seat, won in unpaid.items()}
        rake -= taken
    main = {seat: won for seat, won in unpaid.items() if won}
    return [_pot(0, main, rake, ids, cash_outs), *reversed(pots)]


def _pot(
    number: int, wins: dict[int, int], rake: int, ids: dict[int, int], cash_outs: dict[int, int]
) -> _Object:
    winners: list[_Object] = []
    for seat in wins | cash_outs:
        winners.append({"player_id": ids[seat], "win_amount": to_number(wins.get(seat, 0))})
        if seat in cash_outs:
            winners[-1]["cashout_amount"] = to_number(cash_outs[seat])
    return {
        "number": number,
        "amount": to_number(sum(wins.values()) + rake),
        "rake": to_number(rake),
        "player_wins": winners,
    }


# Several hands are several JSON documents, which `application/json` does not allow.
WRITER: Final = FormatWriter("ohh", "ohh", "text/plain", _write_hand)
