"""The routes for takeout and anonymising."""

from django.urls import path

from api.personal import views

urlpatterns = [
    path("me/data", views.OwnDataView.as_view()),
    path("players/<uuid:player_id>/anonymise", views.AnonymiseView.as_view()),
    path("clubs/<slug:slug>/texts", views.TextsView.as_view()),
]
