"""A cash night's count: what was bought, what was cashed, and the gap between them."""

from collections import Counter
from collections.abc import Mapping

from poker.engine.amounts import MAX_AMOUNT, WHOLE, format_amount, format_grouped
from poker.league.scoring.errors import LeagueError
from poker.league.scoring.scheme import share


def count_chips(counts: Mapping[str, int], chip_set: Mapping[str, int]) -> int:
    """Return what these numbers of chips of each colour are worth."""
    values = {colour.casefold(): value for colour, value in chip_set.items()}
    for colour in counts:
        if colour.casefold() not in values:
            message = f"The club has no {colour!r} chips. It has {', '.join(chip_set)}."
            raise LeagueError("unknown_chip", message, field="chips")
    return _bounded(sum(values[colour.casefold()] * count for colour, count in counts.items()))


def in_big_blinds(net: int, big_blind: int) -> int:
    """Convert a net to hundredths of a big blind."""
    return share(net * WHOLE, big_blind)


def describe_gap(gap: int) -> str:
    """Say in a sentence whether the night's count is right, short or over."""
    if not gap:
        return "The count is right."
    return f"The count is {format_grouped(abs(gap))} {'short' if gap < 0 else 'over'}."


class CashGame:
    """A cash game's buy-ins and cash-outs. A refused step changes nothing.

    `names` gives the players' names, for the messages of refusals.
    """

    def __init__(self, names: Mapping[str, str] | None = None) -> None:
        self._names = names or {}
        self.bought: Counter[str] = Counter()
        self._counted: dict[str, int] = {}
        self._taken_earlier: Counter[str] = Counter()

    def buy_in(self, player: str, amount: int) -> None:
        """Record the chips of a player who sits down, tops up, or returns after cashing out."""
        _bounded(self.bought.total() + amount)
        self.bought[player] += amount
        self._taken_earlier[player] += self._counted.pop(player, 0)

    def cash_out(self, player: str, amount: int) -> None:
        """Record a player's count. A second one with no buy-in between replaces the first."""
        if player not in self.bought:
            message = f"{self._names.get(player, player)} has not bought in."
            raise LeagueError("not_in", message, field="players")
        _bounded(self._taken_earlier[player] + amount)
        self._counted[player] = amount

    def is_in(self, player: str) -> bool:
        return player in self.bought and player not in self._counted

    def cashed(self, player: str) -> int:
        return self._taken_earlier[player] + self._counted.get(player, 0)

    @property
    def gap(self) -> int:
        """Return all that was cashed out less all bought in: negative when the count is short."""
        return sum(map(self.cashed, self.bought)) - self.bought.total()


def _bounded(amount: int) -> int:
    if amount > MAX_AMOUNT:
        message = f"A night's chips come to at most {format_amount(MAX_AMOUNT)}."
        raise LeagueError("amount_too_large", message, field="amount")
    return amount
