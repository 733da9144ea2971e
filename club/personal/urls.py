"""The addresses of the pages for takeout, anonymising and deleting."""

from django.urls import path

from club.personal import views

app_name = "personal"
urlpatterns = [
    path("account/data", views.own_data, name="own_data"),
    path("c/<slug:slug>/people/<uuid:player_id>/anonymise", views.anonymise, name="anonymise"),
    path("c/<slug:slug>/people/<uuid:player_id>/delete", views.delete, name="delete"),
    path("c/<slug:slug>/people/texts", views.edit_texts, name="texts"),
]
