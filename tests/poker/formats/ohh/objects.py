"""Open Hand History for tests: Ann has the button, and Dee is not dealt in."""

import json

ANN, BOB, CY = 10, 11, 12
BLINDS = [(BOB, "Post SB", 5), (CY, "Post BB", 10)]
STEAL = [*BLINDS, (ANN, "Raise", 30), (BOB, "Fold"), (CY, "Fold")]
STOLEN = {"Ann": 15, "Bob": -5, "Cy": -10}
ALL_IN = [*BLINDS, (ANN, "Raise", 500), (BOB, "Fold"), (CY, "Call", 490)]
SHOWS = [(ANN, "Shows Cards", 0, ["As", "Ah"]), (CY, "Shows Cards", 0, ["Qs", "Qh"])]
BOARD = [("Flop", ["Th", "4s", "Kd"], []), ("Turn", ["2c"], []), ("River", ["9s"], [])]


def hand(preflop=STEAL, *later, wins=((ANN, 25),), pot=None, **fields):
    keys = ("player_id", "action", "amount", "cards")
    rounds = [
        {
            "street": street,
            "cards": cards,
            "actions": [dict(zip(keys, action, strict=False)) for action in actions],
        }
        for street, cards, actions in [("Preflop", "", preflop), *later]
    ]
    players = [
        {"id": ANN + place, "seat": seat, "name": name, "starting_stack": 500}
        for place, (seat, name) in enumerate([(1, "Ann"), (4, "Bob"), (7, "Cy"), (9, "Dee")])
    ]
    keys = ("player_id", "win_amount", "cashout_amount")
    paid = [dict(zip(keys, win, strict=False)) for win in wins]
    ohh = {
        "site_name": "Felt",
        "game_number": "123456789",
        "start_date_utc": "2026-03-06T19:00:00",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "table_size": "9",
        "dealer_seat": 1,
        "small_blind_amount": 5,
        "big_blind_amount": 10.0,
        "players": players,
        "rounds": rounds,
        "pots": [{"rake": 0, "player_wins": paid} | (pot or {})],
    }
    return json.dumps({"ohh": ohh | fields}, indent=1)
