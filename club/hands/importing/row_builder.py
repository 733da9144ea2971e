"""An arriving hand as rows, with a club's player in each seat."""

import uuid
from collections.abc import Sequence
from datetime import date
from functools import cached_property, lru_cache

from club.common.text import NAME_LENGTH, site_name, storable
from club.hands.importing.prepare import Arrival
from club.hands.models import HandStatus, Import
from club.hands.rows import HandRow, SeatRow
from club.hands.services.nights import nights_on
from club.members.services.players import SiteName, player_of, resolve_players
from poker.history.record import Seat, Source

HERO = "Hero"


Rows = tuple[HandRow, date, list[SeatRow]]


class Clerk:
    """Finds or creates the nights and players of some hands, in a few queries."""

    def __init__(self, upload: Import, arrivals: Sequence[Arrival]) -> None:
        self._upload = upload
        self._nights = nights_on(club=upload.club, dates={each.night for each in arrivals})
        # In order, so that of two namesakes the earlier is the one whom the club already knows.
        names = {
            (each.public.source.site, seat[1], seat[3]): None
            for each in arrivals
            for seat in each.public.seats
            if _is_named(seat, each.public.source)
        }
        players = resolve_players(club=upload.club, names=[SiteName(*name) for name in names])
        self._players: dict[tuple[str, str, str], uuid.UUID] = {
            name: player.pk for name, player in players.items()
        }

    @cached_property
    def hero_id(self) -> uuid.UUID:
        return self._upload.hero_id or player_of(member=self._upload.member).pk

    def rows(self, pk: int, arrival: Arrival) -> Rows:
        public, upload = arrival.public, self._upload
        source = public.source
        players, labels = self._seat_players(public.seats, source)
        hand = HandRow(
            pk,
            uuid.uuid4(),
            arrival.key,
            upload.club_id,
            self._nights[arrival.night].pk,
            arrival.started_at or upload.created_at,
            arrival.started_at is not None,
            HandStatus.SETTLED.value,
            len(public.actions) + 1,
            arrival.log,
            len(players),
            public.rules.big_blind,
            public.rules.tournament,
            False,
            False,
            column_text(source.site),
            column_text(source.hand_id or ""),
            source.id_is_global,
            column_text(source.table),
            source.table_size if 0 < source.table_size < 100 else 0,
            column_text(source.tournament_id),
            column_text(source.currency) or upload.club.currency,
            labels,
            {str(seat): place for seat, place in source.places.items()} if source.places else None,
            *arrival.result,
        )
        seats = [SeatRow(pk, who, *seat) for who, seat in zip(players, arrival.seats, strict=True)]
        return hand, arrival.night, seats

    def _seat_players(
        self, seats: Sequence[Seat], source: Source
    ) -> tuple[list[uuid.UUID | None], dict[str, str] | None]:
        site, known = source.site, self._players
        players = [known.get((site, seat[1], seat[3])) for seat in seats]
        if not source.anonymous and all(players):
            return players, None
        labels = {}
        for index, seat in enumerate(seats):
            if seat.name == HERO and self.hero_id not in players:
                players[index] = self.hero_id
            elif not _is_named(seat, source):
                players[index] = None
                labels[str(seat.number)] = site_name(seat.name)
        return players, labels or None


def _is_named(seat: Seat, source: Source) -> bool:
    """Whether the name is someone's own: not a site's hash, nor its word for the exporter."""
    return seat[1] != HERO and (not source.anonymous or seat[0] == source.hero)


@lru_cache(maxsize=64)
def column_text(text: str) -> str:
    return storable(text[:NAME_LENGTH])
