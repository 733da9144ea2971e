"""Works out results from a night's recorded hands and imported tournament summaries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from club.common.text import name_key
from club.hands.models import Hand, HandPlayer, Night
from club.hands.models.hands import load_lineups
from club.hands.search.seats import has_flags
from club.leagues.models import EventKind
from club.members.selectors.people import current_player_id
from club.tables.models import Table
from poker.audit.settling import audit
from poker.history.packing import unpack
from poker.league.scoring import steps
from poker.league.scoring.cash import in_big_blinds
from poker.league.scoring.places import MAX_FIELD
from poker.league.scoring.steps import CHECK_IN, OUT, Placing, Step, by_net
from poker.stats import flags
from poker.table.outcome import knocked_out_by

MAX_TOURNAMENT_HANDS = 5_000
_MOST_ALL_INS = 500
TABLE_KEY = "table:"


class ResultOffer(NamedTuple):
    """An imported tournament, or a night's cash hands, that a scorekeeper can make an event of.

    `key` is a cash game's currency, an imported tournament's `Event.origin`, or TABLE_KEY and the
    id of one of the club's tables.
    """

    kind: str
    key: str
    title: str
    hands: int
    has_summary: bool = False


def _origin_of(site: str, tournament_id: str) -> str:
    return f"{site}#{tournament_id}"


def offered_hands() -> QuerySet[Hand]:
    """Return the hands that results can be taken from.

    Those of the club's own tournament tables are left out, as each is offered by itself.
    """
    is_offered = Q(tournament=False) | Q(table_id=None)
    return Hand.objects.filter(is_offered, counted=True, highlight=False).order_by()


def results_on_offer(night: Night) -> list[ResultOffer]:
    """Return the night's imported tournaments and cash games that are not yet an event."""
    hands = offered_hands().filter(night=night)
    cash: dict[str, list[tuple[str, int]]] = {}
    spellings = hands.filter(tournament=False).values_list("currency").annotate(Count("pk"))
    for currency, count in sorted(spellings):
        cash.setdefault(name_key(currency), []).append((currency, count))
    imported = hands.filter(tournament=True).values_list("site", "tournament_id")
    played = {(site, pk): count for site, pk, count in imported.annotate(Count("pk"))}
    summarised = set(night.summaries.values_list("site", "tournament_id"))
    tournaments = {_origin_of(*each): each for each in sorted(played.keys() | summarised)}
    following = night.events.in_effect().filter(from_hands=True)
    taken = set(map(name_key, following.values_list("currency", flat=True)))
    nearby = night.club.events.in_effect().filter(night__in=nights_around(night))
    origins = set(nearby.values_list("origin", flat=True))
    return (
        _tables_on_offer(night)
        + [
            ResultOffer(
                EventKind.TOURNAMENT,
                key,
                " ".join(pair).strip(),
                played.get(pair, 0),
                pair in summarised,
            )
            for key, pair in tournaments.items()
            if key not in origins
        ]
        + [
            ResultOffer(
                EventKind.CASH, name, f"Cash hands in {name}", count + sum(n for _, n in more)
            )
            for key, ((name, count), *more) in cash.items()
            if key not in taken
        ]
    )


def _tables_on_offer(night: Night) -> list[ResultOffer]:
    """Return the club's own tournament tables that played on a night, and are in no event."""
    own = night.hands.filter(tournament=True, counted=True, highlight=False).exclude(table_id=None)
    hands = dict(own.values_list("table_id").annotate(Count("pk")).order_by())
    unlinked = Table.objects.filter(pk__in=hands, link=None).order_by("created_at")
    return [
        ResultOffer(EventKind.TOURNAMENT, f"{TABLE_KEY}{pk}", name, hands[pk])
        for pk, name in unlinked.values_list("pk", "name")
    ]


