"""Makes the tables that a tournament directs follow its seating, its purchases and its blinds.

The event's log is the truth. Whatever changes it holds the club's row, which comes after the
tables in the order of locks, so the tables catch up just after that commit. Catching up can be
done any number of times, and a sweep does it if a server dies in between.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from uuid import UUID

from django.db import transaction

from club.leagues.models import Event, EventTable
from club.leagues.selectors.clock import blinds_to_deal, is_before_play
from club.leagues.selectors.events import steps_of
from club.leagues.selectors.tables import directed_tables, entrants_of
from club.leagues.stored import read_structure
from club.members.models import ChangeType
from club.members.services.changes import record_change
from club.tables.models import Entrant, Sitting
from club.tables.services.directing import DirectedTables, chips_given
from poker.league.scoring import steps
from poker.league.scoring.seating import Seated
from poker.league.scoring.tournament import Tournament
from poker.league.tournament.stacks import average_stack, chips_bought


def lock_directed_tables(links: Mapping[int, EventTable]) -> DirectedTables:
    """Lock the tables that `directed_tables` gave. Do so before locking the league."""
    return DirectedTables({number: link.table_id for number, link in links.items()})


def update_tables(event_id: UUID, *, opened: int | None = None) -> None:
    """Bring a live event's recorded tables up to date. Players in a hand wait for its end.

    `opened` is the number of a table that is new, whose players have been playing unrecorded.
    """
    if not (links := directed_tables(event_id)):
        return
    with transaction.atomic():
        tables = lock_directed_tables(links)
        event = Event.objects.select_related("club").get(pk=event_id)
        if event.is_running:
            Catchup(event, links, tables, opened).run()
        else:
            tables.close_all()
        if tables.save():
            record_change(event.club_id, ChangeType.EVENT_CHANGED, event=event.pk)


def follow_hand(event_id: UUID) -> None:
    """Catch up after a hand began or ended, which may also change who is due to move."""
    update_tables(event_id)
    event = Event.objects.select_related("club").get(pk=event_id)
    if steps.play_tournament(steps_of(event)).seating.due_moves():
        with transaction.atomic():
            record_change(event.club_id, ChangeType.EVENT_CHANGED, event=event.pk)


def chips_owed(event: Event, game: Tournament) -> Counter[str]:
    """Return the chips that each player has bought, and that no table has yet given them."""
    owed = Counter(chips_bought(game, read_structure(event.structure), event.seeding))
    owed.subtract(chips_given(event.tables.values("table")))
    return owed


class Catchup:
    """Brings an event's locked tables into line with its log."""

    def __init__(
        self,
        event: Event,
        links: Mapping[int, EventTable],
        tables: DirectedTables,
        opened: int | None = None,
    ) -> None:
        self.event, self.links, self.tables, self.opened = event, links, tables, opened
        self.structure, self.log = read_structure(event.structure), steps_of(event)
        self.game = steps.play_tournament(self.log)
        self.owed = chips_owed(event, self.game)

    @property
    def places(self) -> dict[str, tuple[int, int]]:
        """The table and seat in which the event's log has each player."""
        return {player: (at.table, at.seat) for player, at in self.game.seating.seats.items()}

    def run(self) -> None:
        """Give the tables the event's blinds and purchases, and unseat, move and seat players."""
        tables, seats = self.tables, self.game.seating.seats
        if self.event.is_dealt:  # a re-entry is a new sitting, and may be somebody else's
            for sitting in [each for each in tables.sittings.values() if not each.stack]:
                tables.unseat_if_out(sitting)
        tables.set_game(
            blinds_to_deal(self.event), self.structure.smallest_chip, self.game.seating.size
        )
        for player, sitting in tables.sittings.items():
            if self.owed[player]:
                tables.give_chips(sitting, self.owed.pop(player))
        for player, sitting in list(tables.sittings.items()):
            if player not in seats:
                tables.unseat_if_out(sitting)
        tables.move(self.places, redraws=self.event.is_dealt)
        for player, seated in seats.items():
            if player not in tables.sittings and tables.make_room(seated.table, seated.seat):
                self._bring_in(seated)

    def _bring_in(self, seated: Seated) -> None:
        """Seat a player who has no sitting, with the chips that they have, or likely have."""
        player, number, seat = seated
        chips = self.owed.pop(player, 0)
        if self.event.is_dealt:
            sitting = self.tables.seat_entrant(number, seat, self._entrants[player], chips=chips)
        else:
            sitting = self.tables.seat(
                number, seat, player, host=self.links[number].opened_by, chips=chips
            )
        if not chips and self.tables.return_chips(sitting, self.event.tables.values("table")):
            return
        if not self.event.is_dealt and self._has_played_unrecorded(seated):
            self._estimate(sitting)

    @cached_property
    def _entrants(self) -> dict[str, Entrant]:
        return entrants_of(self.event)

    def _has_played_unrecorded(self, seated: Seated) -> bool:
        if is_before_play(self.event, self.game):
            return False
        seating_step = next(step for step in reversed(self.log) if seated in step.seats)
        is_entry = seating_step.type in (steps.CHECK_IN, steps.REBUY)
        return seated.table == self.opened or not is_entry

    def _estimate(self, sitting: Sitting) -> None:
        average = average_stack(self.game, self.structure, self.event.seeding)
        self.tables.estimate(sitting, average or self.structure.stack)
