from django.urls import path

from api.replay.views import hands, tables

urlpatterns = [
    path("hands/<uuid:hand_id>/replay", hands.HandReplay.as_view()),
    path("hands/<uuid:hand_id>/links", hands.HandLinks.as_view()),
    path("shared/<str:token>", hands.SharedLink.as_view()),
    path("shared/<str:token>/replay", hands.SharedReplay.as_view()),
    path("tables/<uuid:table_id>/view", tables.DrawnTable.as_view()),
]
