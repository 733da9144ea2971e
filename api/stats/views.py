"""The routes that read a club's statistics, a player's, and a night's recap."""

from itertools import chain
from urllib.parse import urlencode
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import paged
from api.etags import TaggedView
from api.stats.parameters import parameters_of
from api.stats.serializers import statistics as serializers
from api.stats.serializers.recaps import RecapSerializer
from club.hands.payloads import hands_json
from club.hands.selectors.lookups import get_night
from club.members.selectors.people import get_club
from club.stats.access import player_to_view
from club.stats.filters import StatFilters
from club.stats.finding_text import finding_texts
from club.stats.rate_display import SORT_KEYS, sorted_lines
from club.stats.recap.summary import recap_of
from club.stats.selectors import summed
from club.stats.selectors.details import PlayerDetails, details_of
from club.stats.selectors.habits import habits_of
from club.stats.selectors.profiles import Profile, graph_of, profile_of

FILTERS = parameters_of(StatFilters)
SORT = OpenApiParameter(
    "sort",
    enum=[sign + key for key in SORT_KEYS for sign in ("", "-")],
    description="Within each currency and kind; downwards after a minus. By default `-net`.",
)


class ClubStatsView(TaggedView):
    @paged(
        serializers.StatLineSerializer,
        parameters=[*FILTERS, SORT],
        summary="List the players' statistics",
    )
    def get(self, request: Request, slug: str) -> Response:
        """A row for each player, currency and kind: cash first, and then by currency."""
        club = get_club(self.caller, slug)
        lines = summed.lines(club, StatFilters(request.query_params, club=club).scope)
        lines = sorted_lines(lines, request.query_params.get("sort"))
        facts = [
            (each.player, each.game, each.sums.of, each.sums.without_luck.of) for each in lines
        ]
        return self.tagged_page(lines, serializers.StatLineSerializer, facts)


class PlayerView(TaggedView):
    def profile(self, player_id: UUID) -> Profile:
        player = player_to_view(self.caller, player_id)
        return profile_of(player, StatFilters(self.request.query_params, club=player.club).scope)

    def details(self, player_id: UUID) -> PlayerDetails:
        return details_of(self.profile(player_id), self.caller)

    def hands_url(self, profile: Profile) -> str:
        hands = f"/api/v1/clubs/{profile.player.club.slug}/hands?{urlencode(profile.search())}"
        return self.request.build_absolute_uri(hands)


class PlayerStatsView(PlayerView):
    @extend_schema(
        summary="Read a player's statistics",
        parameters=FILTERS,
        responses=serializers.StatProfileSerializer,
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        """In one currency and kind: the player's most played, unless the filters name another."""
        profile = self.profile(player_id)
        context = {"hands_url": self.hands_url(profile)}
        return Response(serializers.StatProfileSerializer(profile, context=context).data)


class PlayerFindingsView(PlayerView):
    @extend_schema(
        summary="Compare a player with the club",
        parameters=FILTERS,
        responses=serializers.StatHabitsSerializer,
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        """Up to three habits that surely differ, and each rate with the club's and its trend."""
        profile = self.profile(player_id)
        habits, hands = habits_of(profile, graph_of(profile)), self.hands_url(profile)
        texts = finding_texts(habits.findings, profile.player, self.caller)
        findings = [
            {"comparison": each, "text": text, "hands_url": f"{hands}&stat={each.rate.key}"}
            for each, text in zip(habits.findings, texts, strict=True)
        ]
        answer = {"game": profile.game, "findings": findings, "rates": habits.rates.values()}
        return Response(serializers.StatHabitsSerializer(answer).data)


class PlayerGraphView(PlayerView):
    @extend_schema(
        summary="Read a player's winnings over time",
        parameters=FILTERS,
        responses=serializers.StatGraphSerializer,
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        """By hand for up to 1,000 hands, by night for up to 24 months, and otherwise by month."""
        profile = self.profile(player_id)
        return Response(serializers.StatGraphSerializer(graph_of(profile)).data)


class PlayerStartingHandsView(PlayerView):
    @paged(
        serializers.StatStartingHandSerializer,
        parameters=FILTERS,
        summary="List a player's starting hands",
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        """Hold'em's 169 in rows of 13, short deck's 81 in rows of 9, or Omaha's 13 pairs.

        They count only the cards that the caller may see.
        """
        grid = self.details(player_id).starting_hands()
        return self.page(list(chain(*grid)), serializers.StatStartingHandSerializer)


class PlayerOpponentsView(PlayerView):
    @paged(
        serializers.StatOpponentSerializer, parameters=FILTERS, summary="List a player's opponents"
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        """Chips won from and lost to each, the best net first."""
        opponents = self.details(player_id).opponents()
        return self.page(opponents, serializers.StatOpponentSerializer)


class PlayerPotsView(PlayerView):
    @extend_schema(
        summary="Read a player's biggest pots",
        parameters=FILTERS,
        responses=serializers.StatPotsSerializer,
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        """The five hands in which they won most, and the five in which they lost most."""
        pots, caller = self.details(player_id).biggest_pots(), self.caller
        return Response({result: hands_json(hands, caller) for result, hands in pots.items()})


class NightRecapView(TaggedView):
    @extend_schema(summary="Read a night's recap", responses=RecapSerializer)
    def get(self, request: Request, night_id: UUID) -> Response:
        """It holds no card but those that were shown."""
        recap = recap_of(get_night(self.caller, night_id))
        return Response(RecapSerializer(recap, context={"request": request}).data)
