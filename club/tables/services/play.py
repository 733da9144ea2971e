"""A hand at a table, locked, with the engine's state: what every change to its log works on."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone

from club.errors import NotFound, Refused
from club.hands.models import Hand, HandPlayer, HandStatus
from club.hands.models.hands import Seated
from club.hands.presenting import hand_json, option_json, replay
from club.hands.privacy import Held, Viewer, held_cards, seen_at_table
from club.hands.services.live import save_play
from club.members.models import Member
from club.queue import queue_on_commit
from club.tables.models import ActionRow, LiveHand, RowKind, Showdown, Table
from club.tables.news import announce
from club.tables.prepared import Prepared
from club.tables.services.results import book_result
from poker.actions import BET, BOARD, RAISE, Action
from poker.amounts import to_number
from poker.dealing import deal_hole_cards, play_on
from poker.packing import pack_action
from poker.record import HandRecord
from poker.refusals import Refusal
from poker.scorekeeping import Tap
from poker.turn import next_turn

NO_SUCH_HAND = "There is no such hand, or you may not see it."

_locked = Prepared(
    lambda public_id: (
        LiveHand.objects.filter(hand__public_id=public_id)
        .select_related("table", "hand")
        .select_for_update(no_key=True, of=["table", "self", "hand"])
    )
)
_lineup = Prepared(
    lambda pk: HandPlayer.objects.filter(hand=pk).values_list(
        *("place", "seat", "net", "player", "player__name"),
        *("player__merged_into", "player__merged_into__name"),
    )
)


class Play:
    def __init__(self, table: Table, live: LiveHand, hand: Hand) -> None:
        self.table, self.live, self.hand = table, live, hand
        self.deck = tuple(bytes(live.deck))
        self._rows: list[ActionRow] = []
        self.restart(hand.public_record())

    @property
    def next_number(self) -> int:
        return self.hand.next_number + len(self._rows)

    def restart(self, record: HandRecord) -> None:
        """Work from this public record. Only `state` ever holds the cards of the deck."""
        self.record = record
        self.state = replay(record)
        self._dealt = deal_hole_cards(self.state, self.deck) if self.deck else {}

    def log(self, actions: Iterable[Action], kind: RowKind, by: Member | None = None) -> None:
        """Add actions that the state has played."""
        for action in actions:
            self.record.actions.append(action)
            to = action.to if action.kind in (BET, RAISE) else 0
            cards = action.cards if action.kind == BOARD else ()
            tap = Tap(action.kind, action.seat or None, to, cards=cards)
            self.add_row(kind, by, packed=pack_action(action), sent=signature(tap))

    def log_tap(self, actions: list[Action], by: Member | None) -> None:
        """Add the actions of one tap, which one undo takes back together."""
        self.log(actions[:-1], RowKind.IMPLIED, by)
        self.log(actions[-1:], RowKind.ACTION, by)

    def add_row(self, kind: RowKind, by: Member | None, **fields: str) -> None:
        row = ActionRow(live_id=self.live.pk, number=self.next_number, kind=kind, **fields)
        row.member_id, row.made_at = by.pk if by else None, timezone.now()
        self._rows.append(row)

    def mark_sent(self, number: int, tap: Tap) -> None:
        self._rows[number - self.hand.next_number].sent = signature(tap)

    def undo(self, by: Member | None) -> None:
        stored = self.live.rows.order_by("number").values_list("kind", flat=True)
        starts = _tap_starts([*stored, *(row.kind for row in self._rows)])
        if not starts:
            raise Refused("There is nothing to undo.", code="nothing_to_undo", legal=self.legal())
        self.restart(replace(self.record, actions=self.record.actions[: starts[-1]]))
        self.add_row(RowKind.UNDO, by)

    def set_absent(self, seat: int, is_absent: bool) -> None:
        live = self.live
        live.absent = sorted({*live.absent, seat} if is_absent else {*live.absent} - {seat})
        live.save(update_fields=["absent"])
        self.let_dealer_play()
        if self._rows:
            self.save()

    def let_dealer_play(self) -> None:
        if self.deck:
            choose = self.table.showdown == Showdown.CHOOSE
            played = play_on(self.state, self.deck, players_choose=choose, absent=self.live.absent)
            self.log(played, RowKind.DEALER)

    def save(self) -> None:
        """Store the new rows and all that follows from them."""
        hand, is_over = self.hand, self.state.is_over
        was_over = hand.status != HandStatus.PLAYING
        save_play(hand=hand, record=self.record, next_number=self.next_number, is_over=is_over)
        self.store_rows()
        self.set_clock()
        if is_over or was_over:
            book_result(self.table, self.live, self.state if is_over else None)
        else:
            announce(self.table.pk)

    def store_rows(self) -> None:
        ActionRow.objects.bulk_create(self._rows)
        self._rows = []

    def set_clock(self) -> None:
        """Give whoever is next the table's time, or stop the clock."""
        seconds = self.table.clock if self.hand.status == HandStatus.PLAYING else 0
        if seconds or self.live.deadline:
            self.live.deadline = timezone.now() + timedelta(seconds=seconds) if seconds else None
            self.live.save(update_fields=["deadline"])
        if seconds:
            from club.tables.tasks import run_clock  # which plays, and so comes back here

            queue_on_commit(run_clock, self.hand.public_id, countdown=seconds)

    def legal(self) -> list[dict[str, Any]]:
        """What the log as it stands allows, whatever a refused tap has done to the state."""
        turn = next_turn(replay(self.record)) if self.hand.status != HandStatus.VOID else None
        return [option_json(option) for option in turn.options] if turn else []

    def refused(self, refusal: Refusal, **extra: Any) -> Refused:
        return refused(refusal, legal=self.legal(), **extra)

    def as_json(self, viewer: Viewer) -> dict[str, Any]:
        """The hand as this viewer may see it."""
        live = self.live
        held = [
            Held(live.sitting_id(seat), live.user_id(seat), {seat: cards})
            for seat, cards in self._dealt.items()
        ]
        record = seen_at_table(self.record, viewer, held or held_cards(self.hand))
        return hand_json(self.hand, record, self.state)


def lock_play(hand_id: UUID) -> Play:
    """Lock a hand and its table, whoever asks: the caller decides what they may know of it."""
    for row in _locked(hand_id):
        values = iter(row)
        live, hand, table = (_instance(model, values) for model in (LiveHand, Hand, Table))
        live.hand = hand
        hand.lineup = [
            Seated(seat, current or player, current_name or name, net)
            for _, seat, net, player, name, current, current_name in sorted(_lineup(hand.pk))
        ]
        return Play(table, live, hand)
    raise NotFound(NO_SUCH_HAND)


def refused(refusal: Refusal, **extra: Any) -> Refused:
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
    """Equal for a request and its repeat."""
    parts = (tap.kind, tap.seat, tap.to, tap.size, list(tap.cards), tap.places)
    return " ".join([str(part or "") for part in parts]).strip()


def _tap_starts(kinds: Iterable[str]) -> list[int]:
    """For each tap that still stands, how many actions came before it."""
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


def _instance(model: Any, values: Iterable[Any]) -> Any:
    return model.from_db(
        DEFAULT_DB_ALIAS, None, list(islice(values, len(model._meta.concrete_fields)))
    )
