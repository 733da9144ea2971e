"""The API's routes through which guests ask to play."""

from django.urls import path

from api.guests import views

urlpatterns = [
    path("tables/<uuid:table_id>/open-link", views.OpenLinkView.as_view()),
    path("events/<uuid:event_id>/open-link", views.OpenLinkView.as_view()),
    path("tables/<uuid:table_id>/seat-requests", views.SeatRequestsView.as_view()),
    path("events/<uuid:event_id>/seat-requests", views.SeatRequestsView.as_view()),
    path("seat-requests/<uuid:seat_request_id>", views.SeatRequestView.as_view()),
    path("play/<slug:token>", views.AskToPlayView.as_view()),
]
