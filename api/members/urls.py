from django.urls import path

from api.members.views import accounts, clubs, players

urlpatterns = [
    path("me", accounts.Me.as_view()),
    path("me/clubs", clubs.Join.as_view()),
    path("me/password", accounts.Password.as_view()),
    path("tokens", accounts.Tokens.as_view()),
    path("tokens/<uuid:token_id>", accounts.Token.as_view()),
    path("clubs", clubs.Clubs.as_view()),
    path("clubs/<slug:slug>", clubs.Club.as_view()),
    path("clubs/<slug:slug>/members", clubs.Members.as_view()),
    path("members/<uuid:member_id>", clubs.Member.as_view()),
    path("members/<uuid:member_id>/reset-link", clubs.ResetLink.as_view()),
    path("clubs/<slug:slug>/invites", clubs.Invites.as_view()),
    path("invites/<uuid:invite_id>", clubs.Invite.as_view()),
    path("clubs/<slug:slug>/players", players.Players.as_view()),
    path("clubs/<slug:slug>/unmatched", players.Unmatched.as_view()),
    path("players/<uuid:player_id>", players.Player.as_view()),
    path("players/<uuid:player_id>/aliases", players.Aliases.as_view()),
    path("aliases/<uuid:alias_id>", players.Alias.as_view()),
    path("clubs/<slug:slug>/merges", players.Merges.as_view()),
    path("merges/<uuid:merge_id>/undo", players.UndoMerge.as_view()),
]
