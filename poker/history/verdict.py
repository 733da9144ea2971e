"""What the audit says of a hand."""

from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

from poker.engine.actions import Action
from poker.engine.pots import Award

OK: Final = "ok"
ILLEGAL: Final = "illegal"
MISMATCH: Final = "mismatch"
INCOMPLETE: Final = "incomplete"
UNSUPPORTED: Final = "unsupported"
UNREADABLE: Final = "unreadable"
STATUSES: Final = (OK, ILLEGAL, MISMATCH, INCOMPLETE, UNSUPPORTED, UNREADABLE)


class Finding(NamedTuple):
    """The first thing wrong with a hand. Its message never names a private card."""

    code: str
    message: str
    rule: str | None = None
    action_index: int | None = None
    line: int | None = None


class Payout(NamedTuple):
    """One account of where the chips went. Each mapping is by seat number."""

    nets: dict[int, int]
    """Won minus put in, for every seat, with what came from outside the pot."""
    won: dict[int, int]
    """Collected from the pots after rake, for those who did; a returned bet is not."""
    rake: int

    @property
    def pot(self) -> int:
        return sum(self.won.values()) + self.rake


@dataclass(slots=True)
class Verdict:
    """The audit's result for one hand: its status, its first fault, and who is paid what."""

    status: str
    finding: Finding | None = None
    payout: Payout | None = None
    """The result that stands; in a mismatch, the engine's. None if there is none."""
    stated: Payout | None = None
    """In a mismatch, the source's result. It need not balance."""
    awards: list[Award] = field(default_factory=list)
    """Each pot, board and half with its winners, before rake."""
    actions: list[Action] = field(default_factory=list)
    """The record's actions in exact form, as far as they could be followed."""

    def as_stated(self) -> "Verdict":
        """Return the verdict with the source's result standing, if this is a mismatch."""
        return replace(self, payout=self.stated) if self.stated else self
