"""A night, and its events as everyone sees them."""

from uuid import UUID

from django.db import transaction
from django.forms import DateField, UUIDField, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.errors import Invalid
from club.common.forms import form_errors, posted, refusals_as_messages
from club.common.roles import Role
from club.common.text import alphabetical
from club.hands.models import Night
from club.hands.selectors.lookups import get_night
from club.leagues.forms.events import EventForm
from club.leagues.models import Event, Kind
from club.leagues.selectors.events import knockouts_in, lines_of, with_winners
from club.leagues.selectors.from_hands import offers_of
from club.leagues.selectors.nights import story_of, tournament_tables
from club.leagues.selectors.seasons import corrections_in, likely_season, season_of_club, seasons_of
from club.leagues.services.events import create_event
from club.leagues.services.results_from_hands import take_offer
from club.leagues.services.sync import note_table
from club.leagues.views.rendering import Page, check_club, event_page
from club.members.selectors.people import get_club
from club.tables.services.tables import change_table


def night(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    page, shown = _night_page(request, slug, night_id)
    seasons = [season for season in seasons_of(page.club) if not season.is_closed]
    likely = {kind: likely_season(page.club, shown.date, cash=kind == Kind.CASH) for kind in Kind}
    return page.render(
        "night",
        night=shown,
        events=with_winners(shown.events.standing()),
        offers=[(offer, likely[Kind(offer.kind)]) for offer in offers_of(shown)],
        seasons=[season for season in seasons if season.covers(shown.date)],
        tables=tournament_tables(shown),
    )


@require_POST
def take(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    page, shown = _night_page(request, slug, night_id, Role.SCOREKEEPER)
    with refusals_as_messages(request):
        season = season_of_club(page.club, _posted_id(request, "season", required=False))
        return redirect(take_offer(night=shown, key=request.POST.get("key", ""), season=season))
    return redirect("leagues:night", slug, night_id)


@require_POST
def attach_table(request: HttpRequest, slug: str, night_id: UUID) -> HttpResponse:
    _, shown = _night_page(request, slug, night_id, Role.SCOREKEEPER)
    with refusals_as_messages(request), transaction.atomic():
        table = change_table(
            caller=Caller.of(request),
            table_id=_posted_id(request, "table"),
            settings={"night": shown.pk},
        )
        if table.is_tournament:
            note_table(table=table, night=shown)
    return redirect("leagues:night", slug, night_id)


def new_event(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, get_club(Caller.of(request), slug), Role.SCOREKEEPER)
    club = page.club
    draft = Event(
        club=club, kind=Kind.CASH if request.GET.get("kind") == "cash" else Kind.TOURNAMENT
    )
    try:
        day = DateField().clean(request.GET.get("date"))
    except ValidationError:
        day = club.night_of(timezone.now())
    usual = club.events.standing().filter(kind=draft.kind, origin="", from_hands=False)
    latest = usual.order_by("created_at").values("buy_in", "big_blind").last()
    initial = {"date": day, "season": likely_season(club, day, cash=draft.is_cash)}
    form = EventForm(posted(request), event=draft, initial={**(latest or {}), **initial})
    if form.is_valid():
        with form_errors(form):
            details = dict(form.cleaned_data)
            made = create_event(club=club, kind=draft.kind, day=details.pop("date"), **details)
            step = "leagues:order" if "order" in request.POST else "leagues:check_in"
            return redirect(step, slug, made.pk)
    return page.render("new_event", form=form, draft=draft)


def event(request: HttpRequest, slug: str, event_id: UUID) -> HttpResponse:
    page, shown = event_page(request, slug, event_id)
    lines, knockouts = lines_of(shown), knockouts_in([shown])
    page.context |= {"lines": lines, "knockouts": knockouts}
    if shown.is_cash:
        bought = sum(line.finish.buy_in for line in lines)
        page.context |= {"bought": bought, "cashed": bought + shown.gap}
    if not shown.is_running:
        log = corrections_in(Caller.of(request), page.club, event=shown).order_by("-made_at")
        has_points = any(line.points not in (None, line.finish.net) for line in lines)
        return page.render("event", corrections=log, has_points=has_points)
    page.context |= {"playing": [line for line in lines if line.is_in], "story": story_of(shown)}
    if shown.is_cash:
        return page.render(
            "cash", lines=sorted(lines, key=lambda line: alphabetical(line.person.name))
        )
    last_out = {knockout.player.id: knockout for knockout in knockouts}
    out = [(line, last_out[line.person.id]) for line in lines if not line.is_in]
    return page.render("tournament", out=out, tables=tournament_tables(shown.night))


def _night_page(
    request: HttpRequest, slug: str, night_id: UUID, role: Role | None = None
) -> tuple[Page, Night]:
    found = get_night(Caller.of(request), night_id)
    return Page(request, check_club(found.club, slug), role), found


def _posted_id(request: HttpRequest, name: str, *, required: bool = True) -> UUID:
    try:
        found: UUID = UUIDField(required=required).clean(request.POST.get(name))
    except ValidationError:
        raise Invalid(f"Choose a {name}.", field=name) from None
    return found
