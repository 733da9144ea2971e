"""The API's routes for tables, their seats and their hands."""

from django.urls import path

from api.tables.views import events, hands, seats, tables

urlpatterns = [
    path("hands/<uuid:hand_id>/actions", hands.ActionsView.as_view()),
    path("tables/<uuid:table_id>/hands", hands.DealsView.as_view()),
    path("tables/<uuid:table_id>/taps", hands.TapsView.as_view()),
    path("hands/<uuid:hand_id>/show", hands.ShowCardsView.as_view()),
    path("hands/<uuid:hand_id>/deck", hands.DeckView.as_view()),
    path("hands/<uuid:hand_id>/corrections", hands.CorrectionsView.as_view()),
    path("hands/<uuid:hand_id>/void", hands.VoidView.as_view()),
    path("clubs/<slug:slug>/tables", tables.ClubTablesView.as_view()),
    path("tables/<uuid:table_id>", tables.TableView.as_view()),
    path("tables/<uuid:table_id>/ledger", tables.LedgerView.as_view()),
    path("tables/<uuid:table_id>/events", events.EventsView.as_view()),
    path("tables/<uuid:table_id>/seats", seats.SeatsView.as_view()),
    path("tables/<uuid:table_id>/seats/<int:seat>", seats.SeatView.as_view()),
    path("tables/<uuid:table_id>/seats/<int:seat>/token", seats.SeatTokenView.as_view()),
    path("tables/<uuid:table_id>/seats/<int:seat>/rebuys", seats.RebuysView.as_view()),
    path("tables/<uuid:table_id>/seats/<int:seat>/recounts", seats.RecountsView.as_view()),
    path("tables/<uuid:table_id>/seats/<int:seat>/fold", seats.SeatFoldView.as_view()),
    path("seat", seats.OwnSeatView.as_view()),
]
