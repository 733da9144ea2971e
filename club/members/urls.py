from django.urls import path

from club.members.views import accounts, clubs

app_name = "members"
urlpatterns = [
    path("", clubs.front, name="front"),
    path("login", accounts.login, name="login"),
    path("logout", accounts.logout, name="logout"),
    path("setup/<slug:secret>", accounts.setup, name="setup"),
    path("join/<slug:secret>", accounts.invite, name="invite"),
    path("reset/<slug:secret>", accounts.reset, name="reset"),
    path("account", accounts.account, name="account"),
    path("account/password", accounts.change_password, name="password"),
    path("account/tokens/<uuid:token_id>/revoke", accounts.revoke_token, name="revoke_token"),
    path("clubs/new", clubs.new_club, name="new_club"),
    path("c/<slug:slug>", clubs.home, name="club"),
    path("c/<slug:slug>/settings", clubs.club_settings, name="settings"),
]
