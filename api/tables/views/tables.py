"""The routes that open, read and change tables."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, each, paged
from api.tables.serializers.seats import LedgerEntrySerializer
from api.tables.serializers.tables import TableChangeInput, TableInput, TableSerializer, TablesQuery
from club.members.selectors.people import get_club
from club.tables import selectors
from club.tables.access import club_to_open_table_in, get_table
from club.tables.models import Table
from club.tables.payloads import entry_json, table_json
from club.tables.services.tables import change_table, create_table


def _answer(table: Table, status: int = 200) -> Response:
    return Response(table_json(table, selectors.sittings(table)), status)


def _with_seats(tables: list[Table]) -> list[dict[str, Any]]:
    seated = selectors.sittings_at(tables)
    return [table_json(table, seated[table.pk]) for table in tables]


class ClubTablesView(ApiView):
    @paged(TableSerializer, parameters=[TablesQuery], summary="List a club's tables")
    def get(self, request: Request, slug: str) -> Response:
        """The club's tables, newest first."""
        tables = selectors.tables_of(get_club(self.caller, slug)).filter(**self.query(TablesQuery))
        return self.page(tables, ordering=["-created_at", "pk"], prepare=_with_seats)

    @extend_schema(summary="Open a table", request=TableInput, responses={201: TableSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Open a table. By default: no-limit cash, ten seats, blinds 5/10, stacks of 625."""
        club = club_to_open_table_in(self.caller, slug)
        settings = self.body(TableInput)
        return _answer(create_table(caller=self.caller, club=club, settings=settings), 201)


class TableView(ApiView):
    @extend_schema(summary="Read a table", responses=TableSerializer)
    def get(self, request: Request, table_id: UUID) -> Response:
        """A table's settings, its seats and its latest hand."""
        return _answer(get_table(self.caller, table_id))

    @extend_schema(
        summary="Change or close a table",
        request=TableChangeInput,
        responses=TableSerializer,
    )
    def patch(self, request: Request, table_id: UUID) -> Response:
        """Change settings, from the next hand on; or close the table, or open it again."""
        settings = self.body(TableChangeInput, partial=True)
        return _answer(change_table(caller=self.caller, table_id=table_id, settings=settings))


class LedgerView(ApiView):
    @paged(LedgerEntrySerializer, summary="List a table's chips in and out")
    def get(self, request: Request, table_id: UUID) -> Response:
        """Every chip that came to the table or left it, oldest first.

        A seat token gets its own sitting's entries.
        """
        entries = selectors.ledger(self.caller, get_table(self.caller, table_id))
        return self.page(entries, prepare=each(entry_json))
