"""The addresses of the pages for accounts, clubs and people."""

from django.urls import include, path

from club.members.views import (
    accounts,
    club_links,
    clubs,
    join_links,
    join_requests,
    people,
    players,
)

_people = [
    path("people", people.people, name="people"),
    path("people/members", people.members, name="members"),
    path("people/members/<uuid:member_id>", people.member, name="member"),
    path("people/members/<uuid:member_id>/remove", people.remove_member, name="remove_member"),
    path("people/members/<uuid:member_id>/reset", people.reset_link, name="reset_link"),
    path("people/invites/<uuid:invite_id>/withdraw", people.withdraw_invite, name="withdraw"),
    path("people/join-link", join_requests.join_link, name="join_link"),
    path("people/requests/decline", join_requests.decline_all, name="decline_requests"),
    path("people/requests/<uuid:request_id>", join_requests.approve, name="approve_request"),
    path(
        "people/requests/<uuid:request_id>/decline", join_requests.decline, name="decline_request"
    ),
    path("people/unmatched", players.unmatched, name="unmatched"),
    path("people/unmatched/accept", players.accept_all, name="accept_all"),
    path("people/<uuid:player_id>", players.player, name="player"),
    path("people/<uuid:player_id>/invite", players.invite_player, name="invite_player"),
    path("people/<uuid:player_id>/match", players.match, name="match"),
    path("people/<uuid:player_id>/release", players.release_player, name="release_player"),
    path("people/aliases/<uuid:alias_id>/remove", players.remove_alias, name="remove_alias"),
    path("people/merges/<uuid:merge_id>/undo", players.undo_merge, name="undo_merge"),
]

app_name = "members"
urlpatterns = [
    path("", clubs.front, name="front"),
    path("login", accounts.login, name="login"),
    path("logout", accounts.logout, name="logout"),
    path("setup/<slug:secret>", accounts.setup, name="setup"),
    path("join/<slug:secret>", accounts.invite, name="invite"),
    path("j/<slug:token>", join_links.names, name="join"),
    path("j/<slug:token>/new", join_links.new_name, name="join_new"),
    path("j/<slug:token>/<uuid:player_id>", join_links.claim, name="join_as"),
    path("reset/<slug:secret>", accounts.reset, name="reset"),
    path("account", accounts.account, name="account"),
    path("account/name", accounts.rename, name="rename_account"),
    path("account/password", accounts.change_password, name="password"),
    path(
        "account/requests/<uuid:request_id>/withdraw", join_links.withdraw, name="withdraw_request"
    ),
    path("account/resets", accounts.choose_resets, name="choose_resets"),
    path("account/tokens/<uuid:token_id>/revoke", accounts.revoke_token, name="revoke_token"),
    path("clubs/new", clubs.new_club, name="new_club"),
    path("c/<slug:slug>", clubs.home, name="club"),
    path("c/<slug:slug>/settings", clubs.club_settings, name="settings"),
    path("c/<slug:slug>/links", club_links.links, name="links"),
    path("c/<slug:slug>/links/<uuid:link_id>/revoke", club_links.revoke, name="revoke_link"),
    path("c/<slug:slug>/", include(_people)),
]
