"""Changes the tables of one tournament together, as its director's seating and clock require."""

from collections import Counter
from collections.abc import Collection, Mapping
from math import gcd
from typing import Any, Final
from uuid import UUID

from django.db.models import Sum
from django.utils import timezone

from club.members.models import Member
from club.tables.models import Entrant, LedgerEntry, Movement, Sitting, Table
from club.tables.selectors import hand_in_play, is_in_play, sittings_at
from club.tables.services.ledger import move_chips, stand_up
from club.tables.services.locking import lock_tables, mark_changed
from club.tables.services.schedule import wake
from poker.league.tournament.structure import Level

BLINDS: Final = ("small_blind", "big_blind", "ante", "big_blind_ante")
_CLOSED: Final = {"is_closed": True, "is_directed": False, "next_deal_at": None}
_KEPT_IN_A_MOVE: Final = (
    *("player_id", "host_id", "is_personal", "digest", "token_made_at"),
    *("entrant_id", "is_away", "is_estimated", "bank_used", "has_timed_out"),
)


def take_blinds(table: Table, level: Level) -> bool:
    """Give a locked table a level's blinds and antes, and say whether they are new to it."""
    return _store(table, {name: getattr(level, name) for name in BLINDS})


def chips_given(table_ids: Any) -> Counter[str]:
    """Return the chips that each player has been given at these tables, open or closed."""
    given = LedgerEntry.objects.filter(
        sitting__table__in=table_ids, kind__in=(Movement.BUY_IN, Movement.REBUY)
    )
    sums = given.values_list("sitting__player").annotate(Sum("amount")).order_by()
    return Counter({str(player): int(chips) for player, chips in sums})


def _store(table: Table, settings: Mapping[str, Any]) -> bool:
    """Save those of the settings that differ from the table's, and say whether any did."""
    changed = [name for name, value in settings.items() if getattr(table, name) != value]
    for name in changed:
        setattr(table, name, settings[name])
    table.save(update_fields=changed)
    return bool(changed)


