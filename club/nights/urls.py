"""The addresses of the list of nights, and of each night's page."""

from django.urls import path

from club.nights.views import lists, night, updates

app_name = "nights"
urlpatterns = [
    path("c/<slug:slug>/nights", lists.night_list, name="list"),
    path("nights/<uuid:night_id>", night.night_page, name="night"),
    path("c/<slug:slug>/nights/<uuid:night_id>/recap", night.old_recap, name="recap"),
    path("c/<slug:slug>/updates", updates.club_updates, name="updates"),
]
