"""The addresses of the tables' pages."""

from django.urls import path

from club.tables.views import corrections, seats, tables

app_name = "tables"
urlpatterns = [
    path("c/<slug:slug>/tables", tables.table_list, name="list"),
    path("c/<slug:slug>/tables/new", tables.new_table, name="new"),
    path("tables/offline-worker.js", tables.offline_worker, name="offline_worker"),
    path("tables/<uuid:table_id>", tables.detail, name="detail"),
    path("tables/<uuid:table_id>/hands", tables.hand_list, name="hands"),
    path("tables/<uuid:table_id>/ledger", tables.ledger, name="ledger"),
    path("tables/<uuid:table_id>/settings", tables.table_settings, name="settings"),
    path("tables/<uuid:table_id>/close", tables.set_closed, {"is_closed": True}, name="close"),
    path("tables/<uuid:table_id>/reopen", tables.set_closed, {"is_closed": False}, name="reopen"),
    path("tables/<uuid:table_id>/pause", tables.set_paused, name="pause"),
    path("tables/<uuid:table_id>/seats/<int:seat>", seats.change, name="seat"),
    path("hands/<uuid:hand_id>/correct", corrections.correct, name="correct"),
    path("hands/<uuid:hand_id>/void", corrections.void, name="void"),
]
