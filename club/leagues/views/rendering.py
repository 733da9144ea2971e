"""What the league's pages share: who may see one, and a change that is previewed first."""

import hashlib
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from club.common.caller import Caller
from club.common.errors import NotFound
from club.common.forms import form_errors
from club.common.roles import Role
from club.leagues.models import Event, Season
from club.leagues.selectors.events import get_event
from club.leagues.selectors.seasons import get_season
from club.leagues.services.corrections import Outcome
from club.members.models import Club, Member

PAGE_SIZE = 30


class Page:
    """One request for a page of a club's league. With `role`, it is for members who have it."""

    def __init__(self, request: HttpRequest, club: Club, role: Role | None = None) -> None:
        self.request, self.club = request, club
        self.caller = caller = Caller.of(request)
        self.member = caller.require(role, club) if role else caller.membership(club)
        self.context: dict[str, Any] = {"club": club, "member": self.member}

    def acting_as(self, role: Role) -> Member:
        return self.caller.require(role, self.club)

    def render(self, template: str, **context: Any) -> HttpResponse:
        return render(self.request, f"leagues/{template}.html", self.context | context)

    def confirm(
        self, form: BaseForm, change: Callable[[], Outcome], *, title: str, then: str
    ) -> HttpResponse | None:
        """Preview a valid form's change, or make it. None if the form must be shown again.

        It is kept only if its effect is the one that was previewed. So a second tap, or another
        manager's change meanwhile, gets a new preview.
        """
        sent = self.request.POST
        if "back" in sent or not form.is_valid():
            return None
        with form_errors(form), transaction.atomic():
            _, summary, moves = change()
            effect = hashlib.sha256(repr((summary, sorted(map(repr, moves)))).encode()).hexdigest()
            if sent.get("effect") == effect:
                messages.success(self.request, "Done. The standings are up to date.")
                return redirect(then)
            transaction.set_rollback(True)
        if form.errors:
            return None
        again = [(name, sent[name]) for name in form.fields if name in sent]
        shown = {"summary": summary, "moves": moves, "effect": effect, "is_stale": "effect" in sent}
        return self.render("confirm", title=title, again=again, then=then, **shown)


def check_club(club: Club, slug: str) -> Club:
    if club.slug != slug:
        raise NotFound("There is nothing here, or nothing that you may see.")
    return club


def season_page(
    request: HttpRequest, slug: str, season_id: UUID, role: Role | None = None
) -> tuple[Page, Season]:
    season = get_season(Caller.of(request), season_id)
    page = Page(request, check_club(season.club, slug), role)
    page.context["season"] = season
    return page, season


def event_page(
    request: HttpRequest, slug: str, event_id: UUID, role: Role | None = None
) -> tuple[Page, Event]:
    event = get_event(Caller.of(request), event_id)
    page = Page(request, check_club(event.club, slug), role)
    page.context["event"] = event
    return page, event
