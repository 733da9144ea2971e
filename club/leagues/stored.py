"""Converts a tournament's steps, structure and prize rules to the JSON that is stored, and back."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, Final

from poker.league.scoring.seating import Seated
from poker.league.scoring.steps import Step
from poker.league.tournament.prizes import PrizeRules
from poker.league.tournament.structure import Level, Purchase, Structure

_PURCHASES: Final = ("rebuy", "add_on")


def stored_log(log: Sequence[Step]) -> list[dict[str, Any]]:
    """Return steps as `Event.log` reads back from the database."""
    return [_stored_step(step) for step in log]


def read_log(stored: Sequence[Mapping[str, Any]]) -> list[Step]:
    log = [Step(**step) for step in stored]
    return [s._replace(seats=[Seated(*each) for each in s.seats]) if s.seats else s for s in log]


def stored_structure(structure: Structure) -> dict[str, Any]:
    purchases = {key: getattr(structure, key) for key in _PURCHASES}
    return (
        asdict(structure)
        | {key: purchase and purchase._asdict() for key, purchase in purchases.items()}
        | {"levels": [level._asdict() for level in structure.levels], "chips": [*structure.chips]}
    )


def read_structure(stored: Mapping[str, Any]) -> Structure:
    purchases = {key: Purchase(**stored[key]) for key in _PURCHASES if stored.get(key)}
    levels = [Level(**level) for level in stored.get("levels", ())]
    return Structure(**{**stored, **purchases, "levels": levels})


def stored_prize_rules(rules: PrizeRules | None) -> dict[str, Any]:
    return asdict(rules) | {"percentages": [*rules.percentages]} if rules else {}


def read_prize_rules(stored: Mapping[str, Any]) -> PrizeRules | None:
    return PrizeRules(**stored) if stored else None


def _stored_step(step: Step) -> dict[str, Any]:
    """Leave out the fields that few steps have, so that a log of release 0.1.0 stays as it is."""
    stored = step._asdict() | {"seats": [list(seated) for seated in step.seats]}
    stored |= {key: list(stored[key]) for key in ("players", "by", "stacks", "amounts")}
    return {k: v for k, v in stored.items() if v or k not in ("amounts", "seats", "size", "round")}
