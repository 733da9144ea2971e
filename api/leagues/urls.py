from django.urls import path

from api.leagues.views import events, seasons, standings

urlpatterns = [
    path("clubs/<slug:slug>/seasons", seasons.ClubSeasons.as_view()),
    path("clubs/<slug:slug>/points-preview", seasons.PointsPreview.as_view()),
    path("seasons/<uuid:season_id>", seasons.OneSeason.as_view()),
    path("seasons/<uuid:season_id>/close", seasons.CloseSeason.as_view()),
    path("seasons/<uuid:season_id>/reopen", seasons.ReopenSeason.as_view()),
    path("seasons/<uuid:season_id>/link", seasons.SeasonLink.as_view()),
    path("seasons/<uuid:season_id>/results", seasons.SeasonResults.as_view()),
    path("seasons/<uuid:season_id>/adjustments", seasons.SeasonAdjustments.as_view()),
    path("adjustments/<uuid:adjustment_id>", seasons.OneAdjustment.as_view()),
    path("seasons/<uuid:season_id>/standings", standings.Standings.as_view()),
    path("seasons/<uuid:season_id>/standings/<uuid:player_id>", standings.PlayerStanding.as_view()),
    path("seasons/<uuid:season_id>/race", standings.SeasonRace.as_view()),
    path("seasons/<uuid:season_id>/export", standings.SeasonExport.as_view()),
    path("standings/<slug:token>", standings.LinkedStandings.as_view()),
    path("clubs/<slug:slug>/events", events.ClubEvents.as_view()),
    path("events/<uuid:event_id>", events.OneEvent.as_view()),
    path("events/<uuid:event_id>/steps", events.EventSteps.as_view()),
    path("events/<uuid:event_id>/finish", events.FinishEvent.as_view()),
    path("events/<uuid:event_id>/corrections", events.EventCorrections.as_view()),
    path("clubs/<slug:slug>/corrections", events.ClubCorrections.as_view()),
    path("corrections/<uuid:correction_id>/undo", events.UndoCorrection.as_view()),
    path("nights/<uuid:night_id>/offers", events.NightOffers.as_view()),
]
