"""Checks a tournament without re-entries against the rules, and gives a sentence for each fault.

It uses nothing of `poker.league`, so that a mistake there cannot hide itself.
"""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from itertools import pairwise, permutations

from harness.tournaments.records import PlayedHand, Record, Stay


def faults_of(record: Record, told: Mapping[str, int | None] | None = None) -> list[str]:
    """List every fault. `told` has the place that each bot was given by its stream, by name."""
    checks = (_chips, _seats, _moves, _hand_for_hand, _places, _league)
    faults = [fault for check in checks for fault in check(record)]
    places = {line["player"]: line["place"] for line in record.event["results"]}
    return faults + [
        f"{name} was told place {place}, and has {places[name]}."
        for name, place in (told or {}).items()
        if place != places[name]
    ]


def _chips(record: Record) -> Iterator[str]:
    """Follow each stack through every hand, and so through every move."""
    stack, results = record.event["setup"]["stack"], record.event["results"]
    stacks = {line["player"]: stack for line in results}
    for hand in (each.json for each in record.hands):
        if hand["audit"] != "ok":
            yield f"Hand {hand['id']} audits {hand['audit']}."
        for seat in hand["seats"]:
            name, began = seat["player"], seat["starting_stack"]
            if began != stacks[name]:
                yield f"{name} began hand {hand['id']} with {began}, not {stacks[name]}."
            stacks[name] = seat["stack"]
        if sum(stacks.values()) != stack * len(results):
            yield f"After hand {hand['id']} there are {sum(stacks.values())} chips in play."
    winners = [line["player"] for line in results if line["place"] == 1]
    if winners != (holders := [name for name, chips in stacks.items() if chips]):
        yield f"{winners} won, and {holders} have the chips."


def _seats(record: Record) -> Iterator[str]:
    latest: dict[str, Stay] = {}
    for stay in record.stays:
        before = latest.get(stay.player)
        if before and not (before.ended and before.ended <= stay.began):
            yield f"A player had two seats at once: {before} and {stay}."
        latest[stay.player] = stay
    yield from (f"A seat was never given up: {stay}." for stay in latest.values() if not stay.ended)
    busy_until: dict[str, datetime] = {}
    for hand in record.hands:
        for name in (seat["player"] for seat in hand.json["seats"]):
            if hand.began < busy_until.get(name, hand.began):
                yield f"{name} was dealt into hand {hand.json['id']} during another."
            busy_until[name] = hand.ended


def _moves(record: Record) -> Iterator[str]:
    """Check that the next big blind moved, to the open seat that meets it soonest (R28)."""
    seats: dict[str, tuple[int, int]] = {}
    size, moved_at = record.event["setup"]["seats_per_table"], record.stays[0].began
    for step in record.log:
        if step["type"] == "move":
            [(player, table, seat)] = step["seats"]
            source, old_seat = seats[player]
            departure = _departure(record, player, (source, old_seat), (table, seat), moved_at)
            if departure is None:
                yield f"{player} never moved to seat {seat} at table {table}."
                return
            moved_at = departure.ended or moved_at
            left = {taken for at, taken in seats.values() if at == source}
            joined = {taken for at, taken in seats.values() if at == table}
            if len(left) - len(joined) < 2:
                yield f"A move from table {source} to {table} was not due."
            if old_seat not in _next_big_blind(record, source, moved_at, left):
                yield f"Seat {old_seat} left table {source}, and was not due for the big blind."
            if seat not in _next_big_blind(record, table, moved_at, {*range(1, size + 1)} - joined):
                yield f"Seat {seat} at table {table} did not meet the big blind soonest."
        for player in step["players"] if step["type"] == "out" else ():
            del seats[player]
        seats |= {player: (table, seat) for player, table, seat in step.get("seats", ())}


def _departure(
    record: Record, player: str, old: tuple[int, int], new: tuple[int, int], since: datetime
) -> Stay | None:
    """Return the first stay that a player ended, from about this time, for the new seat."""
    own = [stay for stay in record.stays if stay.player == player]
    for stay, following in pairwise(own):
        is_it = (stay.table, stay.seat) == old and (following.table, following.seat) == new
        if is_it and following.began >= since:
            return stay
    return None


def _next_big_blind(
    record: Record, table: int, at: datetime, seats: Collection[int]
) -> Collection[int]:
    """Return the one of these seats that the big blind meets first, or all before any deal."""
    dealt = [hand for hand in record.hands if hand.table == table and hand.began < at]
    if not dealt:
        return seats
    later = [seat for seat in seats if seat > dealt[-1].big_blind_seat]
    return [min(later or seats)]


def _hand_for_hand(record: Record) -> Iterator[str]:
    """Check that the tables keep in step one place from the prizes or the final table (R39)."""
    size, prizes = record.event["setup"]["seats_per_table"], record.event["prizes"]
    paid = len(prizes["places"]) if prizes else 0
    bubbles = {count + 1 for count in (size, paid) if count >= size}

    def left_at(at: datetime) -> int:
        out = sum(len(hand.losers) for hand in record.hands if hand.ended < at)
        return len(record.event["results"]) - out

    previous: dict[int, PlayedHand] = {}
    for hand in record.hands:
        before, left = previous.get(hand.table), left_at(hand.began)
        # The first hand may have been dealt just as another table's knockout was being stored.
        if before and left in bubbles and left_at(before.began) == left and not hand.round:
            yield f"Hand {hand.json['id']} was not played hand for hand, with {left} left."
        for other in previous.values():
            is_together = other.round == hand.round and not (before and before.ended > other.began)
            if (hand.round or other.round) and hand.began < other.ended and not is_together:
                yield f"Hand {hand.json['id']} did not wait for table {other.table}."
        previous[hand.table] = hand


def _places(record: Record) -> Iterator[str]:
    """Check each pair of losers: by stack in one hand or round (R27, R39), and else by time."""
    places = {line["player"]: line["place"] for line in record.event["results"]}
    losers = [(hand, seat) for hand in record.hands for seat in hand.losers]
    for (hand, seat), (other_hand, other) in permutations(losers, 2):
        one, two = seat["player"], other["player"]
        is_lower = places[one] > places[two]
        if hand is other_hand or (hand.round and hand.round == other_hand.round):
            if is_lower != (seat["starting_stack"] < other["starting_stack"]):
                yield f"{one} and {two} went out together, and are not placed by their stacks."
        elif hand.ended < other_hand.began and not is_lower:
            yield f"{one} went out before {two}, and is not placed lower."
    for name, place in places.items():
        if place != 1 + sum(other < place for other in places.values()):
            yield f"{name}'s place, {place}, does not follow from the number who did better."


def _league(record: Record) -> Iterator[str]:
    event = record.event
    if event["status"] != "finished":
        yield f"The event is {event['status']}."
    lost = {seat["player"]: hand.json["id"] for hand in record.hands for seat in hand.losers}
    linked = {knockout["player"]: knockout["hand"] for knockout in event["knockouts"]}
    if linked != lost:
        yield f"These knockouts do not match their hands: {linked.items() ^ lost.items()}."
    points = {line["player"]: line["points"] for line in event["results"]}
    if {row["player"]: row["points"] for row in record.standings} != points:
        yield f"The standings do not have the event's points, {points}."
