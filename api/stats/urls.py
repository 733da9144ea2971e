from django.urls import path

from api.stats import views

urlpatterns = [
    path("clubs/<slug:slug>/stats", views.ClubStats.as_view()),
    path("players/<uuid:player_id>/stats", views.PlayerStats.as_view()),
    path("players/<uuid:player_id>/stats/graph", views.PlayerGraph.as_view()),
    path("players/<uuid:player_id>/stats/starting-hands", views.PlayerStartingHands.as_view()),
    path("players/<uuid:player_id>/stats/opponents", views.PlayerOpponents.as_view()),
    path("players/<uuid:player_id>/stats/pots", views.PlayerPots.as_view()),
    path("nights/<uuid:night_id>/recap", views.NightRecap.as_view()),
]
