"""A locked hand with the engine's state, on which every change to a hand's log works."""

import math
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import F
from django.db.models.functions import Least
from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Refused
from club.common.notify import announce
from club.common.owned import no_such
from club.hands.models import Hand, HandStatus
from club.hands.payloads import HandJson, HandOptionJson, hand_json, option_json
from club.hands.privacy import Held, held_cards, seen_at_table
from club.hands.services.live import save_play, set_log
from club.members.models import Member
from club.tables import statements
from club.tables.models import ActionRow, LiveHand, RowKind, Showdown, Table
from club.tables.services.locking import mark_changed
from club.tables.services.results import apply_result
from poker.engine.actions import BET, BOARD, RAISE, Action
from poker.engine.amounts import to_number
from poker.engine.refusals import Refusal
from poker.engine.turn import next_turn
from poker.history.packing import pack_action
from poker.history.playback import last_state
from poker.history.record import HandRecord
from poker.table.dealing import deal_hole_cards, play_on
from poker.table.scorekeeping import Tap

BOT_SECONDS = 0.4
"""How long a house bot seems to think."""
_WARM_HANDS = 1000

_warm: OrderedDict[UUID, "LockedHand"] = OrderedDict()
"""The cache of hands in play, which saves each action from reading and replaying its hand."""


class LockedHand:
    """A hand whose row and table are locked. Changes gather in memory until `save`."""

    def __init__(self, table: Table, live: LiveHand, hand: Hand) -> None:
        self.table, self.live, self.hand = table, live, hand
        self.deck = tuple(bytes(live.deck))
        self._rows: list[ActionRow] = []
        self.restart(hand.public_record())

    @property
    def next_number(self) -> int:
        return self.hand.next_number + len(self._rows)

    @property
    def revision(self) -> statements.Revision:
        """Return what the database must still hold for this object to be up to date."""
        hand = self.hand
        return statements.Revision(
            hand.pk, self.table.version, hand.status, hand.next_number, hand.log
        )

    def restart(self, record: HandRecord) -> None:
        """Rebuild the engine's state from a public record. Only `state` holds the deck's cards."""
        self.record = record
        self.state = last_state(record)
        self._dealt = deal_hole_cards(self.state, self.deck) if self.deck else {}

    def log(self, actions: Iterable[Action], kind: RowKind, by: Member | None = None) -> None:
        """Add to the log actions that have already been applied to `state`."""
        for action in actions:
            self.record.actions.append(action)
            to = action.to if action.kind in (BET, RAISE) else 0
            cards = action.cards if action.kind == BOARD else ()
            tap = Tap(action.kind, action.seat or None, to, cards=cards)
            self.add_row(kind, by, packed=pack_action(action), sent=signature(tap))

    def log_tap(self, actions: list[Action], by: Member | None) -> None:
        """Log the actions of one tap, which one undo takes back together."""
        self.log(actions[:-1], RowKind.IMPLIED, by)
        self.log(actions[-1:], RowKind.ACTION, by)

    def add_row(self, kind: RowKind, by: Member | None, **fields: str) -> None:
        row = ActionRow(live_id=self.live.pk, number=self.next_number, kind=kind, **fields)
        row.member_id, row.made_at = by.pk if by else None, timezone.now()
        self._rows.append(row)

    def mark_sent(self, number: int, tap: Tap) -> None:
        """Note the request that made a row, so that its repeat is recognised."""
        self._rows[number - self.hand.next_number].sent = signature(tap)

    def undo(self, by: Member | None) -> None:
        """Take back the last tap that still stands, and log the undo."""
        stored = self.live.rows.order_by("number").values_list("kind", flat=True)
        starts = _tap_starts([*stored, *(row.kind for row in self._rows)])
        if not starts:
            raise Refused("There is nothing to undo.", code="nothing_to_undo", legal=self.legal())
        self.restart(replace(self.record, actions=self.record.actions[: starts[-1]]))
        self.add_row(RowKind.UNDO, by)

    def set_absent(self, seat: int, is_absent: bool) -> None:
        """Tell the dealer whether to fold a seat in its turn, and let the dealer play on."""
        live = self.live
        live.absent = sorted({*live.absent, seat} if is_absent else {*live.absent} - {seat})
        live.save(update_fields=["absent"])
        self.let_dealer_play()
        if self._rows:
            self.save()

    def let_dealer_play(self) -> None:
        """At a dealt table, deal cards and act for absent seats until a player must choose."""
        if self.deck:
            choose = self.table.showdown == Showdown.CHOOSE
            played = play_on(self.state, self.deck, players_choose=choose, absent=self.live.absent)
            self.log(played, RowKind.DEALER)

    def save(self) -> None:
        """Store the new rows, restart the action clock, and pay out a hand that is over."""
        hand, is_over = self.hand, self.state.is_over
        was_over = hand.status != HandStatus.PLAYING
        if is_over or was_over:
            save_play(hand=hand, record=self.record, next_number=self.next_number, is_over=is_over)
        else:
            set_log(hand, self.record)
            hand.next_number = self.next_number
            statements.update_log(hand)
        self.store_rows()
        self.set_action_clock()
        if is_over or was_over:
            apply_result(self.table, self.live, self.state if is_over else None)
        else:
            announce(self.table.pk)

    def save_shown_cards(self) -> None:
        """Store cards that were shown after the end. The hand is then settled again."""
        save_play(hand=self.hand, record=self.record, next_number=self.next_number, is_over=True)
        self.store_rows()
        announce(self.table.pk)

    def store_rows(self) -> None:
        statements.insert_rows(self._rows)
        self._rows = []

    def set_action_clock(self) -> None:
        """Start the action clock for whoever is next, or stop it if nobody is."""
        live = self.live
        seconds: float = self.table.clock if self.hand.status == HandStatus.PLAYING else 0
        if seconds and live.bots and self.seat_to_act in live.bots:
            seconds = BOT_SECONDS
        if seconds or live.deadline:
            live.deadline = timezone.now() + timedelta(seconds=seconds) if seconds else None
            live.bank_since = None
            statements.update_clock(live)

    @property
    def seat_to_act(self) -> int | None:
        turn = next_turn(self.state)
        return turn.player.seat if turn and turn.player else None

    def note_turn_taken(self, seat: int | None) -> None:
        """Charge a player who acts for any time bank that they used, and forget their timeout."""
        live = self.live
        if seat is None or not (live.bank_since or seat in live.late):
            return
        used = (
            math.ceil((timezone.now() - live.bank_since).total_seconds()) if live.bank_since else 0
        )
        sitting = self.table.sittings.filter(pk__in=live.sitting_ids(), seat=seat)
        sitting.update(
            bank_used=Least(F("bank_used") + used, self.table.time_bank), has_timed_out=False
        )
        live.late = [each for each in live.late if each != seat]
        live.save(update_fields=["late"])
        mark_changed(self.table)

    def legal(self) -> list[HandOptionJson]:
        """Return the options that the log allows, whatever a refused tap has done to `state`."""
        turn = next_turn(last_state(self.record)) if self.hand.status != HandStatus.VOID else None
        return [option_json(option) for option in turn.options] if turn else []

    def refused(self, refusal: Refusal, **extra: Any) -> Refused:
        """Turn the engine's refusal into an error that lists the legal options."""
        return refused(refusal, legal=self.legal(), **extra)

    def as_json(self, caller: Caller) -> HandJson:
        """Return the hand as the caller may see it."""
        live = self.live
        held = [
            Held(live.holder_id(seat), live.user_id(seat), {seat: cards})
            for seat, cards in self._dealt.items()
        ]
        record = seen_at_table(self.record, caller, held or held_cards(self.hand)[0])
        return hand_json(self.hand, record, self.state)


