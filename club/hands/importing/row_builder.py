"""Places prepared hands in the club: each in its night, with one of its players in each seat."""

import uuid
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from club.common.text import site_name
from club.hands.importing.prepare import HERO, PreparedHand, SeatName
from club.hands.models import Import
from club.hands.rows import PlacedRow, SeatRow
from club.hands.services.nights import nights_on
from club.members.services.players import SiteName, player_of, resolve_players


class RowBuilder:
    """Builds a batch's rows, having found or created its nights and players in a few queries."""

    def __init__(self, upload: Import, prepared_hands: Sequence[PreparedHand]) -> None:
        self._upload = upload
        nights = nights_on(club=upload.club, dates={each.night for each in prepared_hands})
        self._nights = {day: night.pk for day, night in nights.items()}
        # In order, so that of two namesakes the earlier is the one whom the club already knows.
        names = dict.fromkeys(chain.from_iterable(each.names for each in prepared_hands))
        players = resolve_players(club=upload.club, names=[SiteName(*n) for n in names if n])
        self._players: dict[SeatName, uuid.UUID] = {
            name: player.pk for name, player in players.items()
        }

    @cached_property
    def hero_id(self) -> uuid.UUID:
        return self._upload.hero_id or player_of(member=self._upload.member).pk

    def rows(self, pk: int, prepared: PreparedHand) -> tuple[PlacedRow, list[SeatRow]]:
        players, labels = self._seat_players(prepared)
        seats = [SeatRow(pk, who, *seat) for who, seat in zip(players, prepared.seats, strict=True)]
        return PlacedRow(pk, prepared.key, self._nights[prepared.night], labels), seats

    def _seat_players(
        self, prepared: PreparedHand
    ) -> tuple[list[uuid.UUID | None], dict[str, str] | None]:
        """Return each seat's player, and the names in the seats that have none."""
        players = list(map(self._players.get, prepared.names))
        if all(players):
            return players, None
        labels = {}
        for index, seat in enumerate(prepared.lineup):
            if seat.name == HERO and self.hero_id not in players:
                players[index] = self.hero_id
            elif players[index] is None:
                labels[str(seat.number)] = site_name(seat.name)
        return players, labels or None
