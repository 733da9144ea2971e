"""The sample's dealt and recorded tables."""

from harness.bot_tables import BotTable
from tests.burncard.sample import CLUB, SLUG, check_down, fold, go_all_in

IN_PLAY = "Bots 0"
"""The table that is left in the middle of a hand."""
FOR_GUESTS = "Open table"
_ROTATION = [
    {"variant": variant, "betting": betting, "hands": 1}
    for variant, betting in {
        "omaha": "pot-limit",
        "omaha5": "pot-limit",
        "omaha6": "no-limit",
        "omaha-hi-lo": "fixed-limit",
        "omaha5-hi-lo": "pot-limit",
        "short-deck": "no-limit",
    }.items()
]


def add_tables(sample, season):
    bots = BotTable(sample.site.url, sample.tokens["Mara"], SLUG, seats=3)
    bots.play(hands=2)
    sample.tokens["Seat 1"] = bots.tokens[1]
    sample.ask_about("table", {"id": bots.id})
    sample.ask_about("hand", sample.post(f"{bots.path}/hands"))
    _add_mixed_game(sample, season)
    _add_table_for_guests(sample)
    _add_recorded_table(sample)


def _add_mixed_game(sample, season):
    settings = {"rotation": _ROTATION, "ante": 5, "button_blind": True, "trips_beat_straight": True}
    settings |= {"size": 4, "reset_stacks": True, "run_twice": True, "season": season}
    table = _open(sample, "Mixed game", **settings)
    _seat(sample, table, "Ann", "Bob")
    for step in _ROTATION:
        hand = sample.post(f"{table}/hands", {"boards": 2} if step["variant"] == "omaha" else {})
        sample.play_out(hand, go_all_in if step["variant"] == "short-deck" else check_down)
        if step["variant"] in ("omaha", "omaha-hi-lo", "short-deck"):
            sample.ask_about("hand", hand)
    sample.post(f"/hands/{sample.post(f'{table}/hands')['id']}/void", {"reason": "Misdeal"})
    sample.send("PATCH", table, {"is_closed": True})


def _add_table_for_guests(sample):
    limits = {"min_buy_in": 200, "max_buy_in": 1000, "clock": 600, "time_bank": 60}
    table = _open(sample, FOR_GUESTS, auto_deal=True, is_paused=True, deal_delay=3, **limits)
    sample.post(f"{table}/seats", {"seat": 1})
    asking = f"/play/{sample.share(f'{table}/open-link')}"
    sample.tokens["Guest"] = sample.post(asking, {"name": "Gail"}, by=None)["token"]
    (request,) = sample.listed(f"{table}/seat-requests")
    sample.post(f"/seat-requests/{request['id']}", {"approve": True})
    sample.tokens["Waiting guest"] = sample.post(asking, {"name": "Gus"}, by=None)["token"]
    hand = sample.play_out(sample.post(f"{table}/hands", {"button": 1}), fold)
    sample.post(f"{sample.ask_about('hand', hand)}/show", by="Guest")
    sample.post(f"{table}/seats/1/rebuys", {"amount": 200})


def _add_recorded_table(sample):
    table = _open(sample, "Kitchen", mode="recorded", currency="matches", straddle=True)
    _seat(sample, table, "Ann", "Bob", "Cy")
    steal = [{"seat": 1, "type": "raise", "to": 30}, {"type": "fold"}, {"type": "fold"}]
    hand = sample.ask_about("hand", sample.post(f"{table}/hands", {"button": 1, "actions": steal}))
    sample.send("PUT", f"{hand}/cards", {"seat": 1, "cards": ["7c", "2d"]}, by="Mel")
    stacks = [{"seat": 2, "stack": 600}]
    sample.post(f"{hand}/corrections", {"reason": "Miscounted", "stacks": stacks})
    sample.post(f"{table}/seats/3/recounts", {"stack": 500})
    taps = [{"type": "deal"}, {"type": "fold"}, {"type": "undo"}]
    sample.post(f"{table}/taps", {"sender": "phone", "first": 0, "taps": taps})


def _open(sample, name, mode="dealt", **settings):
    table = sample.post(f"{CLUB}/tables", {"name": name, "mode": mode, **settings})
    return sample.ask_about("table", table)


def _seat(sample, table, *names):
    for seat, name in enumerate(names, 1):
        sample.post(f"{table}/seats", {"seat": seat, "player": name})
