"""Starting a table's next hand."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import gcd
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Max

from club.common.caller import Caller
from club.common.errors import Conflict, Refused
from club.common.queue import try_on_commit
from club.common.signals import send
from club.hands.models import Hand, HandStatus
from club.hands.models.hands import Seated
from club.hands.payloads import HandJson
from club.hands.services.live import Occupant, start_hand
from club.hands.services.settling import settle_hand
from club.hands.tournaments import number_of_table
from club.members.models import Member
from club.tables.access import may_deal, require_running_tables
from club.tables.models import LiveHand, Movement, Sitting, Table
from club.tables.selectors import hand_in_play, sittings
from club.tables.services.directing import take_blinds
from club.tables.services.ledger import check_whole_chips, move_chips
from club.tables.services.locking import lock_table, mark_changed, require_open, require_undirected
from club.tables.services.play import LockedHand, keep_warm, refused
from club.tables.services.schedule import set_next_deal
from club.tables.signals import DirectedHandChanged
from club.tables.tournaments import tournament_of
from poker.cards.deck import DECK, Card, Cards, card_name
from poker.engine.refusals import Refusal
from poker.history.playback import last_state
from poker.history.record import HandRecord, Source
from poker.table import seating
from poker.table.dealing import deal_hole_cards, deck_for
from poker.table.opening import check_rules, open_hand
from poker.table.rotation import after_deal
from poker.table.scorekeeping import Tap, first_ignored, play_tap

DEBT_FIELDS = ["is_new", "missed_small_blind", "missed_big_blind"]


class Deal(NamedTuple):
    """The options that a scorekeeper may choose for the next hand."""

    button: int | None = None
    straddle: bool = False
    bomb_pot: int = 0
    """The ante (R30)."""
    highlight: bool = False
    estimated: bool = False
    boards: int | None = None
    """In place of the table's own number, as for a bomb pot with two."""


def shuffled() -> Cards:
    return tuple(secrets.SystemRandom().sample(DECK, len(DECK)))


@transaction.atomic
def deal_hand(*, caller: Caller, table_id: UUID, deal: Deal, taps: Sequence[Tap] = ()) -> HandJson:
    """Deal the next hand, and return it as the caller may see it.

    Any `taps` are recorded at once. They, and any option, need a scorekeeper.
    """
    table = lock_table(caller, table_id)
    is_plain = not taps and deal == Deal(button=deal.button if table.markers is None else None)
    if not (is_plain and may_deal(caller, table)):
        require_running_tables(caller, table.club_id)
    if table.is_dealt:
        require_undirected(table)
    if table.is_dealt and (taps or deal.highlight or deal.estimated):
        message = "Only a recorded table takes actions, highlights or estimates with the deal."
        raise Refused(message, code="recorded_only")
    play = next_hand(table, deal)
    if taps:
        play_taps(play, taps, caller.membership(table.club_id))
        play.save()
    hand = play.as_json(caller)
    keep_warm(play)
    return hand


def play_taps(play: LockedHand, taps: Sequence[Tap], by: Member | None) -> None:
    """Play and log each tap, or raise Refused with the index of the one at fault.

    A tap that the hand's result would ignore is at fault too.
    """
    tap_of_action: list[int] = []
    for index, tap in enumerate(taps):
        try:
            play.log_tap(play_tap(play.state, tap), by)
        except Refusal as refusal:
            raise play.refused(refusal, field=f"actions.{index}") from None
        tap_of_action += [index] * (len(play.record.actions) - len(tap_of_action))
    if taps and play.state.is_over and (ignored := first_ignored(play.state, play.record.actions)):
        at, why = ignored
        raise play.refused(why, field=f"actions.{tap_of_action[at]}")


