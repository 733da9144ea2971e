from django.urls import path

from replay.views import hands, sharing

app_name = "replay"
urlpatterns = [
    path("hands/<uuid:hand_id>", hands.hand, name="hand"),
    path("hands/<uuid:hand_id>/share", sharing.share, name="share"),
    path("s/<str:token>", hands.shared, name="shared"),
    path("s/<str:token>/revoke", sharing.revoke, name="revoke"),
]
