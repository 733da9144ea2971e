"""Writes a recap as plain text, to paste into the club's chat."""

from collections.abc import Callable, Iterator
from typing import Final

from django.urls import reverse

from club.common.templatetags import amount
from club.stats.recap.highlights import NotableHand
from club.stats.recap.summary import Recap
from poker.cards.deck import Cards, card_face, card_names
from poker.engine.variants import TEXAS_HOLDEM
from poker.frames.words import listed

_AT_EACH_END: Final = 10


def message_of(recap: Recap, absolute: Callable[[str], str]) -> str:
    """Return the recap as a message. `absolute` turns a path into a whole address."""
    night = recap.night
    parts = [
        [f"{night.club.name}, {night.date:%A} {night.date.day} {night.date:%B %Y}"],
        *_results(recap),
        *[
            [f"{title}: {sentence}", absolute(notable.hand.get_absolute_url())]
            for title, sentence, notable in stories(recap)
        ],
        _knockouts(recap, absolute),
        [f"The whole night: {absolute(reverse('nights:recap', args=[night.club.slug, night.pk]))}"],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def stories(recap: Recap) -> Iterator[tuple[str, str, NotableHand]]:
    """Yield a title and a sentence for each of the night's notable hands."""
    notables = [*[each.biggest_pot for each in recap.games], *recap.best_hands]
    is_all_holdem = all(each.variant in (None, TEXAS_HOLDEM) for each in notables)

    def titled(title: str, notable: NotableHand, *notes: str) -> str:
        if notable.variant and not is_all_holdem:
            notes += (notable.variant.title,)
        return f"{title} ({' · '.join(notes)})" if notes else title

    for each in recap.games:
        pot = each.biggest_pot
        title = titled("Biggest pot", pot, *[each.game.title] * (len(recap.games) > 1))
        winners = pot.winners
        taken = f", to {listed(winners)}" if winners else ""
        made = f" with {_held(pot)}" if pot.made and len(winners) == 1 else ""
        yield title, f"{amount(pot.hand.pot)}{taken}{made}.", pot
    for best in recap.best_hands:
        yield titled("Best hand shown", best), f"{best.player} had {_held(best)}.", best
    if worst := recap.worst_beat:
        others = [name for name in worst.winners if name != worst.player]
        beaten = f"lost to {listed(others)}" if others else "lost"
        if worst.chance is None:
            sentence = f"{worst.player} had {_held(worst)} and {beaten}."
        else:
            chance = f"{min(worst.chance, 0.99):.0%}"
            article = "an" if chance.startswith("8") else "a"  # a favourite has 50% or more
            odds = f"{_cards(worst.cards)} as {article} {chance} favourite"
            sentence = f"{worst.player} held {odds} in an all-in, and {beaten}."
        yield titled("Worst beat", worst), sentence, worst


def _results(recap: Recap) -> Iterator[list[str]]:
    for event, placings in recap.events:
        lines = [
            f"{place}. {player.name}{'' if net is None else f' {_signed(net)}'}"
            for player, place, net in placings
        ]
        yield [event.title, *_shortened(lines)]
    for each in (each for each in recap.games if not each.game.is_tournament):
        lines = [f"{line.player.name} {_signed(line.sums.of['net'])}" for line in each.results]
        yield [
            f"{each.game.title} · {each.hands:,} hand{'s' * (each.hands > 1)}",
            *_shortened(lines),
        ]


def _knockouts(recap: Recap, absolute: Callable[[str], str]) -> list[str]:
    lines = [
        (f"{by} knocked out {player}" if by else f"{player} went out")
        + (f": {absolute(reverse('replay:hand', args=[hand_id]))}" if hand_id else "")
        for player, by, hand_id in recap.knockouts
    ]
    return lines and ["Knockouts", *_shortened(lines)]


def _shortened(lines: list[str]) -> list[str]:
    """Leave out the middle of a long list, so that its losers are there as well as its winners."""
    more = len(lines) - 2 * _AT_EACH_END
    if more <= 1:
        return lines
    return [*lines[:_AT_EACH_END], f"… {more:,} more …", *lines[-_AT_EACH_END:]]


def _held(notable: NotableHand) -> str:
    made = notable.made or ""
    return f"{_cards(notable.cards)} ({made[:1].lower()}{made[1:]})"


def _cards(cards: Cards) -> str:
    return "".join(map(card_face, card_names(cards)))


def _signed(net: int) -> str:
    return f"{'+' * (net > 0)}{amount(net)}"
