"""A club's players and members: the lists, invitations and roles."""

from uuid import UUID

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from club.common.addresses import public_url
from club.common.caller import Caller
from club.common.forms import form_errors, posted, refusals_as_messages
from club.common.paging import page_of_list
from club.common.roles import Role
from club.common.text import alphabetical
from club.members import forms
from club.members.models import Club, Member, Purpose
from club.members.selectors.people import (
    get_club,
    get_invite,
    get_manager,
    get_member,
    invites_of,
    members_of,
    other_names,
)
from club.members.services import clubs, links, roster

_PAGE = 200


def tab_context(club: Club, member: Member | None) -> dict[str, object]:
    """What the head of each of the People pages needs."""
    unmatched = club.players.unmatched().count() if member and member.is_manager else 0
    return {"club": club, "member": member, "unmatched": unmatched}


def people(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_club(Caller.of(request), slug)
    form = forms.NamesForm(posted(request))
    if form.is_valid():
        Caller.of(request).require(Role.SCOREKEEPER, club)
        with form_errors(form):
            names = roster.names_in(form.cleaned_data["names"])
            messages.success(request, _told(roster.add_players(club=club, names=names)))
            return redirect("members:people", slug)
    member = Caller.of(request).membership(club)
    aliases = other_names(club) if member else {}
    sought = alphabetical(request.GET.get("name", ""))
    rows = [
        (player, aliases.get(player.pk, []))
        for player in club.players.current().select_related("member")
    ]
    found = [
        (player, names)
        for player, names in rows
        if sought in alphabetical(" ".join([player.name, *names]))
    ]
    found.sort(key=lambda row: (row[0].is_unmatched, alphabetical(row[0].name)))
    page = page_of_list(found, cursor=request.GET.get("cursor"), size=_PAGE)
    context = tab_context(club, member) | {"form": form, "total": len(rows), "page": page}
    return render(request, "members/people.html", context)


def _told(added: roster.Added) -> str:
    new = f"Added {len(added.new)} player{pluralize(added.new)}."
    return f"{new} Here already: {', '.join(map(str, added.known))}." if added.known else new


@never_cache
def members(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_club(Caller.of(request), slug)
    member = Caller.of(request).require(Role.MEMBER, club)
    form = forms.RoleForm(posted(request))
    if form.is_valid():
        _, path = links.invite(
            by=Caller.of(request).require(Role.MANAGER, club), **form.cleaned_data
        )
        return show_link(request, club, Purpose.INVITE, path)
    context = tab_context(club, member) | {
        "form": form,
        "members": members_of(club).order_by("user__login_key"),
        "invites": invites_of(club).order_by("expires_at"),
    }
    return render(request, "members/members.html", context)


def show_link(
    request: HttpRequest, club: Club, purpose: Purpose, path: str, person: object = None
) -> HttpResponse:
    """The only time that a link is shown, to copy or to scan."""
    url = public_url(request, path)
    context = {
        "club": club,
        "purpose": purpose,
        "person": person,
        "url": url,
        "days": links.LIFETIMES[purpose].days,
        "picture": segno.make(url).png_data_uri(scale=6),
    }
    return render(request, "members/link.html", context)


@require_POST
def withdraw_invite(request: HttpRequest, slug: str, invite_id: UUID) -> HttpResponse:
    club = get_manager(Caller.of(request), slug).club
    links.withdraw_invite(link=get_invite(Caller.of(request), invite_id, club=club))
    messages.success(request, "The invitation is withdrawn.")
    return redirect("members:members", slug)


def member(request: HttpRequest, slug: str, member_id: UUID) -> HttpResponse:
    club = get_manager(Caller.of(request), slug).club
    subject = get_member(Caller.of(request), member_id, club=club)
    form = forms.RoleForm(posted(request), initial={"role": subject.role})
    if form.is_valid():
        with form_errors(form):
            clubs.change_role(member=subject, **form.cleaned_data)
            messages.success(request, f"{subject} is now a {subject.role}.")
            return redirect("members:members", slug)
    return render(request, "members/member.html", {"club": club, "subject": subject, "form": form})


@require_POST
def remove_member(request: HttpRequest, slug: str, member_id: UUID) -> HttpResponse:
    club = get_club(Caller.of(request), slug)
    by = Caller.of(request).require(Role.MEMBER, club)
    subject = get_member(Caller.of(request), member_id, club=club)
    with refusals_as_messages(request):
        clubs.remove_member(member=subject, by=by)
        messages.success(request, f"{subject} has left {club}. The results stay.")
    return redirect("members:account") if subject == by else redirect("members:members", slug)


@require_POST
@never_cache
def reset_link(request: HttpRequest, slug: str, member_id: UUID) -> HttpResponse:
    manager = get_manager(Caller.of(request), slug)
    subject = get_member(Caller.of(request), member_id, club=manager.club)
    with refusals_as_messages(request):
        path = links.issue_reset_link(user=subject.user, by=manager)
        return show_link(request, manager.club, Purpose.RESET, path, subject)
    return redirect("members:member", slug, member_id)