class DirectedTables:
    """Some locked tables by number, with their players. Nobody is moved during a hand."""

    def __init__(self, ids: Mapping[int, UUID]) -> None:
        locked = lock_tables(ids.values())
        self.tables = {n: locked[pk] for n, pk in ids.items() if locked[pk].is_directed}
        self._numbers = {table.pk: number for number, table in self.tables.items()}
        self.sittings = {
            str(sitting.player_id): sitting
            for seated in sittings_at(list(self.tables.values())).values()
            for sitting in seated
        }
        """Each player's present sitting, by the player's id."""
        self._changed: set[int] = set()

    def save(self) -> bool:
        """Tell the streams of each table that has changed, and say whether any has."""
        for number in self._changed:
            mark_changed(self.tables[number])
        changed, self._changed = self._changed, set()
        return bool(changed)

    def table_of(self, sitting: Sitting) -> Table:
        return self.tables[self._numbers[sitting.table_id]]

    def number_of(self, player: str) -> int | None:
        """Return the number of the table at which a player sits, if they do."""
        return self._place(self.sittings[player])[0] if player in self.sittings else None

    def is_in_a_hand(self, sitting: Sitting) -> bool:
        return is_in_play(self.table_of(sitting), sitting)

    def between_hands(self) -> list[int]:
        return [number for number, table in self.tables.items() if not hand_in_play(table)]

    def out_of_place(self, seats: Mapping[str, tuple[int, int]]) -> set[str]:
        """Return the players who are not yet in the table and seat given."""
        now = {player: self._place(sitting) for player, sitting in self.sittings.items()}
        return {
            player for player in now.keys() | seats.keys() if now.get(player) != seats.get(player)
        }

    def set_game(self, level: Level | None, chip: int, size: int) -> None:
        """Set every table's blinds for its next hand, its smallest chip and its least size."""
        for number, table in self.tables.items():
            settings = {"chip": gcd(chip, table.chip), "size": max(size, table.size)}
            if _store(table, settings) | bool(level and take_blinds(table, level)):
                self._changed.add(number)

    def set_clocks(self, clock: int, time_bank: int, deal_delay: int) -> None:
        settings = {"clock": clock, "time_bank": time_bank, "deal_delay": deal_delay}
        self._changed |= {
            number for number, table in self.tables.items() if _store(table, settings)
        }

    def give_chips(self, sitting: Sitting, amount: int) -> None:
        """Add bought chips to a stack, or take back those of a purchase that was undone."""
        self._book(sitting, Movement.REBUY, amount)
        if sitting.stack < 0:
            self._book(sitting, Movement.ADJUSTMENT, -sitting.stack)

    def unseat_if_out(self, sitting: Sitting) -> None:
        """Free the seat of a player who is out, unless the hand that they lost can be undone."""
        live = self.table_of(sitting).current
        lost_last_hand = not sitting.stack and live and live.seat_of(sitting.pk)
        if not (
            (lost_last_hand and not self.table_of(sitting).is_dealt) or self.is_in_a_hand(sitting)
        ):
            self._stand_up(sitting)

    def make_room(self, number: int, seat: int) -> bool:
        """Say whether a seat at these tables is free, once a player with no chips has left."""
        holder = self._holder(number, seat)
        if holder and not holder.stack and not self.is_in_a_hand(holder):
            self._stand_up(holder)
        return number in self.tables and self._holder(number, seat) is None

    def move(self, seats: Mapping[str, tuple[int, int]], *, redraws: bool = False) -> None:
        """Move whoever sits elsewhere than in the table and seat given, with exactly their stack.

        One who goes to a table that is not among these just leaves. With `redraws`, a change of
        seats within a table is a new draw.
        """
        movers = {
            player: sitting
            for player, sitting in self.sittings.items()
            if seats.get(player, self._place(sitting)) != self._place(sitting)
            and not self.is_in_a_hand(sitting)
        }
        # Whoever has to stay may hold the seat of another, who then has to stay too.
        while blocked := [p for p in movers if self._is_held(*seats[p], but_by=movers)]:
            for player in blocked:
                del movers[player]
        for player, sitting in movers.items():
            if seats[player][0] == self._place(sitting)[0] and redraws:
                self.table_of(sitting).markers = None  # the button is drawn afresh too
        carried = {player: self._leave_with_chips(sitting) for player, sitting in movers.items()}
        for player, (kept, chips) in carried.items():
            number, seat = seats[player]
            if self.make_room(number, seat):
                self._arrive(
                    Sitting(table=self.tables[number], seat=seat, **kept), Movement.MOVE, chips
                )

    def seat(
        self, number: int, seat: int, player: str, *, host: Member | None, chips: int
    ) -> Sitting:
        """Seat a player who has no sitting, with chips that they have bought."""
        sitting = Sitting(table=self.tables[number], seat=seat, player_id=UUID(player), host=host)
        return self._arrive(sitting, Movement.BUY_IN, chips)

    def seat_entrant(self, number: int, seat: int, entrant: Entrant, *, chips: int) -> Sitting:
        """Do as `seat` at a dealt table. One whom nobody can play yet starts by sitting out."""
        sitting = Sitting(
            table=self.tables[number], seat=seat, entrant=entrant, player_id=entrant.player_id
        )
        sitting.host_id, sitting.is_personal = entrant.host_id, entrant.is_personal
        sitting.is_away = not (entrant.digest or entrant.is_personal)
        return self._arrive(sitting, Movement.BUY_IN, chips)

    def return_chips(self, sitting: Sitting, table_ids: Any) -> bool:
        """Give back the chips that a player had when last put out, and say if there were any."""
        earlier = LedgerEntry.objects.filter(
            sitting__table__in=table_ids, sitting__player=sitting.player_id
        )
        last = earlier.exclude(sitting=sitting).order_by("pk").last()
        if last is None or last.kind != Movement.CASH_OUT or not last.amount:
            return False
        self._book(sitting, Movement.RETURN, -last.amount)
        return True

    def estimate(self, sitting: Sitting, stack: int) -> None:
        """Set a stack that nobody has counted. Its hands are estimates until somebody does."""
        sitting.is_estimated = True
        self._book(sitting, Movement.COUNT, stack - sitting.stack)

    def close_all(self) -> None:
        """Close every table that has no hand in play."""
        for number, table in self.tables.items():
            if not hand_in_play(table):
                for sitting in [s for s in self.sittings.values() if s.table_id == table.pk]:
                    self._stand_up(sitting)
                _store(table, _CLOSED)
                self._changed.add(number)

    def close_empty(self, *, but: Collection[int]) -> None:
        """Close the tables that everyone has left, but for those with these numbers."""
        taken = {self._place(sitting)[0] for sitting in self.sittings.values()}
        for number in self.tables.keys() - taken - {*but}:
            _store(self.tables[number], _CLOSED)
            self._changed.add(number)

    def _place(self, sitting: Sitting) -> tuple[int, int]:
        return self._numbers[sitting.table_id], sitting.seat

    def _holder(self, number: int, seat: int) -> Sitting | None:
        return next((s for s in self.sittings.values() if self._place(s) == (number, seat)), None)

    def _is_held(self, number: int, seat: int, *, but_by: Mapping[str, Sitting]) -> bool:
        holder = self._holder(number, seat)
        if holder is None or str(holder.player_id) in but_by:
            return False
        return bool(holder.stack) or self.is_in_a_hand(holder)

    def _leave_with_chips(self, sitting: Sitting) -> tuple[dict[str, Any], int]:
        kept, chips = {name: getattr(sitting, name) for name in _KEPT_IN_A_MOVE}, sitting.stack
        sitting.left_at, sitting.digest = timezone.now(), None
        self._book(sitting, Movement.MOVE, -chips)
        del self.sittings[str(sitting.player_id)]
        return kept, chips

    def _arrive(self, sitting: Sitting, kind: Movement, chips: int) -> Sitting:
        self._book(sitting, kind, chips)
        self.sittings[str(sitting.player_id)] = sitting
        return sitting

    def _stand_up(self, sitting: Sitting) -> None:
        stand_up(self.table_of(sitting), sitting, by=None)
        del self.sittings[str(sitting.player_id)]
        self._changed.add(self._numbers[sitting.table_id])

    def _book(self, sitting: Sitting, kind: Movement, amount: int) -> None:
        move_chips(self.table_of(sitting), sitting, kind, amount, by=None)
        self._changed.add(self._numbers[sitting.table_id])


def hand_over(tables: DirectedTables, entrant: Entrant) -> None:
    """Let an entrant play their player's seat, if they sit with chips, from the next hand on."""
    if (sitting := tables.sittings.get(str(entrant.player_id))) and sitting.stack:
        sitting.is_away = sitting.is_away and sitting.entrant_id == entrant.pk
        sitting.entrant, sitting.host_id, sitting.is_personal = (
            entrant,
            entrant.host_id,
            entrant.is_personal,
        )
        sitting.save()
        mark_changed(tables.table_of(sitting))
        wake(tables.table_of(sitting))
