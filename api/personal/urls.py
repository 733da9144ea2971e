from django.urls import path

from api.personal import views

urlpatterns = [
    path("me/data", views.OwnData.as_view()),
    path("players/<uuid:player_id>/anonymise", views.Anonymise.as_view()),
]
