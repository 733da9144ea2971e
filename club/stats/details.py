"""What totals cannot hold of a player, as it depends on the viewer or on who else was there."""

from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Any, Final, NamedTuple

from django.db.models import Count, F, OuterRef, Subquery, Sum, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce, NullIf

from club.hands.listing import Row, rows_of
from club.hands.models import HandPlayer
from club.hands.privacy import known_cards
from club.hands.search import Search
from club.hands.search.seats import has_flags, starting_hand_in
from club.hands.viewers import AnyViewer
from club.stats.profiles import Profile
from club.stats.selectors import Named, names_of
from poker.ranges import grid
from poker.stats.holdings import padded
from poker.stats.rates import RATES
from poker.stats.sums import transfers

_BIGGEST: Final = 5


class StartingHand(NamedTuple):
    name: str
    hands: int = 0
    played: int = 0
    """How many of them the player chose to put chips in with."""
    net: int = 0


class Opponent(NamedTuple):
    player: Named | None
    """None stands for all whom a site hides behind hashes."""
    won: int
    lost: int

    @property
    def net(self) -> int:
        return self.won - self.lost


def starting_hands(profile: Profile, viewer: AnyViewer) -> list[list[StartingHand]]:
    """The 13 by 13 grid, of the hands that were shown or that the viewer held or uploaded."""
    own = []
    for rows in known_cards(viewer):
        named = rows.annotate(name=_known("holdings", OuterRef("place")))
        named = named.filter(hand=OuterRef("hand"), name__isnull=False)
        own.append(Subquery(named.values("name")[:1]))
    name = Coalesce(_known("hand__holdings", F("place")), *own, Value(""))
    counts = profile.seats().values_list(name)
    played = has_flags(*RATES["vpip"].masks(taken=True))
    found = {
        key: rest
        for key, *rest in counts.annotate(Count("seat"), Count("net", filter=played), Sum("net"))
    }
    return [
        [StartingHand(each, *map(int, found.get(padded(each), ()))) for each in row]
        for row in grid()
    ]


def _known(column: str, place: Combinable) -> NullIf:
    return NullIf(NullIf(starting_hand_in(column, place), Value("")), Value(padded("")))


def opponents(profile: Profile) -> list[Opponent]:
    """The one from whom most was won comes first."""
    hands = profile.seats().exclude(net=0).values("hand")
    seats = HandPlayer.objects.filter(hand__in=hands).exclude(net=0).order_by("hand", "seat")
    ids = set(profile.ids)
    won, lost = Counter[Any](), Counter[Any]()
    for _, rows in groupby(seats.values_list("hand", "player", "net").iterator(), itemgetter(0)):
        _, players, nets = zip(*rows, strict=True)
        own = [player in ids for player in players]
        for winner, loser, amount in transfers(dict(enumerate(nets))):
            if own[winner]:
                won[players[loser]] += amount
            elif own[loser]:
                lost[players[winner]] += amount
    names = names_of(profile.player.club)
    found: dict[Named | None, Opponent] = {}
    for pk in won.keys() | lost.keys():
        who = names.get(pk)
        before = found.get(who, Opponent(who, 0, 0))
        found[who] = Opponent(who, before.won + won[pk], before.lost + lost[pk])
    return sorted(found.values(), key=lambda each: (-each.net, (each.player or ())[::-1]))


def biggest_pots(profile: Profile, viewer: AnyViewer) -> dict[str, list[Row]]:
    """Those won, and those lost."""
    found = {}
    for result in ("won", "lost"):
        filters = profile.search() | {"result": result, "sort": "biggest"}
        search = Search(filters, club=profile.player.club, viewer=viewer)
        hands = search.hands().filter(counted=True).order_by(*search.ordering)[:_BIGGEST]
        found[result] = rows_of(list(hands), viewer, profile.player.pk)
    return found
