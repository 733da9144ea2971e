"""Builds tournament structures for a club, and keeps those that it wants to use again."""

from collections.abc import Sequence
from typing import Any

from club.common.caller import Caller
from club.common.errors import Invalid, Refused
from club.common.text import clean_name, name_key
from club.leagues import access
from club.leagues.limits import MAX_SAVED_STRUCTURES
from club.leagues.models import SavedStructure
from club.leagues.selectors.structures import chip_set_of
from club.leagues.services.unit_of_work import league_errors_as_problems, writing
from club.leagues.stored import stored_structure
from club.members.models import Club
from poker.league.tournament.builder import Plan, Wishes, build
from poker.league.tournament.chips import Chip
from poker.league.tournament.presets import build_preset
from poker.league.tournament.structure import Structure, check_structure


def build_structure(
    *,
    caller: Caller,
    club: Club,
    players: int,
    preset: str | None = None,
    chip_set: Sequence[Chip] = (),
    **wishes: Any,
) -> Plan:
    """Return a plan for a preset or for `Wishes`, by default with the club's chips."""
    access.require_scorekeeper(caller, club)
    if bool(preset) == ("minutes" in wishes):
        raise Invalid("Give either a preset, or the minutes that it should last.", field="minutes")
    chip_set = chip_set or chip_set_of(club)
    with league_errors_as_problems():
        if preset:
            return build_preset(preset, chip_set, players)
        return build(Wishes(players=players, **wishes), chip_set)


def save_structure(
    *, caller: Caller, club: Club, name: str, structure: Structure
) -> SavedStructure:
    """Keep a structure under a name, in place of any other with that name."""
    access.require_scorekeeper(caller, club)
    name = clean_name(name)
    with writing(club):
        check_structure(structure)
        kept = {name_key(each.name): each for each in club.structures.defer("structure")}
        if name_key(name) not in kept and len(kept) >= MAX_SAVED_STRUCTURES:
            detail = f"A club keeps at most {MAX_SAVED_STRUCTURES} structures. Delete one first."
            raise Refused(detail, code="too_many", field="name")
        saved = kept.get(name_key(name)) or SavedStructure(club=club)
        saved.name, saved.structure = name, stored_structure(structure)
        saved.save()
    return saved


def delete_structure(*, caller: Caller, saved: SavedStructure) -> None:
    access.require_scorekeeper(caller, saved.club_id)
    saved.delete()
