"""The page that imports a results sheet. The browser sends the file again at each step."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django_htmx.http import HttpResponseClientRedirect

from club.common.caller import Caller
from club.common.errors import Problem
from club.leagues import access
from club.leagues.forms.seasons import SheetForm
from club.leagues.services.sheets import import_sheet
from club.leagues.views.rendering import render_season


def sheet(request: HttpRequest, slug: str, season_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    season = access.season_to_manage(caller, season_id, slug)
    if request.method != "POST":
        return render_season(request, season, "sheet")
    form = SheetForm(request.POST, request.FILES)
    if not form.is_valid():
        fault = " ".join(str(fault) for faults in form.errors.values() for fault in faults)
        return render_season(request, season, "_sheet_preview", fault=fault)
    confirmed = request.POST.get("apply", "")
    try:
        report = import_sheet(
            caller=caller, season=season, confirmed=confirmed, **form.cleaned_data
        )
    except Problem as problem:
        question = {"field": problem.field, "answers": problem.extra.get("answers")}
        return render_season(
            request, season, "_sheet_preview", form=form, fault=problem.detail, **question
        )
    if not report.applied:
        shown = {"form": form, "report": report, "is_stale": bool(confirmed)}
        return render_season(request, season, "_sheet_preview", **shown)
    count = len(report.events)
    if report.correction:
        messages.success(request, f"Imported {count} event{pluralize(count)}. The log can undo it.")
    else:
        messages.success(request, "The season had all of this already, so nothing was changed.")
    return HttpResponseClientRedirect(season.get_absolute_url())
