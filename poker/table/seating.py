"""Between hands: where the button and blinds go, who is dealt in, and who owes (R2, R24-R26)."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from poker.cards.deck import Card, Cards, rank_of
from poker.engine.refusals import BadSeating
from poker.engine.rules import MIN_PLAYERS


class Chair(NamedTuple):
    """An occupied seat between hands."""

    seat: int
    stack: int
    is_away: bool = False
    is_new: bool = False
    """Not yet dealt in at this table (R26)."""
    missed_small: bool = False
    missed_big: bool = False
    waits: bool = False
    """Would rather wait for the big blind than post (R25, R26)."""

    @property
    def is_regular(self) -> bool:
        """Say whether the player is neither new to the table nor owes a blind."""
        return not (self.is_new or self.missed_small or self.missed_big)

    def cleared(self) -> "Chair":
        """Return the chair as it is once dealt in: no longer new, and owing nothing."""
        return self._replace(is_new=False, missed_small=False, missed_big=False)


class Markers(NamedTuple):
    """The seats of the three buttons (B9). A dead one lies at a seat that is not dealt in."""

    button: int
    small_blind: int
    big_blind: int


class Customs(NamedTuple):
    """What a table has agreed about its seats."""

    tournament: bool = False
    dead_button: bool = False
    """Whether the button may lie at an empty seat, as it always may in a tournament (R24)."""
    new_players_post: bool = True


class Lineup(NamedTuple):
    """The next hand's seating."""

    markers: Markers
    dealt_in: list[int]
    chairs: list[Chair]
    """Every chair as it stands once the hand is dealt."""
    owe_live: Sequence[int] = ()
    """The seats that post a live big blind out of turn."""
    owe_dead: Sequence[int] = ()
    """The seats that post a dead small blind."""


def draw_for_button(
    seats: Sequence[int], shuffle: Callable[[], Cards]
) -> tuple[int, list[dict[int, Card]]]:
    """Return the seat that draws the highest card, and each round drawn; ties redraw (B8)."""
    rounds = []
    while len(seats) > 1:
        drawn = dict(zip(seats, shuffle(), strict=False))
        rounds.append(drawn)
        best = rank_of(max(drawn.values()))
        seats = [seat for seat, card in drawn.items() if rank_of(card) == best]
    return seats[0], rounds


def ready_seats(chairs: Iterable[Chair], customs: Customs) -> list[int]:
    """List who could be dealt in, in a tournament the absent too (R25), or raise BadSeating."""
    ready = sorted(c.seat for c in chairs if c.stack > 0 and (customs.tournament or not c.is_away))
    if len(ready) < MIN_PLAYERS:
        raise BadSeating("A hand takes two players who have chips and are not sitting out.", "B5")
    return ready


def is_worth_dealing(chairs: Iterable[Chair], orbit: int | None) -> bool:
    """Say whether a tournament's next hand can change anything.

    Where all are absent, the blinds only go round unless they put somebody all-in. `orbit` is the
    most that a round costs a player, or None while the blinds are still to rise.
    """
    playing = [chair for chair in chairs if chair.stack]
    return orbit is None or any(not chair.is_away or chair.stack <= orbit for chair in playing)


def first_lineup(chairs: Sequence[Chair], customs: Customs, button: int) -> Lineup:
    """Return the seating of a table's first hand: all are dealt in, and nobody owes a blind."""
    ready = ready_seats(chairs, customs)
    if button not in ready:
        raise BadSeating(f"Seat {button} is not dealt in, so it cannot have the button.", "B8")
    small = button if len(ready) == 2 else _after(button, ready)
    return _lineup_of_everyone(Markers(button, small, _after(small, ready)), ready, chairs)


def bomb_pot_lineup(chairs: Sequence[Chair], customs: Customs, last: Markers) -> Lineup:
    """Return a bomb pot's seating: all take part, and no marker or debt moves (R30)."""
    return Lineup(last, ready_seats(chairs, customs), list(chairs))


def button_blind_lineup(chairs: Sequence[Chair], customs: Customs, last: Markers) -> Lineup:
    """Return the seating of a hand with antes and a button blind (R34).

    The button is never dead, and nobody waits or owes, as there are no blinds to dodge. The
    blinds' markers still follow it, for a game with blinds that may come next.
    """
    return first_lineup(chairs, customs, _after(last.button, ready_seats(chairs, customs)))


