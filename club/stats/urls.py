"""The addresses of the statistics' pages."""

from django.urls import path

from club.stats.views import club, nights, players

app_name = "stats"
urlpatterns = [
    path("c/<slug:slug>/stats", club.club_table, name="club"),
    path("c/<slug:slug>/stats/<uuid:player_id>", players.player_page, name="player"),
    path("c/<slug:slug>/stats/<uuid:player_id>/details", players.player_details, name="details"),
    path("c/<slug:slug>/nights/<uuid:night_id>/recap", nights.recap, name="recap"),
]
