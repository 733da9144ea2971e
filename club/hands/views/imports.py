from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from club.common.caller import Caller
from club.common.forms import form_errors, posted, refusals_as_messages
from club.common.paging import page_of_rows
from club.common.roles import Role
from club.hands.forms import ExporterForm, PasteForm
from club.hands.importing.own_cards import nameless_links
from club.hands.models import Import
from club.hands.selectors import lookups, reports
from club.hands.selectors.ledgers import check_ledgers
from club.hands.services import imports
from club.members.models import Member
from club.members.selectors.people import get_club

_PAGE = 25
_LISTED = 12
"""Of a report's nights and files."""


@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_club(Caller.of(request), slug)
    member = Caller.of(request).require(Role.MEMBER, club)
    form = PasteForm(posted(request))
    if form.is_valid():
        with form_errors(form):
            files, text = request.FILES.getlist("file"), form.cleaned_data["text"]
            return redirect(imports.receive_upload(member=member, files=files, text=text))
    cursor = request.GET.get("cursor")
    page = page_of_rows(lookups.imports_of(club), ordering=["-id"], cursor=cursor, size=_PAGE)
    context = {
        "club": club,
        "form": form,
        "page": page,
        "uploads": [(each, reports.summary_of(each)) for each in page.items],
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "most_bytes": settings.MAX_UPLOAD_BYTES,
        "is_busy": any(each.is_pending for each in page.items),
        "failures": lookups.failures_of(club)[:_PAGE] if member.is_manager else [],
    }
    return render(request, "hands/imports.html", context)


@require_safe
def report(request: HttpRequest, import_id: UUID) -> HttpResponse:
    upload, member = lookups.get_import_as_member(Caller.of(request), import_id)
    context = {
        "club": upload.club,
        "member": member,
        "upload": upload,
        "counts": reports.counts_of(upload),
        "may_change": imports.may_change(upload, member),
    }
    if "HX-Request" in request.headers:
        if not upload.is_pending:
            return HttpResponseClientRefresh()
        return render(request, "hands/progress.html", context)
    if not upload.is_pending:
        context |= _findings(request, upload, member) | _contents(upload, member)
    return render(request, "hands/report.html", context)


def _findings(request: HttpRequest, upload: Import, member: Member) -> dict[str, Any]:
    status = request.GET.get("status")
    page = page_of_rows(
        reports.ordered_notes(upload, status),
        ordering=reports.NOTE_ORDER,
        cursor=request.GET.get("cursor"),
        size=_PAGE,
    )
    lines = reports.report_lines(upload, page.items, member)
    return {"page": page, "lines": lines, "status": status, "tabs": reports.note_counts(upload)}


def _contents(upload: Import, member: Member) -> dict[str, Any]:
    nights, is_uploader = lookups.nights_in(upload), upload.member_id == member.pk
    nameless = nameless_links(upload)
    contents = {
        "nights": nights[:_LISTED],
        "more_nights": max(nights.count() - _LISTED, 0),
        "checks": check_ledgers(upload.club.ledgers.filter(night__in=nights[:_LISTED])),
        "summaries": upload.summaries.select_related("night")[:_LISTED],
        "files": upload.files.order_by("number")[:_LISTED],
        "more_files": max(upload.files.count() - _LISTED, 0),
        "has_original": upload.has_originals(),
        "is_uploader": is_uploader,
        "strangers": upload.club.players.current().filter(is_unmatched=True).count(),
    }
    if is_uploader and nameless.exists():
        contents["exporter_form"] = ExporterForm(club=upload.club, initial={"player": upload.hero})
        contents["unplaced"] = nameless.filter(cards=b"").count()
    return contents


@require_POST
def name_exporter(request: HttpRequest, import_id: UUID) -> HttpResponse:
    upload, member = lookups.get_import_as_member(Caller.of(request), import_id)
    form = ExporterForm(request.POST, club=upload.club)
    if form.is_valid():
        imports.name_exporter(upload=upload, by=member, player=form.cleaned_data["player"])
        messages.success(request, "Saved. Only you see these cards.")
    else:
        messages.error(request, "The club has no such player.")
    return redirect(upload)


@require_POST
def undo(request: HttpRequest, import_id: UUID) -> HttpResponse:
    upload, member = lookups.get_import_as_member(Caller.of(request), import_id)
    imports.undo_import(upload=upload, by=member)
    return redirect(upload)


@require_POST
def reread(request: HttpRequest, import_id: UUID) -> HttpResponse:
    upload, member = lookups.get_import_as_member(Caller.of(request), import_id)
    with refusals_as_messages(request):
        imports.read_again(upload=upload, by=member)
    return redirect(upload)


@require_POST
def retry(request: HttpRequest, failure_id: UUID) -> HttpResponse:
    failure = lookups.get_failure(Caller.of(request), failure_id)
    Caller.of(request).require(Role.MANAGER, failure.club)
    imports.retry(failure=failure)
    messages.success(request, "It is queued again.")
    return redirect("hands:imports", failure.club.slug)