def next_lineup(chairs: Sequence[Chair], customs: Customs, last: Markers) -> Lineup:
    """Move the button and blinds on from `last`, and decide who is dealt in and who owes."""
    ready = ready_seats(chairs, customs)
    regulars = sorted(chair.seat for chair in chairs if chair.seat in ready and chair.is_regular)
    if len(regulars) < MIN_PLAYERS:
        # There is no game to wait for or to buy into, so it starts afresh.
        return _lineup_of_everyone(
            _markers_for_big_blind(_after(last.big_blind, ready), ready), ready, chairs
        )

    if customs.tournament or customs.dead_button:
        markers = Markers(last.small_blind, last.big_blind, _after(last.big_blind, ready))
    else:
        button = _after(last.button, regulars)
        small = _after(button, regulars)
        markers = Markers(button, small, _after(small, ready))
    joining = [
        chair
        for chair in chairs
        if chair.seat in ready and not chair.is_regular and _may_join(chair, markers, customs)
    ]
    dealt_in = sorted(regulars + [chair.seat for chair in joining])
    markers = _fit_markers(markers, dealt_in, last)
    owing = [c for c in joining if c.seat != markers.big_blind and not customs.tournament]
    return Lineup(
        markers,
        dealt_in,
        [
            c.cleared() if c.seat in dealt_in else _with_missed_blinds(c, last, markers, customs)
            for c in chairs
        ],
        [c.seat for c in owing if c.missed_big or (c.is_new and customs.new_players_post)],
        [c.seat for c in owing if c.missed_small],
    )


def _may_join(chair: Chair, markers: Markers, customs: Customs) -> bool:
    """Say whether a new or returning player can be dealt in with the markers here."""
    button, small, big = markers
    if chair.seat == big:
        return True
    if customs.tournament:
        return not _is_between(chair.seat, button, small)
    is_free = chair.is_new and not customs.new_players_post
    is_shut_out = (
        chair.seat in (button, small)
        or _is_between(chair.seat, button, small)
        or _is_between(chair.seat, small, big)
    )
    return not is_shut_out and (is_free or not chair.waits)


def _fit_markers(markers: Markers, dealt_in: Sequence[int], last: Markers) -> Markers:
    """Mend the markers where the table has just shrunk to two, or grown from two (R2)."""
    if len(dealt_in) == 2:
        return _markers_for_big_blind(_after(last.big_blind, dealt_in), dealt_in)
    button, small, big = markers
    if button in (small, big) or any(_is_between(seat, button, small) for seat in dealt_in):
        return markers._replace(button=_before(small, dealt_in))
    return markers


def _with_missed_blinds(chair: Chair, last: Markers, now: Markers, customs: Customs) -> Chair:
    """Give a player who is not dealt in a marker for each blind that passes them (B11)."""
    if customs.tournament or chair.is_new:
        return chair._replace(is_new=True)
    seat = chair.seat
    small_passed = seat == now.small_blind or _is_between(seat, last.small_blind, now.small_blind)
    return chair._replace(
        missed_small=chair.missed_small or small_passed,
        missed_big=chair.missed_big or _is_between(seat, last.big_blind, now.big_blind),
    )


def _lineup_of_everyone(markers: Markers, ready: list[int], chairs: Sequence[Chair]) -> Lineup:
    return Lineup(markers, ready, [c.cleared() if c.seat in ready else c for c in chairs])


def _markers_for_big_blind(big_blind: int, seats: Sequence[int]) -> Markers:
    """Return the markers that go with this big blind when none is dead."""
    small = _before(big_blind, seats)
    return Markers(small if len(seats) == 2 else _before(small, seats), small, big_blind)


def _after(seat: int, seats: Sequence[int]) -> int:
    return next((other for other in seats if other > seat), seats[0])


def _before(seat: int, seats: Sequence[int]) -> int:
    return next((other for other in reversed(seats) if other < seat), seats[-1])


def _is_between(seat: int, start: int, end: int) -> bool:
    """Say whether one passes the seat going clockwise from `start` to `end`, both excluded."""
    return start < seat < end if start <= end else seat > start or seat < end
