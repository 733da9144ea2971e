from django.urls import include, path

urlpatterns = [
    path("api/", include("api.urls")),
    path("", include("club.members.urls")),
    path("", include("club.hands.urls")),
    path("", include("club.tables.urls")),
    path("", include("club.leagues.urls")),
    path("", include("club.stats.urls")),
    path("", include("replay.urls")),
]
