"""The addresses of the pages for hands and imports."""

from django.urls import path

from club.hands.views import hands, imports

app_name = "hands"
urlpatterns = [
    path("c/<slug:slug>/hands", hands.hand_list, name="list"),
    path("c/<slug:slug>/hands/export", hands.export, name="export"),
    path("hands/<uuid:hand_id>/pick", hands.pick, name="pick"),
    path("c/<slug:slug>/imports", imports.import_list, name="imports"),
    path("imports/<uuid:import_id>", imports.report, name="import"),
    path("imports/<uuid:import_id>/exporter", imports.name_exporter, name="exporter"),
    path("imports/<uuid:import_id>/undo", imports.undo, name="undo"),
    path("imports/<uuid:import_id>/reread", imports.reread, name="reread"),
    path("failures/<uuid:failure_id>/retry", imports.retry, name="retry"),
]
