from django.urls import path

from api.replay import views

urlpatterns = [
    path("hands/<uuid:hand_id>/replay", views.ReplayView.as_view(), name="hand-replay"),
]
