"""Burncard's server with one more route: a DRF view that only reads a row, or adds one.

It passes the same middleware as any request, but is not even authenticated.
"""

from typing import Any, Final

TABLES: Final = """
    CREATE TABLE bare_row AS SELECT generate_series(0, 999) AS id;
    ALTER TABLE bare_row ADD PRIMARY KEY (id);
    CREATE TABLE bare_entry (id bigserial PRIMARY KEY, number integer, row_id integer)
"""


def add_route() -> None:
    from django.db import models, transaction
    from django.urls import path
    from rest_framework.request import Request
    from rest_framework.response import Response
    from rest_framework.views import APIView

    from burncard.urls import urlpatterns

    def model(name: str, **fields: Any) -> Any:
        meta = type("Meta", (), {"app_label": "bare", "managed": False})
        return type(name, (models.Model,), {"__module__": __name__, "Meta": meta, **fields})

    row_model = model("Row")
    entry_model = model("Entry", number=models.IntegerField(), row_id=models.IntegerField())

    class Bare(APIView):
        authentication_classes = permission_classes = throttle_classes = ()

        def get(self, request: Request, pk: int) -> Response:
            return Response({"id": row_model.objects.get(pk=pk).pk})

        @transaction.atomic
        def post(self, request: Request, pk: int) -> Response:
            row = row_model.objects.select_for_update().get(pk=pk)
            body: Any = request.data
            entry = entry_model.objects.create(row_id=row.pk, number=body["number"])
            return Response({"id": entry.pk}, 201)

    urlpatterns.insert(0, path("api/v1/bare/<int:pk>", Bare.as_view()))


if __name__ == "__main__":
    from burncard.cli import main
    from burncard.cli.django_setup import django_running

    with django_running(migrate=False):
        add_route()
    main()
