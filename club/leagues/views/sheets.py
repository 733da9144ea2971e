"""Importing a results sheet. The browser keeps the file, and sends it again at each step."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django_htmx.http import HttpResponseClientRedirect

from club.common.errors import Problem
from club.common.roles import Role
from club.leagues.forms.seasons import SheetForm
from club.leagues.services.sheets import import_sheet
from club.leagues.views.rendering import season_page


def sheet(request: HttpRequest, slug: str, season_id: UUID) -> HttpResponse:
    page, season = season_page(request, slug, season_id, Role.MANAGER)
    if request.method != "POST":
        return page.render("sheet")
    form = SheetForm(request.POST, request.FILES)
    if not form.is_valid():
        fault = " ".join(str(fault) for faults in form.errors.values() for fault in faults)
        return page.render("_sheet_preview", fault=fault)
    by, is_preview = page.acting_as(Role.MANAGER), "apply" not in request.POST
    try:
        report = import_sheet(season=season, by=by, preview=is_preview, **form.cleaned_data)
    except Problem as problem:
        question = {"field": problem.field, "answers": problem.extra.get("answers")}
        return page.render("_sheet_preview", form=form, fault=problem.detail, **question)
    if is_preview:
        return page.render("_sheet_preview", form=form, report=report)
    count = len(report.events)
    messages.success(request, f"Imported {count} event{pluralize(count)}. The log can undo it.")
    return HttpResponseClientRedirect(season.get_absolute_url())