def lock_hand(hand_id: UUID) -> LockedHand:
    """Lock a hand and its table, and return the hand. This does not check access."""
    stored = statements.lock_table_and_hand(hand_id)
    if stored is None:
        raise no_such("hand")
    # Taken out of the cache, so that a failure from here on leaves no half-changed hand in it.
    play = _warm.pop(hand_id, None)
    if play is None or play.revision != stored:
        live = LiveHand.objects.select_related("table", "hand").get(pk=stored.hand_pk)
        play = LockedHand(live.table, live, live.hand)
    return play


def keep_warm(play: LockedHand) -> None:
    """Cache a saved hand for its next action. Call it last, while the hand is still locked."""
    if play.table.is_dealt and play.hand.status == HandStatus.PLAYING:
        _warm[play.hand.public_id] = play
        if len(_warm) > _WARM_HANDS:
            _warm.popitem(last=False)


def refused(refusal: Refusal, **extra: Any) -> Refused:
    """Turn the engine's refusal into the error that pages and the API show."""
    if refusal.minimum is not None and refusal.maximum is not None:
        extra |= {"min": to_number(refusal.minimum), "max": to_number(refusal.maximum)}
    return Refused(
        refusal.message,
        code=refusal.code,
        rule=refusal.rule,
        can_be_ruled=refusal.can_be_ruled,
        **extra,
    )


def signature(tap: Tap) -> str:
    """Return a text that is equal for a request and its repeat."""
    parts = (tap.kind, tap.seat, tap.to, tap.size, list(tap.cards), tap.places)
    return " ".join([str(part or "") for part in parts]).strip()


def _tap_starts(kinds: Iterable[str]) -> list[int]:
    """Return, for each tap that has not been undone, how many actions came before it."""
    starts: list[int] = []
    count = start = 0
    for kind in kinds:
        if kind == RowKind.CORRECTION:
            starts, count, start = [], 0, 0
        elif kind == RowKind.UNDO:
            count = start = starts.pop()
        else:
            count += 1
            if kind != RowKind.IMPLIED:
                starts.append(start)
                start = count
    return starts
