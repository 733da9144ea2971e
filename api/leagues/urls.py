from django.urls import path

from api.leagues import events, seasons, standings

urlpatterns = [
    path("clubs/<slug:slug>/seasons", seasons.ClubSeasons.as_view()),
    path("clubs/<slug:slug>/points-preview", seasons.PointsPreview.as_view()),
    path("seasons/<uuid:id>", seasons.OneSeason.as_view()),
    path("seasons/<uuid:id>/close", seasons.CloseSeason.as_view()),
    path("seasons/<uuid:id>/reopen", seasons.ReopenSeason.as_view()),
    path("seasons/<uuid:id>/link", seasons.SeasonLink.as_view()),
    path("seasons/<uuid:id>/results", seasons.SeasonResults.as_view()),
    path("seasons/<uuid:id>/adjustments", seasons.SeasonAdjustments.as_view()),
    path("adjustments/<uuid:id>", seasons.OneAdjustment.as_view()),
    path("seasons/<uuid:id>/standings", standings.Standings.as_view()),
    path("seasons/<uuid:id>/standings/<uuid:player_id>", standings.PlayerStanding.as_view()),
    path("seasons/<uuid:id>/race", standings.SeasonRace.as_view()),
    path("seasons/<uuid:id>/export", standings.SeasonExport.as_view()),
    path("standings/<slug:token>", standings.LinkedStandings.as_view()),
    path("clubs/<slug:slug>/events", events.ClubEvents.as_view()),
    path("events/<uuid:id>", events.OneEvent.as_view()),
    path("events/<uuid:id>/steps", events.EventSteps.as_view()),
    path("events/<uuid:id>/finish", events.FinishEvent.as_view()),
    path("events/<uuid:id>/corrections", events.EventCorrections.as_view()),
    path("clubs/<slug:slug>/corrections", events.ClubCorrections.as_view()),
    path("corrections/<uuid:id>/undo", events.UndoCorrection.as_view()),
    path("nights/<uuid:id>/offers", events.NightOffers.as_view()),
]