def next_hand(table: Table, deal: Deal, *, round: int = 0) -> LockedHand:
    """Deal and store a table's next hand. Call it with the table locked."""
    require_open(table)
    if in_play := hand_in_play(table):
        raise Conflict("A hand is in play.", code="hand_in_play", hand=str(in_play.hand.public_id))
    _check_options(table, deal)
    set_next_deal(table, None)
    if table.is_directed and not table.is_dealt:
        if level := tournament_of(table).level:
            take_blinds(table, level)
        send(DirectedHandChanged(table=table))
    seated = {sitting.seat: sitting for sitting in sittings(table)}
    if table.reset_stacks:
        _reset_stacks(table, seated.values())
    try:
        lineup, draw = _line_up(table, [sitting.chair for sitting in seated.values()], deal)
        dealt_in = {seat: seated[seat] for seat in lineup.dealt_in}
        record = _opening_record(table, lineup, dealt_in, deal)
    except Refusal as refusal:
        raise refused(refusal) from None
    live = _new_live_hand(table, dealt_in, draw, round)
    live.before = {"markers": table.markers, "debts": _move_debts(seated, lineup.chairs)}
    # A bomb pot moves no button, so it is no part of an orbit (R30).
    if table.rotation and not deal.bomb_pot:
        live.before |= {"rotation": table.rotation, "rotation_at": table.rotation_at}
        table.rotation_at = list(after_deal(table.steps, table.progress, len(dealt_in)))
    if table.is_dealt:
        deck = deck_for(record.rules.variant, shuffled())
        live.deck, live.secret = bytes(deck), secrets.token_bytes(32)
        record = record.with_hole_cards(deal_hole_cards(last_state(record), deck))
    live.hand = _store_hand(table, record, dealt_in, deal)
    live.save(force_insert=True)
    if table.current and table.current.hand.status != HandStatus.SETTLED:
        try_on_commit(_settle_earlier, live)
    table.current, table.markers = live, list(lineup.markers)
    mark_changed(table)
    return _begin_play(table, live)


def _reset_stacks(table: Table, seated: Iterable[Sitting]) -> None:
    for sitting in seated:
        if sitting.stack != table.stack:
            move_chips(table, sitting, Movement.RESET, table.stack - sitting.stack, by=None)


def _new_live_hand(
    table: Table, dealt_in: dict[int, Sitting], draw: list[dict[int, Card]], round: int
) -> LiveHand:
    """Return the table's next hand with who is in it, and without its cards. It is not saved."""
    return LiveHand(
        table=table,
        number=_last_number(table) + 1,
        occupants={str(seat): _occupant_ids(sitting) for seat, sitting in dealt_in.items()},
        absent=[seat for seat, sitting in dealt_in.items() if sitting.is_away],
        late=[seat for seat, sitting in dealt_in.items() if sitting.has_timed_out],
        bots=[seat for seat, sitting in dealt_in.items() if sitting.is_bot],
        round=round,
        draw=[{str(seat): card_name(card) for seat, card in each.items()} for each in draw],
    )


def _begin_play(table: Table, live: LiveHand) -> LockedHand:
    """Play a new hand up to its first choice, and start the action clock."""
    play = LockedHand(table, live, live.hand)
    # The posts alone may leave nobody with a choice.
    play.let_dealer_play()
    if play.record.actions or play.state.is_over:
        play.save()
    else:
        play.set_action_clock()
    return play


def _last_number(table: Table) -> int:
    """Return the highest number of a table's hands. Only real cards have deals taken back."""
    if table.is_dealt and table.current:
        return table.current.number
    last: int = table.hands.aggregate(last=Max("number", default=0))["last"]
    return last


def _check_options(table: Table, deal: Deal) -> None:
    if deal.button is not None and table.is_dealt and table.markers is not None:
        message = "After a table's first hand the button moves by itself."
        raise Refused(message, code="button_moves", field="button", rule="B9")
    if deal.straddle and not table.straddle:
        message = "This table does not allow a straddle."
        raise Refused(message, code="bad_post", field="straddle", rule="R14")
    if deal.bomb_pot:
        try:
            check_rules(replace(table.rules, bomb_pot=True))
        except Refusal as refusal:
            raise refused(refusal, field="bomb_pot") from None
        check_whole_chips(table, deal.bomb_pot, field="bomb_pot")


