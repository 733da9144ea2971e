from django.urls import path

from api.stats import views

urlpatterns = [
    path("clubs/<slug:slug>/stats", views.ClubStats.as_view()),
]
