"""The routes that build a tournament's structure, and that keep structures for other nights."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import ApiView, paged
from api.leagues.serializers.structures import (
    BuilderInput,
    BuiltStructureSerializer,
    SavedStructureInput,
    SavedStructureSerializer,
)
from club.leagues import access
from club.leagues.selectors.structures import saved_structures
from club.leagues.services.structures import build_structure, delete_structure, save_structure
from club.members.selectors.people import get_club
from poker.league.tournament.structure import Structure


class StructureBuilderView(ApiView):
    is_long_job = True

    @extend_schema(
        request=BuilderInput, responses=BuiltStructureSerializer, summary="Build a structure"
    )
    def post(self, request: Request, slug: str) -> Response:
        """Blinds that the chips can pay, for a preset or a length of game. Nothing is stored."""
        club = access.club_to_score(self.caller, slug)
        plan = build_structure(caller=self.caller, club=club, **self.body(BuilderInput))
        return Response(BuiltStructureSerializer(plan).data)


class ClubStructuresView(ApiView):
    @paged(SavedStructureSerializer, summary="List a club's saved structures")
    def get(self, request: Request, slug: str) -> Response:
        """Each `structure` can be sent as it is to a tournament's set-up."""
        return self.page(
            list(saved_structures(get_club(self.caller, slug))), SavedStructureSerializer
        )

    @extend_schema(
        request=SavedStructureInput,
        responses={201: SavedStructureSerializer},
        summary="Save a structure",
    )
    def post(self, request: Request, slug: str) -> Response:
        """Keep it under a name, in place of any other with that name."""
        club, body = access.club_to_score(self.caller, slug), self.body(SavedStructureInput)
        structure = Structure(**body["structure"])
        saved = save_structure(
            caller=self.caller, club=club, name=body["name"], structure=structure
        )
        return Response(SavedStructureSerializer(saved).data, 201)


class StructureView(ApiView):
    @extend_schema(responses={204: None}, summary="Delete a saved structure")
    def delete(self, request: Request, structure_id: UUID) -> Response:
        """Tournaments that use it keep their copy."""
        delete_structure(
            caller=self.caller, saved=access.structure_to_delete(self.caller, structure_id)
        )
        return Response(status=204)
