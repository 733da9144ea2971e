"""What a table is playing now and what comes next, as data and in words."""

from django.template.defaultfilters import pluralize

from club.tables.models import LiveHand, Table
from club.tables.selectors import hand_in_play
from poker.history.packing import unpack
from poker.table.rotation import Change, Game, next_change


def game_of(live: LiveHand) -> Game:
    rules = unpack(live.hand.log).rules
    return Game(rules.variant, rules.betting)


def now_and_next(table: Table) -> tuple[Game, Change | None]:
    """Return the game of the hand in play or else of the next hand, and any change to come."""
    live, coming = hand_in_play(table), table.next_game
    now = game_of(live) if live else coming
    if now != coming:
        return now, Change(coming)
    return now, next_change(table.steps, table.progress) if table.rotation else None


def game_note(table: Table) -> str:
    """Say which game is next. At a table that keeps to its game, there is nothing to say."""
    now, change = now_and_next(table)
    if hand_in_play(table):
        return _in_words(change, "more ") if change else ""
    if change:
        return f"Next hand: {now.title}. {_in_words(change, '')}"
    is_new = table.current is not None and game_of(table.current) != now
    return f"Next hand: {now.title}." if is_new else ""


def _in_words(change: Change, more: str) -> str:
    counts = (change.after_hands, "hand"), (change.after_orbits, "orbit")
    wait = " and ".join(
        f"{count} {more}{unit}{pluralize(count)}" for count, unit in counts if count
    )
    return f"{change.game.title} after {wait}." if wait else f"Next hand: {change.game.title}."
