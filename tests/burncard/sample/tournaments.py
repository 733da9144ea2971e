"""The sample's tournaments: live and dealt, each both finished and under way."""

from harness.processes import wait_for
from tests.burncard.sample import CLUB, check_down, go_all_in

PAUSED = "Online, paused"
"""The dealt tournament that is left between two hands."""
_STRUCTURE = {
    "levels": [
        {"small_blind": 5, "big_blind": 10, "seconds": 600},
        {"break": True, "seconds": 300},
        {"small_blind": 10, "big_blind": 20, "big_blind_ante": 20, "seconds": 600},
    ],
    "stack": 625,
    "rebuy": {"chips": 625, "price": 20},
    "add_on": {"chips": 500, "price": 10},
    "max_rebuys": 1,
    "max_re_entries": 1,
    "entries_close_after": 2,
    "chips": [5, 25],
}
_PRIZES = {"buy_in": 20, "prizes": {"percentages": [70, 30], "bounty": 5}}


def add_tournaments(sample, season):
    sample.post(f"{CLUB}/structures", {"name": "Usual", "structure": _STRUCTURE})
    _add_finished_night(sample, season)
    _add_running_night(sample, season)
    _add_finished_online(sample, season)
    _add_paused_online(sample, season)
    sample.post(f"/seasons/{season}/final", {"stacks_by_points": True})


def _add_finished_night(sample, season):
    event = _start(sample, "Friday", season=season, **_STRUCTURE, **_PRIZES)
    _step(sample, event, "check_in", "Ann", "Bob", "Cy")
    sample.post(f"{event}/clock", {"action": "start"})
    _step(sample, event, "rebuy", "Bob")
    _step(sample, event, "add_on", "Ann")
    _step(sample, event, "out", "Cy", by="Ann")
    _step(sample, event, "split", "Ann", "Bob", amounts=[40, 30])
    _step(sample, event, "out", "Bob", by="Ann")
    sample.post(f"{event}/finish")


def _add_running_night(sample, season):
    event = _start(sample, "Two tables", season=season, seats_per_table=4, **_STRUCTURE, **_PRIZES)
    _step(sample, event, "check_in", "Ann", "Bob", "Cy", "Mel", "Žofie Nová", "Eva")
    one, two = sample.post(f"{event}/seating")["tables"]
    for action in ("start", "next", "add_minute", "pause"):
        sample.post(f"{event}/clock", {"action": action})
    first, second = ([each["player"] for each in table["seats"]] for table in (one, two))
    _step(sample, event, "swap", first[0], second[0])
    _step(sample, event, "out", second[1], by=second[2])
    _step(sample, event, "move", first[1], to_table=2)
    recorded = sample.post(f"{event}/tables", {"number": 2})["tables"][1]
    sample.ask_about("table", {"id": recorded["table"]})
    sample.share(f"{event}/display")


def _add_finished_online(sample, season):
    levels = [{"small_blind": 50, "big_blind": 100, "seconds": 600}]
    event = _start_online(sample, "Online", season=season, levels=levels, stack=200, deal_delay=0)
    for name in ("Ann", "Bob"):
        sample.post(f"{event}/entries", {"player": name})
    sample.post(f"{event}/clock", {"action": "start"})
    while isinstance(hand := wait_for(lambda: _hand_or_end(sample, event)), dict):
        sample.play_out(hand, go_all_in)


def _add_paused_online(sample, season):
    game = {"variant": "omaha", "betting": "pot-limit", "time_bank": 30, "deal_delay": 0}
    event = _start_online(sample, PAUSED, season=season, **game, **_STRUCTURE, **_PRIZES)
    sample.tokens["Entry"] = sample.post(f"{event}/entries", {"player": "Ann"})["token"]
    sample.post(f"{event}/entries", {"player": "Bob"})
    sample.post(f"{event}/clock", {"action": "start"})
    hand = wait_for(lambda: _hand_or_end(sample, event))
    sample.post(f"{event}/clock", {"action": "pause"})
    sample.ask_about("hand", sample.play_out(hand, check_down))
    sample.ask_about("table", {"id": sample.get(f"{event}/seat", by="Entry")["table"]})
    sample.post(f"{event}/entries", by="Mel")
    asking = f"/play/{sample.share(f'{event}/open-link')}"
    for name in ("Hal", "Hugo"):
        sample.post(asking, {"name": name}, by=None)
    request = sample.listed(f"{event}/seat-requests")[0]
    sample.post(f"/seat-requests/{request['id']}", {"approve": True})


def _hand_or_end(sample, event):
    """Return a dealt tournament's hand in play, or else whether it has finished."""
    for seated in sample.get(f"{event}/seating")["tables"]:
        if seated["table"] and (table := sample.get(f"/tables/{seated['table']}"))["is_playing"]:
            return sample.get(f"/hands/{table['hand']}")
    return sample.get(event)["status"] == "finished"


def _start_online(sample, name, **settings):
    return _start(sample, name, play="dealt", action_clock=300, **settings)


def _start(sample, name, **settings):
    return sample.ask_about("event", sample.post(f"{CLUB}/events", {"name": name, **settings}))


def _step(sample, event, kind, *players, **details):
    sample.post(f"{event}/steps", {"type": kind, "players": players, **details})
