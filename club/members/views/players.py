"""A manager's pages for saying who is who: one player, and the names that imports brought."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from club.common.caller import Caller
from club.common.forms import form_errors, refusals_as_messages
from club.common.paging import page_of_rows
from club.members import forms
from club.members.models import Member, Player, Purpose
from club.members.selectors import people
from club.members.selectors.people import get_manager, get_player
from club.members.selectors.suggestions import with_suggestions
from club.members.services import links, merges, players, roster
from club.members.views.people import show_link, tab_context

_UNMATCHED_PAGE = 25


def _managed(request: HttpRequest, slug: str, player_id: UUID) -> tuple[Member, Player]:
    manager = get_manager(Caller.of(request), slug)
    return manager, get_player(Caller.of(request), player_id, club=manager.club).current


def _sent(request: HttpRequest, button: str) -> QueryDict | None:
    """What to bind one of a page's several forms to."""
    return request.POST if button in request.POST else None


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(request.path)


def player(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    manager, player = _managed(request, slug, player_id)
    rename = forms.NameForm(_sent(request, "rename"), initial={"name": player.name})
    alias = forms.AliasForm(_sent(request, "alias"), auto_id="alias_%s")
    merge = forms.MergeForm(_sent(request, "merge"), player=player)
    claim = forms.ClaimForm(_sent(request, "claim"), player=player)
    if rename.is_valid():
        with form_errors(rename):
            roster.rename_player(player=player, **rename.cleaned_data)
            return _done(request, f"The name is now {player}.")
    if alias.is_valid():
        with form_errors(alias):
            added = roster.add_alias(player=player, **alias.cleaned_data)
            return _done(request, f"{added} is {player} from now on.")
    if merge.is_valid():
        with form_errors(merge):
            made = merges.merge_players(player=player, by=manager, **merge.cleaned_data)
            return _done(request, f"{player} is merged into {made.into}.")
    if claim.is_valid():
        with form_errors(claim):
            players.claim_player(player=player, **claim.cleaned_data)
            return _done(request, f"{player} belongs to {claim.cleaned_data['member']}.")
    club, ids = manager.club, people.ids_of(player)
    context = {
        "club": club,
        "player": player,
        "forms": {"rename": rename, "alias": alias, "merge": merge, "claim": claim},
        "aliases": people.aliases_of(player).order_by("site", "name"),
        "sites": people.site_names(club),
        "merges": people.merges_of(club).filter(into__in=ids, undone_at=None),
    }
    return render(request, "members/player.html", context)


@require_POST
@never_cache
def invite_player(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    manager, player = _managed(request, slug, player_id)
    with refusals_as_messages(request):
        _, path = links.invite(by=manager, player=player)
        return show_link(request, manager.club, Purpose.INVITE, path, player)
    return redirect("members:player", slug, player.pk)


@require_POST
def release_player(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    _, player = _managed(request, slug, player_id)
    players.release_player(player=player)
    messages.success(request, f"{player} is a guest again.")
    return redirect("members:player", slug, player.pk)


@require_POST
def remove_alias(request: HttpRequest, slug: str, alias_id: UUID) -> HttpResponse:
    alias = people.get_alias(
        Caller.of(request), alias_id, club=get_manager(Caller.of(request), slug).club
    )
    roster.remove_alias(alias=alias)
    messages.success(request, f"The alias {alias} is removed.")
    return redirect("members:player", slug, alias.player.current_id)


@require_POST
def undo_merge(request: HttpRequest, slug: str, merge_id: UUID) -> HttpResponse:
    merge = people.get_merge(
        Caller.of(request), merge_id, club=get_manager(Caller.of(request), slug).club
    )
    with refusals_as_messages(request):
        merges.undo_merge(merge=merge)
        messages.success(request, f"{merge.player} and {merge.into} are two players again.")
    return redirect("members:player", slug, merge.player_id)


def unmatched(request: HttpRequest, slug: str) -> HttpResponse:
    manager = get_manager(Caller.of(request), slug)
    club = manager.club
    page = page_of_rows(
        club.players.unmatched().prefetch_related("aliases"),
        ordering=["name", "pk"],
        cursor=request.GET.get("cursor"),
        size=_UNMATCHED_PAGE,
    )
    context = tab_context(club, manager) | {
        "rows": with_suggestions(club, page.items),
        "next_cursor": page.next_cursor,
        "merges": people.merges_of(club).filter(undone_at=None).order_by("-made_at")[:5],
    }
    return render(request, "members/unmatched.html", context)


@require_POST
def match(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    """Merge an unmatched name into a suggested player or, with none given, take it as new."""
    manager, player = _managed(request, slug, player_id)
    form = forms.MergeForm(_sent(request, "into"), player=player)
    if not form.is_bound:
        roster.mark_players(players=manager.club.players.filter(pk=player.pk), unmatched=False)
        messages.success(request, f"{player} is a new player.")
    elif form.is_valid():
        with refusals_as_messages(request):
            merge = merges.merge_players(player=player, by=manager, **form.cleaned_data)
            messages.success(request, f"{player} is {merge.into}.")
    else:
        messages.error(request, "That player has been merged meanwhile. Choose again.")
    return redirect("members:unmatched", slug)


@require_POST
def accept_all(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_manager(Caller.of(request), slug).club
    count = roster.mark_players(players=club.players.current(), unmatched=False)
    messages.success(request, f"Kept {count} new player{pluralize(count)}.")
    return redirect("members:people", slug)