def cash_results(night: Night, currency: str) -> tuple[list[Placing], int | None]:
    """Return each player's net over the night's cash hands, and the commonest big blind."""
    seats = HandPlayer.objects.filter(
        hand__night=night,
        hand__counted=True,
        hand__tournament=False,
        hand__highlight=False,
        player__isnull=False,
    )
    sums = seats.values_list("hand__currency", current_player_id(), "hand__big_blind").annotate(
        total=Sum("net", default=0), hands=Count("seat")
    )
    nets, big_blinds, stakes = Counter[str](), Counter[str](), Counter[int]()
    for spelling, player, big_blind, net, hands in sums.order_by("hand__big_blind"):
        if name_key(spelling) != name_key(currency):
            continue
        nets[str(player)] += int(net)
        if big_blind:
            big_blinds[str(player)] += in_big_blinds(int(net), big_blind)
            stakes[big_blind] += hands
    placings = by_net(Placing(p, net=net, big_blinds=big_blinds[p]) for p, net in nets.items())
    return placings, max(stakes, key=stakes.__getitem__, default=None)


def tournament_hands(night: Night, site: str, tournament_id: str) -> list[Hand]:
    """Return an imported tournament's hands in order of play, even if it ran into another night."""
    nights = nights_around(night) if tournament_id else [night]
    found = Hand.objects.filter(
        night__in=nights, site=site, tournament_id=tournament_id, tournament=True, table_id=None
    )
    hands = list(found.filter(counted=True).order_by("started_at", "pk")[:MAX_TOURNAMENT_HANDS])
    load_lineups(hands)
    return hands


def tournament_all_ins(hands: QuerySet[Hand]) -> list[Hand]:
    """Return, in order of play, those of these hands in which a tournament may lose a player."""
    all_ins = hands.filter(has_flags(flags.ALL_IN), tournament=True)
    listed = list(all_ins.order_by("started_at", "pk")[:_MOST_ALL_INS])
    load_lineups(listed)
    return listed


def places_in_hands(night: Night, *, most: int) -> Iterator[list[Placing]]:
    """Yield the places in those of a night's `most` longest tournaments that were played out."""
    hands = night.hands.filter(tournament=True, counted=True, highlight=False)
    columns = ("site", "tournament_id", "table_id")
    tournaments = hands.values_list(*columns).annotate(length=Count("pk"))
    for site, number, table_id, _ in tournaments.order_by("-length", *columns)[:most]:
        own = hands.filter(site=site, tournament_id=number, table_id=table_id)
        all_ins = tournament_all_ins(own)
        played = steps.finishes(steps.play_tournament(steps.possible(steps_in(all_ins))))
        placings = stated_placings(all_ins, played) or played
        if len(placings) > 1 and sum(placing.place == 1 for placing in placings) == 1:
            yield placings


def stated_placings(hands: Sequence[Hand], played: Sequence[Placing]) -> list[Placing]:
    """Return the finishing places that the hands' histories state.

    Where a site names only the runner-up, the winner is the one who is left in `played`.
    """
    stated = {
        str(each.player_id): place
        for hand in hands
        for each in hand.lineup
        if each.player_id and (place := (hand.places or {}).get(str(each.seat)))
        if place <= MAX_FIELD
    }
    left = [placing.player for placing in played if placing.place == 1]
    if len(left) == 1 and min(stated.values(), default=0) == 2:
        stated = {left[0]: 1} | stated
    return [Placing(*each) for each in stated.items()]


def steps_in(hands: list[Hand]) -> Iterator[Step]:
    """Yield the check-ins and eliminations in these hands. Being dealt in again re-enters."""
    seated: set[str] = set()
    for hand in hands:
        ids = {each.seat: str(each.player_id) for each in hand.lineup if each.player_id}
        if new := [player for player in ids.values() if player not in seated]:
            seated.update(new)
            yield Step(CHECK_IN, new)
        record = unpack(hand.log)
        nets = {each.seat: each.net for each in hand.lineup}
        out = [s for s in record.seats if s.number in ids and nets[s.number] == -s.stack]
        if out:
            awards = audit(record).awards
            by = [next(map(ids.get, knocked_out_by(seat.number, awards)), None) for seat in out]
            players = [ids[seat.number] for seat in out]
            seated.difference_update(players)
            yield Step(OUT, players, by, [seat.stack for seat in out], hand=str(hand.public_id))


def nights_around(night: Night) -> QuerySet[Night]:
    """Return a night and those on either side of it, into which a tournament may have run."""
    day = timedelta(days=1)
    return Night.objects.filter(
        club=night.club_id, date__range=(night.date - day, night.date + day)
    )
