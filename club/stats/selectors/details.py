"""Reads what totals cannot hold, as it depends on the caller or on who else was dealt in."""

from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Any, Final, NamedTuple

from django.db.models import Count, Expression, F, OuterRef, Subquery, Sum, Value
from django.db.models.functions import Coalesce, NullIf

from club.common.caller import Caller
from club.common.transactions import snapshot
from club.hands.models import Hand, HandPlayer
from club.hands.privacy import known_cards
from club.hands.search.scope import of_variant
from club.hands.search.seats import has_flags, starting_hand_in
from club.stats.selectors.profiles import Profile
from club.stats.selectors.summed import NamedPlayer, names_of
from poker.stats.holdings import chart, chart_cells, padded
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
    player: NamedPlayer | None
    """None stands for all whom a site hides behind hashes."""
    won: int
    lost: int

    @property
    def net(self) -> int:
        return self.won - self.lost


def starting_hands(profile: Profile, caller: Caller) -> list[list[StartingHand]]:
    """Return the variant's chart, counting cards that were shown or that the caller may see."""
    own = []
    for rows in known_cards(caller):
        named = rows.annotate(name=_known("holdings", OuterRef("place")))
        named = named.filter(hand=OuterRef("hand"), name__isnull=False)
        own.append(Subquery(named.values("name")[:1]))
    name = Coalesce(_known("hand__holdings", F("place")), *own, Value(""))
    played = Count("seat", filter=has_flags(*RATES["vpip"].masks(taken=True)))
    variant = profile.variant
    seats = profile.seats().filter(of_variant(variant.name, "hand__"))
    by_name = seats.annotate(name=name).values_list("name")
    counts = by_name.annotate(dealt=Count("seat"), played=played, total=Sum("net"))
    found: dict[str, StartingHand] = {}
    for held, dealt, times_played, net in counts:
        for cell in chart_cells(variant, held):
            before = found.get(cell, StartingHand(cell))
            found[cell] = StartingHand(
                cell, before.hands + dealt, before.played + times_played, before.net + int(net)
            )
    return [[found.get(cell, StartingHand(cell)) for cell in row] for row in chart(variant)]


def _known(column: str, place: F | Expression) -> NullIf:
    """Return the name of a seat's starting hand, or NULL where the column does not give it."""
    return NullIf(NullIf(starting_hand_in(column, place), Value("")), Value(padded("")))


def opponents(profile: Profile) -> list[Opponent]:
    """Return the chips won from and lost to each opponent, the best net first."""
    hands = profile.seats().exclude(net=0).values("hand")
    seats = HandPlayer.objects.filter(hand__in=hands).exclude(net=0).order_by("hand", "seat")
    ids = set(profile.ids)
    won, lost = Counter[Any](), Counter[Any]()
    with snapshot():
        found_seats = seats.values_list("hand", "player", "net").iterator()
        for _, rows in groupby(found_seats, itemgetter(0)):
            _, players, nets = zip(*rows, strict=True)
            own = [player in ids for player in players]
            for winner, loser, amount in transfers(dict(enumerate(nets))):
                if own[winner] and not own[loser]:
                    won[players[loser]] += amount
                elif own[loser] and not own[winner]:
                    lost[players[winner]] += amount
    names = names_of(profile.player.club)
    found: dict[NamedPlayer | None, Opponent] = {}
    for pk in won.keys() | lost.keys():
        who = names.get(pk)
        before = found.get(who, Opponent(who, 0, 0))
        found[who] = Opponent(who, before.won + won[pk], before.lost + lost[pk])
    return sorted(
        found.values(), key=lambda each: (-each.net, each.player.sort_key if each.player else ())
    )


def biggest_pots(profile: Profile) -> dict[str, list[Hand]]:
    """Return the hands in which the player won most, and those in which they lost most."""
    seats = profile.seats().select_related("hand")
    won = seats.filter(net__gt=0).order_by("-net", "-hand")
    lost = seats.filter(net__lt=0).order_by("net", "-hand")
    return {
        result: [seat.hand for seat in own[:_BIGGEST]]
        for result, own in (("won", won), ("lost", lost))
    }
