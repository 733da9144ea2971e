"""The addresses of the statistics' pages."""

from django.urls import path

from club.stats.views import club, players

app_name = "stats"
urlpatterns = [
    path("c/<slug:slug>/stats", club.club_table, name="club"),
    path("c/<slug:slug>/stats/<uuid:player_id>", players.player_page, name="player"),
    path("c/<slug:slug>/stats/<uuid:player_id>/details", players.player_details, name="details"),
]
