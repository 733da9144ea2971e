from django.urls import path

from api.tables.views import events, hands, seats, tables

urlpatterns = [
    path("hands/<uuid:hand_id>/actions", hands.Actions.as_view()),
    path("tables/<uuid:table_id>/hands", hands.Deals.as_view()),
    path("tables/<uuid:table_id>/taps", hands.Taps.as_view()),
    path("hands/<uuid:hand_id>/deck", hands.Deck.as_view()),
    path("hands/<uuid:hand_id>/corrections", hands.Corrections.as_view()),
    path("hands/<uuid:hand_id>/void", hands.Void.as_view()),
    path("clubs/<slug:slug>/tables", tables.ClubTables.as_view()),
    path("tables/<uuid:table_id>", tables.OneTable.as_view()),
    path("tables/<uuid:table_id>/ledger", tables.Ledger.as_view()),
    path("tables/<uuid:table_id>/events", events.Events.as_view()),
    path("tables/<uuid:table_id>/seats", seats.Seats.as_view()),
    path("tables/<uuid:table_id>/seats/<int:seat>", seats.OneSeat.as_view()),
    path("tables/<uuid:table_id>/seats/<int:seat>/token", seats.SeatToken.as_view()),
    path("tables/<uuid:table_id>/seats/<int:seat>/rebuys", seats.Rebuys.as_view()),
    path("tables/<uuid:table_id>/seats/<int:seat>/recounts", seats.Recounts.as_view()),
]
