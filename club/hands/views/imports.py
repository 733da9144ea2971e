"""The upload page, an import's report, and the buttons on both."""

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
from club.common.outages import DiskFull
from club.common.paging import page_of_rows
from club.hands import access
from club.hands.forms import EncodingForm, ExporterForm, UploadForm
from club.hands.importing.own_cards import seatless_links
from club.hands.models import Import, ImportStatus
from club.hands.selectors import lookups, reports
from club.hands.selectors.imports import (
    failures_of,
    imports_of,
    new_names_in,
    nights_in,
    preview_undo,
)
from club.hands.selectors.ledgers import check_ledgers
from club.hands.services import imports
from club.hands.services.failures import waits_for_room

_PAGE = 25
_LISTED = 12
"""A report lists this many of its nights and files."""


@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest, slug: str) -> HttpResponse:
    caller = Caller.of(request)
    club = access.club_to_import_into(caller, slug)
    form = UploadForm(posted(request))
    if form.is_valid():
        with form_errors(form):
            files = request.FILES.getlist("file")
            upload = imports.receive_upload(
                caller=caller, club=club, files=files, **form.cleaned_data
            )
            return redirect(upload)
    cursor = request.GET.get("cursor")
    page = page_of_rows(imports_of(caller, club), ordering=["-id"], cursor=cursor, size=_PAGE)
    sees_failures = access.may_manage_failures(caller, club)
    context = {
        "club": club,
        "form": form,
        "page": page,
        "uploads": [(each, reports.summary_of(each)) for each in page.items],
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "most_bytes": settings.MAX_UPLOAD_BYTES,
        "is_busy": any(each.is_pending for each in page.items),
        "failures": failures_of(caller, club)[:_PAGE] if sees_failures else [],
    }
    return render(request, "hands/imports.html", context)


@require_safe
def report(request: HttpRequest, import_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    upload = lookups.get_import(caller, import_id)
    context = {
        "club": upload.club,
        "member": caller.membership(upload.club),
        "upload": upload,
        "counts": reports.counts_of(upload),
        "may_change": access.may_change_import(caller, upload),
        "no_room": DiskFull.sentence if waits_for_room(upload) else "",
    }
    if "HX-Request" in request.headers:
        if not upload.is_pending:
            return HttpResponseClientRefresh()
        return render(request, "hands/progress.html", context)
    if not upload.is_pending:
        context |= _findings(request, upload) | _contents(caller, upload)
    return render(request, "hands/report.html", context)


def _findings(request: HttpRequest, upload: Import) -> dict[str, Any]:
    status = request.GET.get("status")
    page = page_of_rows(
        reports.ordered_notes(upload, status),
        ordering=reports.NOTE_ORDER,
        cursor=request.GET.get("cursor"),
        size=_PAGE,
    )
    lines = reports.report_lines(Caller.of(request), upload, page.items)
    return {"page": page, "lines": lines, "status": status, "tabs": reports.note_counts(upload)}


def _contents(caller: Caller, upload: Import) -> dict[str, Any]:
    nights, is_uploader = nights_in(upload), access.is_uploader(caller, upload)
    seatless = seatless_links(upload)
    contents = {
        "nights": nights[:_LISTED],
        "more_nights": max(nights.count() - _LISTED, 0),
        "checks": check_ledgers(upload.club.ledgers.filter(night__in=nights[:_LISTED])),
        "summaries": upload.summaries.select_related("night")[:_LISTED],
        "files": upload.files.order_by("number")[:_LISTED],
        "more_files": max(upload.files.count() - _LISTED, 0),
        "has_original": upload.has_originals(),
        "encoding_form": EncodingForm(encoding=upload.encoding),
        "is_uploader": is_uploader,
        "unmatched": new_names_in(upload).count(),
    }
    if is_uploader and seatless.exists():
        contents["exporter_form"] = ExporterForm(
            club=upload.club, caller=caller, initial={"player": upload.hero}
        )
        contents["unplaced"] = seatless.filter(cards=b"").count()
    return contents


@require_POST
def name_exporter(request: HttpRequest, import_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    upload = lookups.get_import(caller, import_id)
    form = ExporterForm(request.POST, club=upload.club, caller=caller)
    if form.is_valid():
        imports.name_exporter(caller=caller, upload=upload, player=form.cleaned_data["player"])
        messages.success(request, "Saved. Only you see these cards.")
    else:
        messages.error(request, "The club has no such player.")
    return redirect(upload)


@require_http_methods(["GET", "HEAD", "POST"])
def undo(request: HttpRequest, import_id: UUID) -> HttpResponse:
    """Show what undoing the import would delete, and undo it once that is confirmed."""
    caller = Caller.of(request)
    upload = access.import_to_change(caller, import_id)
    if request.method == "POST":
        imports.undo_import(caller=caller, upload=upload)
    elif upload.status not in (ImportStatus.UNDOING, ImportStatus.UNDONE):
        context = {"club": upload.club, "upload": upload, "goes": preview_undo(upload)}
        return render(request, "hands/undo.html", context)
    return redirect(upload)


@require_POST
def reread(request: HttpRequest, import_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    upload = lookups.get_import(caller, import_id)
    with refusals_as_messages(request):
        imports.read_again(caller=caller, upload=upload, encoding=request.POST.get("encoding"))
        messages.success(request, "The files are being read again.")
    return redirect(upload)


@require_POST
def retry(request: HttpRequest, failure_id: UUID) -> HttpResponse:
    caller = Caller.of(request)
    failure = lookups.get_failure(caller, failure_id)
    imports.retry(caller=caller, failure=failure)
    messages.success(request, "It is queued again.")
    return redirect("hands:imports", failure.club.slug)
