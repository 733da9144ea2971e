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
from club.members import access, forms
from club.members.models import Player, Purpose
from club.members.selectors import lists, people
from club.members.selectors.namesakes import player_labels
from club.members.selectors.suggestions import with_suggestions
from club.members.services import links, merges, players, roster
from club.members.views.people import show_link, tab_context

_PAGE_SIZE = 25


def _player_to_manage(caller: Caller, slug: str, player_id: UUID) -> Player:
    return access.player_to_manage(caller, player_id, club=access.club_to_manage(caller, slug))


def _posted_by(request: HttpRequest, button: str) -> QueryDict | None:
    """Return the posted data if this button sent it, for a page with several forms."""
    return request.POST if button in request.POST else None


def _reload_with(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(request.path)


def player(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    """Show a player to a manager, with forms to rename, alias, merge and link them."""
    caller = Caller.of(request)
    player = _player_to_manage(caller, slug, player_id)
    rename = forms.NameForm(_posted_by(request, "rename"), initial={"name": player.name})
    alias = forms.AliasForm(_posted_by(request, "alias"), auto_id="alias_%s")
    labels = player_labels(caller, player.club)
    merge = forms.MergeForm(_posted_by(request, "merge"), player=player, labels=labels)
    claim = forms.ClaimForm(
        _posted_by(request, "claim"), members=lists.members_of(caller, player.club)
    )
    if rename.is_valid():
        with form_errors(rename):
            roster.rename_player(caller, player=player, **rename.cleaned_data)
            return _reload_with(request, f"The name is now {player}.")
    if alias.is_valid():
        with form_errors(alias):
            added = roster.add_alias(caller, player=player, **alias.cleaned_data)
            return _reload_with(request, f"{added} is {player} from now on.")
    if merge.is_valid():
        with form_errors(merge):
            made = merges.merge_players(caller, player=player, **merge.cleaned_data)
            return _reload_with(request, f"{player} is merged into {made.into}.")
    if claim.is_valid():
        with form_errors(claim):
            players.assign_player(caller, player=player, **claim.cleaned_data)
            return _reload_with(request, f"{player} belongs to {claim.cleaned_data['member']}.")
    club, ids = player.club, people.ids_of(player)
    context = {
        "club": club,
        "player": player,
        "labels": labels,
        "forms": {"rename": rename, "alias": alias, "merge": merge, "claim": claim},
        "aliases": lists.aliases_of(caller, player).order_by("site", "name"),
        "sites": lists.site_names(club),
        "merges": lists.merges_of(caller, club).filter(into__in=ids, undone_at=None),
    }
    return render(request, "members/player.html", context)


@require_POST
@never_cache
def invite_player(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    player = _player_to_manage(caller, slug, player_id)
    with refusals_as_messages(request):
        _, path = links.invite(caller, club=player.club, player=player)
        return show_link(request, player.club, Purpose.INVITE, path, player)
    return redirect("members:player", slug, player.pk)


@require_POST
def release_player(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    player = _player_to_manage(caller, slug, player_id)
    players.release_player(caller, player=player)
    messages.success(request, f"{player} is a guest again.")
    return redirect("members:player", slug, player.pk)


@require_POST
def remove_alias(request: HttpRequest, slug: str, alias_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    alias = people.get_alias(caller, alias_id, club=access.club_to_manage(caller, slug))
    roster.remove_alias(caller, alias=alias)
    messages.success(request, f"The alias {alias} is removed.")
    return redirect("members:player", slug, alias.player.current_id)


@require_POST
def undo_merge(request: HttpRequest, slug: str, merge_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    merge = people.get_merge(caller, merge_id, club=access.club_to_manage(caller, slug))
    with refusals_as_messages(request):
        merges.undo_merge(caller, merge=merge)
        messages.success(request, f"{merge.player} and {merge.into} are two players again.")
    return redirect("members:player", slug, merge.player_id)


def unmatched(request: HttpRequest, slug: str) -> HttpResponse:
    """List the names that imports brought, each with the players whom it may be."""
    caller = Caller.of(request)
    club = access.club_to_manage(caller, slug)
    page = page_of_rows(
        club.players.unmatched().prefetch_related("aliases"),
        ordering=["name", "pk"],
        cursor=request.GET.get("cursor"),
        size=_PAGE_SIZE,
    )
    context = tab_context(caller, club) | {
        "rows": with_suggestions(caller, club, page.items),
        "next_cursor": page.next_cursor,
        "merges": lists.merges_of(caller, club).filter(undone_at=None).order_by("-made_at")[:5],
    }
    return render(request, "members/unmatched.html", context)


@require_POST
def match(request: HttpRequest, slug: str, player_id: UUID) -> HttpResponse:
    """Merge an unmatched name into a suggested player or, with none given, take it as new."""
    caller = Caller.of(request)
    player = _player_to_manage(caller, slug, player_id)
    form = forms.MergeForm(_posted_by(request, "into"), player=player, labels={})
    if not form.is_bound:
        roster.mark_player(caller, player=player, unmatched=False)
        messages.success(request, f"{player} is a new player.")
    elif form.is_valid():
        with refusals_as_messages(request):
            merge = merges.merge_players(caller, player=player, **form.cleaned_data)
            messages.success(request, f"{player} is {merge.into}.")
    else:
        messages.error(request, "That player has been merged meanwhile. Choose again.")
    return redirect("members:unmatched", slug)


@require_POST
def accept_all(request: HttpRequest, slug: str) -> HttpResponse:
    caller = Caller.of(request)
    club = access.club_to_manage(caller, slug)
    count = roster.accept_unmatched(caller, club=club)
    messages.success(request, f"Kept {count} new player{pluralize(count)}.")
    return redirect("members:people", slug)
