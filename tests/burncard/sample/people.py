"""The sample's accounts, tokens, players and ways in."""

from harness.processes import PASSWORD
from tests.burncard.sample import CLUB, FAR_AHEAD, LONG_AGO, SLUG


def add_accounts(sample):
    made = sample.site.run(
        "init", "--club", SLUG, "--manager", "Mara", "--time-zone", "Europe/Prague"
    )
    sample.tokens["Mara"] = made.stdout.splitlines()[-1]
    sample.send("PATCH", CLUB, {"names_on_links": "first_name"})
    sample.post(f"{CLUB}/players", {"names": ["Ann", "Bob", "Cy", "Žofie Nová"]})
    sample.post("/clubs", {"name": "Hilltop", "is_public": True})

    joining = f"/join-links/{sample.share(f'{CLUB}/join-link')}/accounts"
    claims = {"Mel": {"name": "Mel"}, "Nina": {"player_id": sample.players()["Cy"]}}
    mel, _ = (
        sample.post(joining, {"username": name, "password": PASSWORD, **claim}, by=None)
        for name, claim in claims.items()
    )
    sample.tokens["Mel"] = mel["token"]
    sample.post(f"/join-requests/{mel['request']['id']}/approve")
    (member,) = (each for each in sample.listed(f"{CLUB}/members") if each["name"] == "Mel")
    sample.send("PATCH", sample.ask_about("member", member), {"role": "scorekeeper"})
    sample.post(f"/members/{member['id']}/reset-link")
    sample.send("PATCH", "/me", {"name": "Melanie"}, by="Mel")
    sample.send("PATCH", "/me", {"managers_may_reset": False})
    wrong = {"current": "not this", "password": PASSWORD}
    sample.send("PUT", "/me/password", wrong, by="Mel", status=400)
    sample.post(f"{CLUB}/invites", {"role": "scorekeeper", "player_id": sample.players()["Bob"]})

    hilltop = sample.post("/clubs/hilltop/join-link")["token"]
    declined = sample.post(f"/join-links/{hilltop}/requests", {"name": "Mel"}, by="Mel")
    sample.post(f"/join-requests/{declined['id']}/decline")


def add_limited_tokens(sample):
    for name, limits in {
        "Reader": {"scope": "read", "expires_at": FAR_AHEAD},
        "Reader of cards": {"scope": "read", "cards": True, "club": SLUG},
        "Hilltop's": {"club": "hilltop"},
        "Expired": {"expires_at": FAR_AHEAD},
    }.items():
        sample.tokens[name] = sample.post("/tokens", {"name": name, **limits})["token"]
    sample.site.sql(f"UPDATE members_apitoken SET expires_at = '{LONG_AGO}' WHERE name = 'Expired'")


def tidy_players(sample):
    """Merge, rename and anonymise players who have a record by now."""
    ids = sample.players()
    sample.post(f"{CLUB}/merges", {"player_id": ids["Annie"], "into_id": ids["Bob"]})
    undone = sample.post(f"{CLUB}/merges", {"player_id": ids["Gail"], "into_id": ids["Dee"]})
    sample.post(f"/merges/{undone['id']}/undo")
    sample.send("PATCH", f"/players/{ids['Gail']}", {"name": "Gail Ó"})
    sample.post(f"/players/{ids['Dee']}/anonymise", {"name": "Dee"})
    sample.ids["player_id"] = [ids["Ann"], ids["Bob"]]
