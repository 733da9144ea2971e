from pathlib import PurePosixPath
from uuid import UUID

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.hands.serializers import imports as shapes
from club.common.roles import Role
from club.hands.importing.originals import Originals
from club.hands.selectors import lookups
from club.hands.selectors.reports import NOTE_ORDER, ordered_notes, report_lines
from club.hands.services import imports
from club.members.selectors.people import get_club


class ClubImports(ApiView):
    parser_classes = [MultiPartParser]

    @paged(shapes.ImportSerializer, summary="List a club's imports")
    def get(self, request: Request, slug: str) -> Response:
        """Newest first; for members only."""
        club = get_club(self.caller, slug)
        self.caller.require(Role.MEMBER, club)
        return self.page(lookups.imports_of(club), shapes.ImportSerializer, ordering=["-id"])

    @extend_schema(
        summary="Upload hand histories",
        request=shapes.ImportInput,
        responses={202: shapes.ImportSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Any member may upload. A worker reads the files: ask again until `status` is `done`."""
        club = get_club(self.caller, slug)
        member = self.caller.require(Role.MEMBER, club)
        body = self.body(shapes.ImportInput)
        upload = imports.receive_upload(
            member=member,
            files=request.FILES.getlist("file"),
            text=body.get("text", ""),
            hero=lookups.get_exporter(club, body.get("player")),
        )
        return Response(shapes.ImportSerializer(upload).data, 202)


class OneImport(ApiView):
    @extend_schema(summary="Follow an import", responses=shapes.ImportSerializer)
    def get(self, request: Request, import_id: UUID) -> Response:
        """The counts grow while it runs."""
        return Response(shapes.ImportSerializer(lookups.get_import(self.caller, import_id)).data)

    @extend_schema(
        summary="Say whose export an import is",
        request=shapes.ImportChange,
        responses=shapes.ImportSerializer,
    )
    def patch(self, request: Request, import_id: UUID) -> Response:
        """For the uploader: which player a PokerNow log's `Your hand is` lines belong to."""
        upload, member = lookups.get_import_as_member(self.caller, import_id)
        if body := self.body(shapes.ImportChange, partial=True):
            player = lookups.get_exporter(upload.club, body["player"])
            imports.name_exporter(upload=upload, by=member, player=player)
        return Response(shapes.ImportSerializer(upload).data)


class ImportReport(ApiView):
    @paged(
        shapes.ImportReportLine,
        summary="Read an import's report",
        parameters=[shapes.ImportReportQuery],
    )
    def get(self, request: Request, import_id: UUID) -> Response:
        """Each hand or file that is not `ok`, in the order of the files."""
        upload, member = lookups.get_import_as_member(self.caller, import_id)
        return self.page(
            ordered_notes(upload, self.query(shapes.ImportReportQuery).get("status")),
            shapes.ImportReportLine,
            ordering=NOTE_ORDER,
            prepare=lambda notes: report_lines(upload, notes, member),
        )


class ImportFiles(ApiView):
    @paged(shapes.ImportFileSerializer, summary="List an import's files")
    def get(self, request: Request, import_id: UUID) -> Response:
        """With each zip archive unpacked."""
        files = lookups.get_import(self.caller, import_id).files.all()
        return self.page(files, shapes.ImportFileSerializer, ordering=["number"])


class ImportOriginal(ApiView):
    @extend_schema(
        summary="Download an original",
        responses={(200, "application/octet-stream"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, import_id: UUID, number: int) -> FileResponse:
        """Byte for byte as it was sent; for its uploader only."""
        upload, member = lookups.get_import_as_member(self.caller, import_id)
        file = lookups.get_original(upload, number, member)
        return FileResponse(
            Originals(upload.pk).open(file),
            as_attachment=True,
            filename=PurePosixPath(file.name).name,
            content_type="application/octet-stream",
        )


class UndoImport(ApiView):
    @extend_schema(summary="Undo an import", request=None, responses={202: shapes.ImportSerializer})
    def post(self, request: Request, import_id: UUID) -> Response:
        """For its uploader or a manager. A hand that another import also holds stays."""
        upload, member = lookups.get_import_as_member(self.caller, import_id)
        imports.undo_import(upload=upload, by=member)
        return Response(shapes.ImportSerializer(upload).data, 202)


class RereadImport(ApiView):
    @extend_schema(
        summary="Read an import again", request=None, responses={202: shapes.ImportSerializer}
    )
    def post(self, request: Request, import_id: UUID) -> Response:
        """For its uploader or a manager: run today's readers over the kept originals."""
        upload, member = lookups.get_import_as_member(self.caller, import_id)
        imports.read_again(upload=upload, by=member)
        return Response(shapes.ImportSerializer(upload).data, 202)


class ClubFailures(ApiView):
    @paged(shapes.FailureSerializer, summary="List work that failed")
    def get(self, request: Request, slug: str) -> Response:
        """For managers: the settlements and imports that raised an error."""
        club = get_club(self.caller, slug)
        self.caller.require(Role.MANAGER, club)
        return self.page(lookups.failures_of(club), shapes.FailureSerializer)


class RetryFailure(ApiView):
    @extend_schema(summary="Try failed work again", request=None, responses={204: None})
    def post(self, request: Request, failure_id: UUID) -> Response:
        """For managers."""
        failure = lookups.get_failure(self.caller, failure_id)
        self.caller.require(Role.MANAGER, failure.club_id)
        imports.retry(failure=failure)
        return Response(status=204)
