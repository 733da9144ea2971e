from django.urls import path

from club.stats import views

app_name = "stats"
urlpatterns = [
    path("c/<slug:slug>/stats", views.club_table, name="club"),
    path("c/<slug:slug>/stats/players/<uuid:player_id>", views.player, name="player"),
    path("c/<slug:slug>/nights/<uuid:night_id>/recap", views.recap, name="recap"),
]
