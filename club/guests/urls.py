"""The addresses at which guests ask to play, and hosts answer them."""

from django.urls import path

from club.guests import views

app_name = "guests"
urlpatterns = [
    path("play/<slug:token>", views.play, name="play"),
    path("tables/<uuid:table_id>/open-link", views.share_table, name="share_table"),
    path(
        "c/<slug:slug>/league/events/<uuid:event_id>/open-link",
        views.share_event,
        name="share_event",
    ),
    path("seat-requests/<uuid:seat_request_id>", views.answer, name="answer"),
]
