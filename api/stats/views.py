from functools import partial
from itertools import chain
from urllib.parse import urlencode
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, each, paged
from api.stats import outputs, serializers
from api.stats.parameters import parameters_of
from club.common.addresses import public_url
from club.hands.payloads import hands_json
from club.hands.selectors.lookups import get_night
from club.members.selectors.people import get_club
from club.stats.filters import StatFilters
from club.stats.rate_display import SORT_KEYS, sorted_lines
from club.stats.recap.summary import recap_of
from club.stats.recap.text import message_of
from club.stats.selectors import details, summed
from club.stats.selectors.profiles import Profile, graph_of, profile_of

FILTERS = parameters_of(StatFilters)
SORT = OpenApiParameter(
    "sort",
    enum=[sign + key for key in SORT_KEYS for sign in ("", "-")],
    description="Within each currency and kind; downwards after a minus. By default `-net`.",
)


class ClubStats(ApiView):
    @paged(
        serializers.StatLine, parameters=[*FILTERS, SORT], summary="List the players' statistics"
    )
    def get(self, request: Request, slug: str) -> Response:
        """A row for each player, currency and kind: cash first, and then by currency."""
        club = get_club(self.caller, slug)
        lines = summed.lines(club, StatFilters(request.query_params, club=club).scope)
        lines = sorted_lines(lines, request.query_params.get("sort"))
        return self.page(lines, prepare=each(outputs.line_json))


class PlayerView(ApiView):
    def profile(self, player_id: UUID) -> Profile:
        player = summed.get_player(self.caller, player_id)
        return profile_of(player, StatFilters(self.request.query_params, club=player.club).scope)


class PlayerStats(PlayerView):
    @extend_schema(
        summary="Read a player's statistics", parameters=FILTERS, responses=serializers.StatProfile
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        """In one currency and kind: the player's most played, unless the filters name another."""
        profile = self.profile(player_id)
        hands = f"/api/v1/clubs/{profile.player.club.slug}/hands?{urlencode(profile.search())}"
        return Response(outputs.profile_json(profile, request.build_absolute_uri(hands)))


class PlayerGraph(PlayerView):
    @extend_schema(
        summary="Read a player's winnings over time",
        parameters=FILTERS,
        responses=serializers.StatGraph,
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        """By hand for up to 1,000 hands, by night for up to 24 months, and otherwise by month."""
        profile = self.profile(player_id)
        return Response(profile.line.game._asdict() | outputs.graph_json(graph_of(profile)))


class PlayerStartingHands(PlayerView):
    @paged(
        serializers.StatStartingHand, parameters=FILTERS, summary="List a player's starting hands"
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        """All 169, in rows of 13, counting only the cards that the caller may see."""
        grid = details.starting_hands(self.profile(player_id), self.caller)
        return self.page(list(chain(*grid)), prepare=each(outputs.starting_hand_json))


class PlayerOpponents(PlayerView):
    @paged(serializers.StatOpponent, parameters=FILTERS, summary="List a player's opponents")
    def get(self, request: Request, player_id: UUID) -> Response:
        """Chips won from and lost to each, the best net first."""
        opponents = details.opponents(self.profile(player_id))
        return self.page(opponents, prepare=each(outputs.opponent_json))


class PlayerPots(PlayerView):
    @extend_schema(
        summary="Read a player's biggest pots", parameters=FILTERS, responses=serializers.StatPots
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        """The five hands in which they won most, and the five in which they lost most."""
        pots, caller = details.biggest_pots(self.profile(player_id)), self.caller
        return Response({result: hands_json(hands, caller) for result, hands in pots.items()})


class NightRecap(ApiView):
    @extend_schema(summary="Read a night's recap", responses=serializers.Recap)
    def get(self, request: Request, night_id: UUID) -> Response:
        """It holds no card but those that were shown."""
        recap = recap_of(get_night(self.caller, night_id))
        return Response(outputs.recap_json(recap, message_of(recap, partial(public_url, request))))
