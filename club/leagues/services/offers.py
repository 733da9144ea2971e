"""Makes an event of an imported tournament, or of a night's cash hands."""

from collections.abc import Sequence
from typing import Final

from club.errors import NotFound, Refused
from club.hands.models import Hand, Night, TournamentSummary
from club.leagues.models import Event, Kind, Season, Status
from club.leagues.selectors.from_hands import offers_of, origin_of, steps_in, tournament_hands
from club.leagues.services.book import writing
from club.leagues.services.events import derive_cash_game, give_free_name
from club.leagues.services.players import as_stored
from club.leagues.services.results import store
from club.members.services.players import SiteName, find_players, resolve_players
from poker.scoring import steps
from poker.scoring.places import MAX_FIELD, last_place
from poker.scoring.steps import Finish

MAX_NEW_PLAYERS: Final = 200
"""A larger summary is a site's open tournament: only the club's own players are taken from it."""


def take_offer(*, night: Night, key: str, season: Season | None = None) -> Event:
    with writing(night.club) as book:
        offer = next((offer for offer in offers_of(night) if offer.key == key), None)
        if offer is None:
            raise NotFound("This night has no such result on offer.", field="key")
        if offer.kind == Kind.CASH:
            return derive_cash_game(club=night.club, day=night.date, currency=key, season=season)
        site, _, tournament_id = key.partition("#")
        event = Event(
            club=night.club,
            night=night,
            season=season,
            kind=Kind.TOURNAMENT,
            name=offer.title[:90],
            currency=night.club.currency,
            origin=origin_of(site, tournament_id),
        )
        give_free_name(event)
        summaries = night.club.summaries.filter(site=site, tournament_id=tournament_id)
        summary = summaries.order_by("is_finished").last()
        finishes = _results(event, tournament_hands(night, site, tournament_id), summary)
        entries = min(summary.entries, MAX_FIELD) if summary else 0
        re_entries = sum(finish.entries - 1 for finish in finishes)
        players = max(entries - re_entries, last_place(finish.place for finish in finishes))
        store(book, event, finishes, players=players)
    return event


def _results(event: Event, hands: list[Hand], summary: TournamentSummary | None) -> list[Finish]:
    """The site's places where it states them. Hands that stop short leave the event running."""
    log = steps.possible(steps_in(hands))
    event.log = [step._asdict() for step in log]
    event.buy_in = summary.buy_in if summary else 0
    played = steps.finishes(steps.play(log, cash=False), event.buy_in)
    stated = _summarised(summary, played) if summary else {}
    if not stated and (stated := _placed_in(hands)):
        stated = _with_winner(stated, played)
    if not stated and not played:
        raise Refused("None of the club's players is in this tournament.", code="no_players")
    if stated or sum(finish.place == 1 for finish in played) == 1:
        event.status = Status.FINISHED
    by_player = {finish.player: finish for finish in played}
    return [
        by_player.get(player, Finish(player, buy_in=event.buy_in))._replace(place=place)
        for player, place in stated.items()
    ] or played


def _summarised(summary: TournamentSummary, played: Sequence[Finish]) -> dict[str, int]:
    """Each player's best place, which is that of their last entry."""
    placed = [each for each in summary.finishes if each["place"] and each["place"] <= MAX_FIELD]
    names = {each["name"] for each in placed}
    if len(names) > MAX_NEW_PLAYERS:
        aliases = summary.club.aliases.filter(site=summary.site).values_list("name", flat=True)
        names = (names & set(aliases)) | find_players(club=summary.club, names=names).keys()
    found = resolve_players(club=summary.club, names=[SiteName(summary.site, n) for n in names])
    own = sorted((each["place"], each["name"]) for each in placed if each["name"] in names)
    players = [found[SiteName(summary.site, name)] for _, name in own]
    ids = as_stored(players, (finish.player for finish in played))
    return {player: place for player, (place, _) in reversed(list(zip(ids, own, strict=True)))}


def _placed_in(hands: list[Hand]) -> dict[str, int]:
    return {
        str(each.player_id): place
        for hand in hands
        for each in hand.lineup
        if each.player_id and (place := (hand.places or {}).get(str(each.seat)))
        if place <= MAX_FIELD
    }


def _with_winner(stated: dict[str, int], played: Sequence[Finish]) -> dict[str, int]:
    """A site may name the runner-up and leave the winner to be understood."""
    left = [finish.player for finish in played if finish.place == 1]
    return {left[0]: 1} | stated if len(left) == 1 and min(stated.values()) == 2 else stated
