"""The API's addresses for hands, nights, imports and failed work."""

from django.urls import path

from api.hands.views import exports, hands, imports, nights

urlpatterns = [
    path("clubs/<slug:slug>/hands", hands.ClubHandsView.as_view()),
    path("clubs/<slug:slug>/hands/export", exports.ClubExportView.as_view(), name="club-export"),
    path("clubs/<slug:slug>/hands/export/omissions", exports.ClubOmissionsView.as_view()),
    path("hands/<uuid:hand_id>", hands.HandView.as_view()),
    path("hands/<uuid:hand_id>/cards", hands.HandCardsView.as_view()),
    path("hands/<uuid:hand_id>/pick", hands.HandPickView.as_view()),
    path("hands/<uuid:hand_id>/export", exports.HandExportView.as_view(), name="hand-export"),
    path("hands/<uuid:hand_id>/export/omissions", exports.HandOmissionsView.as_view()),
    path("clubs/<slug:slug>/nights", nights.ClubNightsView.as_view()),
    path("nights/<uuid:night_id>", nights.NightView.as_view()),
    path("nights/<uuid:night_id>/export", exports.NightExportView.as_view()),
    path("nights/<uuid:night_id>/export/omissions", exports.NightOmissionsView.as_view()),
    path("clubs/<slug:slug>/imports", imports.ClubImportsView.as_view()),
    path("imports/<uuid:import_id>", imports.ImportView.as_view()),
    path("imports/<uuid:import_id>/report", imports.ImportReportView.as_view()),
    path("imports/<uuid:import_id>/files", imports.ImportFilesView.as_view()),
    path(
        "imports/<uuid:import_id>/files/<int:number>",
        imports.ImportOriginalView.as_view(),
        name="import-original",
    ),
    path("imports/<uuid:import_id>/undo", imports.UndoImportView.as_view()),
    path("imports/<uuid:import_id>/reread", imports.RereadImportView.as_view()),
    path("clubs/<slug:slug>/failures", imports.ClubFailuresView.as_view()),
    path("failures/<uuid:failure_id>/retry", imports.RetryFailureView.as_view()),
]
