"""A cash night's count: what was bought, what was cashed, and the gap between them."""

from collections import Counter
from collections.abc import Mapping

from poker.engine.amounts import MAX_AMOUNT, WHOLE, format_amount, format_grouped
from poker.league.scoring.errors import LeagueError
from poker.league.scoring.scheme import share


def count_chips(counts: Mapping[str, int], chip_set: Mapping[str, int]) -> int:
    """What these numbers of chips of each colour are worth."""
    values = {colour.casefold(): value for colour, value in chip_set.items()}
    for colour in counts:
        if colour.casefold() not in values:
            message = f"The club has no {colour!r} chips. It has {', '.join(chip_set)}."
            raise LeagueError("unknown_chip", message, field="chips")
    return _bounded(sum(values[colour.casefold()] * count for colour, count in counts.items()))


def in_big_blinds(net: int, big_blind: int) -> int:
    """A net in hundredths of a big blind."""
    return share(net * WHOLE, big_blind)


def describe_gap(gap: int) -> str:
    if not gap:
        return "The count is right."
    return f"The count is {format_grouped(abs(gap))} {'short' if gap < 0 else 'over'}."


class CashGame:
    """Refuses what cannot have happened, and then changes nothing. `names` are for messages."""

    def __init__(self, names: Mapping[str, str] | None = None) -> None:
        self._names = names or {}
        self.bought: Counter[str] = Counter()
        self._counted: dict[str, int] = {}
        self._taken_earlier: Counter[str] = Counter()

    def buy_in(self, player: str, amount: int) -> None:
        """Sit down, top up, or come back after cashing out."""
        _bounded(self.bought.total() + amount)
        self.bought[player] += amount
        self._taken_earlier[player] += self._counted.pop(player, 0)

    def cash_out(self, player: str, amount: int) -> None:
        """A second count with no buy-in between is a recount, and replaces the first."""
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
        """Cashed out minus bought in: negative when the count is short."""
        return sum(map(self.cashed, self.bought)) - self.bought.total()


def _bounded(amount: int) -> int:
    if amount > MAX_AMOUNT:
        message = f"A night's chips come to at most {format_amount(MAX_AMOUNT)}."
        raise LeagueError("amount_too_large", message, field="amount")
    return amount
