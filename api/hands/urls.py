from django.urls import path

from api.hands.views import exports, hands, imports, nights

urlpatterns = [
    path("clubs/<slug:slug>/hands", hands.ClubHands.as_view()),
    path("clubs/<slug:slug>/hands/export", exports.ClubExport.as_view(), name="club-export"),
    path("clubs/<slug:slug>/hands/export/omissions", exports.ClubOmissions.as_view()),
    path("hands/<uuid:hand_id>", hands.OneHand.as_view()),
    path("hands/<uuid:hand_id>/cards", hands.HandCards.as_view()),
    path("hands/<uuid:hand_id>/pick", hands.HandPick.as_view()),
    path("hands/<uuid:hand_id>/export", exports.HandExport.as_view(), name="hand-export"),
    path("hands/<uuid:hand_id>/export/omissions", exports.HandOmissions.as_view()),
    path("clubs/<slug:slug>/nights", nights.ClubNights.as_view()),
    path("nights/<uuid:night_id>", nights.OneNight.as_view()),
    path("nights/<uuid:night_id>/export", exports.NightExport.as_view()),
    path("nights/<uuid:night_id>/export/omissions", exports.NightOmissions.as_view()),
    path("clubs/<slug:slug>/imports", imports.ClubImports.as_view()),
    path("imports/<uuid:import_id>", imports.OneImport.as_view()),
    path("imports/<uuid:import_id>/report", imports.ImportReport.as_view()),
    path("imports/<uuid:import_id>/files", imports.ImportFiles.as_view()),
    path(
        "imports/<uuid:import_id>/files/<int:number>",
        imports.ImportOriginal.as_view(),
        name="import-original",
    ),
    path("imports/<uuid:import_id>/undo", imports.UndoImport.as_view()),
    path("imports/<uuid:import_id>/reread", imports.RereadImport.as_view()),
    path("clubs/<slug:slug>/failures", imports.ClubFailures.as_view()),
    path("failures/<uuid:failure_id>/retry", imports.RetryFailure.as_view()),
]
