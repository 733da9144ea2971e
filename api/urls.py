from django.urls import include, path

app_name = "api"
urlpatterns = [
    path("v1/", include("api.tables.urls")),
    path("v1/", include("api.hands.urls")),
    path("v1/", include("api.replay.urls")),
    path("v1/", include("api.stats.urls")),
    path("v1/", include("api.leagues.urls")),
    path("v1/", include("api.members.urls")),
]
