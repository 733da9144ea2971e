"""Chooses the game and the variant to show, where the filters leave them open."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from club.hands.kinds import CASH
from club.hands.search import Scope
from club.members.models import Club
from club.stats.selectors.summed import GameType, MixedLine
from club.stats.variants import hands_by_variant
from poker.engine.variants import TEXAS_HOLDEM, VARIANTS


class Choice(NamedTuple):
    """The game and the variant that are shown, among those that were played."""

    games: list[GameType]
    """All that were played, in any variant, the most played first."""
    game: GameType
    variants: list[str]
    """Those that were played in this game, the most played first."""
    variant: str | None
    """None stands for Hold'em's rates with every game's net."""
    leaves_hands_out: bool
    """Whether this game has hands that are not of this variant."""

    @property
    def title(self) -> str:
        variant = f" · {VARIANTS[self.variant].title}" if self.variant else ""
        return self.game.title + variant

    @property
    def has_hands(self) -> bool:
        return self.variant is None or self.variant in self.variants

    def narrow(self, scope: Scope) -> Scope:
        return replace(self.game.narrow(scope), variant=self.variant)

    def as_query(self) -> dict[str, str]:
        """Return the query parameters that make this choice again."""
        return self.narrow(Scope()).as_query()


def choose(lines: Iterable[MixedLine], scope: Scope, club: Club, *, one_variant: bool) -> Choice:
    """Choose the most played game that the scope allows, or else one without hands.

    With `one_variant`, choose its most played variant too, so that nets and rates are of the same
    hands. Where all are Hold'em, none needs choosing.
    """
    hands = defaultdict[GameType, Counter[str | None]](Counter)
    for line in lines:
        hands[line.game].update(hands_by_variant(line.digits))
    games = sorted(hands, key=lambda game: (-hands[game].total(), game))
    wanted = scope.variant or (TEXAS_HOLDEM.name if scope.position and not one_variant else None)
    likely = sorted(games, key=lambda game: -hands[game][wanted]) if wanted else games
    game = _first_allowed(likely, scope) or GameType(
        scope.currency or club.currency, scope.kind or CASH
    )
    played = hands[game]
    variants = sorted([name for name in VARIANTS if played[name]], key=lambda name: -played[name])
    variant = scope.variant
    if variant is None and variants and set(played) != {TEXAS_HOLDEM.name}:
        if one_variant:
            variant = variants[0]
        elif scope.position:  # as in `summed.lines`
            variant = TEXAS_HOLDEM.name
    return Choice(games, game, variants, variant, bool(variant and set(played) - {variant}))


def _first_allowed(games: Iterable[GameType], scope: Scope) -> GameType | None:
    for game in games:
        if scope.currency in (None, game.currency) and scope.kind in (None, game.kind):
            return game
    return None
