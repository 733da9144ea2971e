"""The answers. They are built as plain data, for speed; `shapes` describes them."""

from typing import Any
from uuid import UUID

from club.leagues.selectors.standings import league_record
from club.stats.recap.highlights import Moment
from club.stats.recap.summary import GameRecap, Recap
from club.stats.selectors.details import Opponent, StartingHand
from club.stats.selectors.profiles import Graph, Profile
from club.stats.selectors.summed import Line, Named, is_adjusting
from poker.cards.deck import card_names
from poker.engine.amounts import to_number
from poker.stats.rates import ADJUSTED, RATES, STATISTICS, WIN_RATE, Figure, Rate
from poker.stats.sums import Sums


def line_json(line: Line) -> dict[str, Any]:
    return _who(line.player) | line.game._asdict() | sums_json(line.sums)


def sums_json(sums: Sums) -> dict[str, Any]:
    of = sums.of
    found = _winnings(sums)
    values = {}
    for key, rate in RATES.items():
        ratio = sums.ratio(rate)
        found[key] = {"count": ratio.top, "chances": ratio.bottom}
        values[key] = _rounded(ratio.value)
    return found | {
        "values": values,
        WIN_RATE.key: _rounded(sums.bb_per_100),
        "bb_hands": of["bb_hands"],
        "other_hands": of["other_hands"],
    }


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def profile_json(profile: Profile, hands_url: str) -> dict[str, Any]:
    """`hands_url` lists the profile's hands, and has a query string."""
    sums = profile.line.sums
    return line_json(profile.line) | {
        "games": [game._asdict() for game in profile.games],
        "adjusting": is_adjusting(profile.player.club),
        "hands_url": hands_url,
        "statistics": [
            {
                "key": key,
                "label": statistic.label,
                "explanation": statistic.explanation,
                "interval": _interval(sums, statistic),
                "hands_url": f"{hands_url}&stat={key}",
            }
            for key, statistic in STATISTICS.items()
        ],
        "positions": [
            {"position": name} | sums_json(each) for name, each in profile.positions.items()
        ],
        "league": [
            {
                "season": each.season.name,
                "season_id": str(each.season.pk),
                "rank": each.standing.rank,
                "players": each.players,
                "points": to_number(each.standing.points),
                "nights": each.standing.nights,
                "wins": each.standing.wins,
                "knockouts": each.standing.knockouts,
            }
            for each in league_record(profile.player)
        ],
    }


def graph_json(graph: Graph) -> dict[str, Any]:
    points = [
        {"date": day.isoformat(), "hand_id": _id(hand_id)} | _winnings(sums)
        for day, hand_id, sums in graph.points
    ]
    return {"step": graph.step, "points": points}


def starting_hand_json(hand: StartingHand) -> dict[str, Any]:
    return {
        "cards": hand.name,
        "hands": hand.hands,
        "played": hand.played,
        "net": to_number(hand.net),
    }


def opponent_json(opponent: Opponent) -> dict[str, Any]:
    who = _who(opponent.player) if opponent.player else {"player": None, "player_id": None}
    return who | {name: to_number(getattr(opponent, name)) for name in ("won", "lost", "net")}


def recap_json(recap: Recap, text: str) -> dict[str, Any]:
    return {
        "night": str(recap.night.pk),
        "date": recap.night.date.isoformat(),
        "events": [
            {
                "id": str(event.pk),
                "title": event.title,
                "results": [
                    _who(player)
                    | {"place": place, "net": to_number(net) if event.is_cash else None}
                    for player, place, net in placings
                ],
            }
            for event, placings in recap.events
        ],
        "games": [_game_json(each) for each in recap.games],
        "best_hand": recap.best_hand and _moment_json(recap.best_hand),
        "worst_beat": recap.worst_beat and _moment_json(recap.worst_beat),
        "knockouts": [each._asdict() | {"hand_id": _id(each.hand_id)} for each in recap.knockouts],
        "text": text,
    }


def _game_json(recap: GameRecap) -> dict[str, Any]:
    results = []
    for line in recap.results:
        stacks = recap.stacks.players.get(line.player)
        row = _who(line.player)
        row["hands"], row["net"] = line.sums.of["hands"], to_number(line.sums.of["net"])
        row["stacks"] = None if stacks is None else [each and to_number(each) for each in stacks]
        results.append(row)
    return recap.game._asdict() | {
        "hands": recap.hands,
        "results": results,
        "stack_hands": [str(hand_id) for hand_id, _ in recap.stacks.hands],
        "biggest_pot": _moment_json(recap.biggest_pot),
    }


def _moment_json(moment: Moment) -> dict[str, Any]:
    return {
        "hand_id": str(moment.hand.public_id),
        "pot": to_number(moment.hand.pot),
        "player": moment.player,
        "net": to_number(moment.net),
        "cards": card_names(moment.cards) or None,
        "board": card_names(moment.board),
        "made": moment.made or None,
        "winners": moment.winners,
        "equity": _rounded(moment.chance),
    }


def _winnings(sums: Sums) -> dict[str, Any]:
    return {
        "hands": sums.of["hands"],
        "net": to_number(sums.of["net"]),
        ADJUSTED.key: to_number(sums.of["adjusted"]),
        "showdown_net": to_number(sums.of["showdown_net"]),
        "non_showdown_net": to_number(sums.of["non_showdown_net"]),
    }


def _interval(sums: Sums, statistic: Rate | Figure) -> list[float | None] | None:
    if isinstance(statistic, Rate):
        ends = statistic.interval(sums.ratio(statistic))
    else:
        ends = sums.bb_interval() if statistic == WIN_RATE else None
    return [_rounded(end) for end in ends] if ends else None


def _who(player: Named) -> dict[str, Any]:
    return {"player": player.name, "player_id": str(player.id)}


def _id(hand_id: UUID | None) -> str | None:
    return str(hand_id) if hand_id else None
