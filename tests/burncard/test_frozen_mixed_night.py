"""Hands that 0.1.0 stored as `unsupported` are read again after the upgrade."""

from harness.processes import finished_import, wait_for
from tests.burncard.db.shapes import shape_of
from tests.burncard.sample import SLUG
from tests.burncard.test_frozen import EACH_KIND, site_from
from tests.club.hands import mixed_night
from tests.support.servers import site_on_postgresql, site_on_sqlite

# Newest first: the variant and the audit.
UPGRADED = [
    ("omaha", "ok"),
    (None, "unsupported"),  # its original was erased
    (None, "unsupported"),  # Badugi
    ("omaha5", "ok"),
    ("omaha", "ok"),
    ("omaha-hi-lo", "ok"),
    ("omaha", "mismatch"),
    ("omaha", "ok"),
    ("holdem", "ok"),
]


def nets(hands):
    return {each["id"]: {s["player_id"]: s["net"] for s in each["seats"]} for each in hands}


def totals(rows):
    return {(row["player_id"], row["currency"]): row["net"] for row in rows}


def shape_of_a_new_database(request, is_scaled):
    folder = request.getfixturevalue("tmp_path") / "new"
    template = request.getfixturevalue("migrated_postgresql" if is_scaled else "migrated_sqlite")
    with (site_on_postgresql if is_scaled else site_on_sqlite)(folder, template) as site:
        return shape_of(site)


@EACH_KIND
def test_a_mixed_night_becomes_replayable_with_every_net_unchanged(kind, request):
    site, then = site_from("0.1.0-mixed-night", kind, request)
    ann, bob = (site.api(then["tokens"][name]) for name in ("Ann", "Bob"))
    wait_for(lambda: not site.sql("SELECT id FROM hands_import WHERE awaits_rereading"))
    site.wait_until_idle()
    # A new database gets its tables at once, and this one has had each migration in turn.
    assert shape_of(site) == shape_of_a_new_database(request, "DATABASE_URL" in site.env)

    def listed(what, api=ann):
        return api.get(f"/clubs/{SLUG}/{what}").raise_for_status().json()["results"]

    hands = listed("hands")
    assert [(hand["variant"], hand["audit"]) for hand in hands] == UPGRADED
    assert nets(hands) == nets(then["hands"])
    assert totals(listed("stats")) == totals(then["stats"])
    assert sum(row["hands"] for row in listed("stats?variant=omaha")) == 2 + 3 * 3

    # A PokerNow log does not say whose cards it holds until its uploader has a player.
    players = {each["name"]: each["id"] for each in listed("players")}
    for member in listed("members"):
        claim = {"member_id": member["id"]}
        ann.patch(f"/players/{players[member['name']]}", json=claim).raise_for_status()
    wait_for(lambda: listed("hands", bob)[4]["seats"][1]["cards"])
    wait_for(lambda: listed("hands", ann)[4]["seats"][0]["cards"])
    folded, showdown = hands[4]["id"], hands[7]["id"]
    for api, seen in ((ann, ["7s7d6sKs", "", ""]), (bob, ["", "9c9dJd3s", ""])):
        seats = api.get(f"/hands/{folded}").json()["seats"]
        assert ["".join(seat["cards"] or ()) for seat in seats] == seen
    shared = site.api().get(f"{site.url}{then['links'][showdown]}?format=json").json()
    assert shared["frames"][-1]["awards"][0]["why"].startswith("One pair, tens, beats ace high")

    file = {"file": mixed_night.pokernow_log("Bob").encode() + b"\n"}
    again = bob.post(f"/clubs/{SLUG}/imports", files=file).json()
    counts = finished_import(bob, again["id"])["counts"]
    assert (counts["duplicate"], counts["new"], counts["conflict"]) == (5, 0, 0)
    assert nets(listed("hands")) == nets(then["hands"])