def _line_up(
    table: Table, chairs: list[seating.Chair], deal: Deal
) -> tuple[seating.Lineup, list[dict[int, Card]]]:
    """Return who is dealt in and who posts, and the rounds of any draw for the button."""
    customs = table.customs
    if deal.button is not None:
        return seating.first_lineup(chairs, customs, deal.button), []
    if table.markers is None:
        ready, variant = seating.ready_seats(chairs, customs), table.next_game.variant
        button, draw = seating.draw_for_button(ready, lambda: deck_for(variant, shuffled()))
        return seating.first_lineup(chairs, customs, button), draw
    following = seating.button_blind_lineup if table.has_button_blind else seating.next_lineup
    if deal.bomb_pot:
        following = seating.bomb_pot_lineup
    return following(chairs, customs, seating.Markers(*table.markers)), []


def _opening_record(
    table: Table, lineup: seating.Lineup, dealt_in: dict[int, Sitting], deal: Deal
) -> HandRecord:
    """Return the record of a new hand: its rules, seats and posts."""
    # A ruling may have left someone with less than the table's smallest chip.
    chip = gcd(table.chip, *[sitting.stack for sitting in dealt_in.values()])
    record = open_hand(
        replace(
            table.rules, chip=chip, bomb_pot=bool(deal.bomb_pot), boards=deal.boards or table.boards
        ),
        lineup,
        {seat: str(sitting) for seat, sitting in dealt_in.items()},
        ante=deal.bomb_pot or table.ante,
        big_blind_ante=table.big_blind_ante,
        straddlers=[seat for seat, each in dealt_in.items() if deal.straddle or each.straddles],
        players_left=lambda: tournament_of(table).players_left,
        button_blind=table.has_button_blind,
    )
    record.source = Source(
        table=table.name,
        table_size=table.size,
        currency=table.currency,
        tournament_id=number_of_table(table.pk) if table.is_tournament else "",
    )
    return record


def _move_debts(
    seated: dict[int, Sitting], chairs: list[seating.Chair]
) -> dict[str, tuple[bool, bool, bool]]:
    """Store which blinds each sitting owes, and return the earlier debts of those that changed."""
    before = {}
    for chair in chairs:
        sitting = seated[chair.seat]
        debts = (chair.is_new, chair.missed_small, chair.missed_big)
        if debts != sitting.debts:
            before[str(sitting.pk)], sitting.debts = sitting.debts, debts
            sitting.save(update_fields=DEBT_FIELDS)
    return before


def _occupant_ids(sitting: Sitting) -> list[str | None]:
    """Return a sitting's entry in `LiveHand.occupants`."""
    user_id = str(sitting.host.user_id) if sitting.is_personal else None
    return [str(sitting.pk), user_id, *([str(sitting.entrant_id)] if sitting.entrant_id else [])]


def _store_hand(table: Table, record: HandRecord, dealt_in: dict[int, Sitting], deal: Deal) -> Hand:
    hand = start_hand(
        club=table.club,
        table_id=table.pk,
        record=record,
        occupants={
            seat: Occupant(
                each.player_id, each.holder_id, each.host_id if each.is_personal else None
            )
            for seat, each in dealt_in.items()
        },
        next_number=1,
        night=table.night,
        highlight=deal.highlight or table.highlight,
        estimated=deal.estimated
        or table.estimated
        or any(each.is_estimated for each in dealt_in.values()),
    )
    hand.lineup = [
        Seated(seat.number, dealt_in[seat.number].player.current_id, seat.name, None)
        for seat in record.seats
    ]
    return hand


def _settle_earlier(live: LiveHand) -> None:
    """Settle the table's last two finished hands, so that results keep coming with no worker.

    They are skipped while another writer, such as an import, holds a lock of the club.
    """
    unsettled = Hand.objects.filter(table_id=live.table_id, status=HandStatus.COMPLETE)
    for hand in unsettled.filter(pk__lt=live.pk).order_by("-pk")[:2]:
        settle_hand(hand=hand, wait=False)
