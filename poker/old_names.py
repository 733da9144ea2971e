"""Keeps the module names of release 0.1.0 importable, for programs that were written against it.

`import poker.hand` gives a module that holds the public names of `poker.engine.hand`. Nothing is
loaded until an old name is asked for. Burncard's own code uses the new names only.
"""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Final

MOVED: Final = {
    "poker.actions": "poker.engine.actions",
    "poker.amounts": "poker.engine.amounts",
    "poker.audit": "poker.audit.settling",
    "poker.betting": "poker.engine.betting",
    "poker.board": "poker.engine.board",
    "poker.cards": "poker.cards.deck",
    "poker.claims": "poker.audit.claims",
    "poker.commitments": "poker.table.commitments",
    "poker.dealing": "poker.table.dealing",
    "poker.equity": "poker.odds.equity",
    "poker.hand": "poker.engine.hand",
    "poker.hand_names": "poker.cards.hand_names",
    "poker.limits": "poker.engine.structures",
    "poker.notation": "poker.history.notation",
    "poker.opening": "poker.table.opening",
    "poker.outcome": "poker.table.outcome",
    "poker.outs": "poker.odds.outs",
    "poker.packing": "poker.history.packing",
    "poker.playback": "poker.history.playback",
    "poker.player": "poker.engine.player",
    "poker.positions": "poker.engine.positions",
    "poker.posts": "poker.engine.posts",
    "poker.pots": "poker.engine.pots",
    "poker.ranges": "poker.odds.ranges",
    "poker.ranking": "poker.cards.ranking",
    "poker.record": "poker.history.record",
    "poker.refusals": "poker.engine.refusals",
    "poker.rules": "poker.engine.rules",
    "poker.scorekeeping": "poker.table.scorekeeping",
    "poker.scoring": "poker.league.scoring",
    "poker.seating": "poker.table.seating",
    "poker.sheets": "poker.league.sheets",
    "poker.showdown": "poker.engine.showdown",
    "poker.tally": "poker.audit.tally",
    "poker.turn": "poker.engine.turn",
    "poker.verdict": "poker.history.verdict",
}
"""Each old module's name, and the module that holds its contents."""


def forward_from(old_name: str) -> Callable[[str], object]:
    """Return a module `__getattr__` that looks names up where the old module's contents went."""

    def look_up(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            module = import_module(MOVED[old_name])
            if name == "__all__":
                public = [each for each in vars(module) if not each.startswith("_")]
                return getattr(module, "__all__", public)
            if hasattr(module, name):
                return getattr(module, name)
        raise AttributeError(f"module {old_name!r} has no attribute {name!r}")

    return look_up


class OldNameImporter(MetaPathFinder, Loader):
    """Makes a forwarding module for each old name that no file or package has taken."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = forward_from(module.__name__)


def install() -> None:
    """Let Python import the old names, after it has looked for a real module."""
    sys.meta_path.append(OldNameImporter())
