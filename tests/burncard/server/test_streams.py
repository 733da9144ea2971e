"""Event streams of a running server. What they say is tested in tests/api/tables."""

import json
from contextlib import contextmanager
from uuid import UUID

from redis import Redis

from club.common.notify import CHANNEL
from harness.bot_tables import BotTable
from harness.processes import Site, wait_for
from harness.raw_http import connect, read_head, request


@contextmanager
def stream(site, table, token, **headers):
    with site.api(token) as api, api.stream("GET", f"{table.path}/events", headers=headers) as sent:
        assert sent.headers["Content-Type"] == "text/event-stream"
        yield read_events(sent.iter_lines())


def read_events(lines):
    event = {}
    for line in lines:
        field, _, value = line.partition(": ")
        event[field] = value
        if field == "data":
            yield event["event"], event["id"], json.loads(value)


def until(events, name, **fields):
    return next(e for e in events if e[0] == name and fields.items() <= e[2].items())


def bots_at(club):
    return BotTable(club.site.url, club.token, club.slug, seats=2)


def fold(club, hand):
    action = {"number": hand["next_number"], "seat": hand["to_act"], "type": "fold"}
    club.api.post(f"/hands/{hand['id']}/actions", json=action).raise_for_status()


def test_a_stream_follows_a_hand_to_its_settlement_and_resumes_after_a_break(live_club):
    table, site = bots_at(live_club), live_club.site
    with stream(site, table, table.tokens[1]) as events:
        until(events, "table")
        hand = live_club.api.post(f"{table.path}/hands", json={"button": 1}).json()
        _, last_id, turn = until(events, "turn")
        assert (turn["seat"], turn["legal"]) == (1, hand["legal"])
    fold(live_club, hand)

    with stream(site, table, table.tokens[1], **{"Last-Event-ID": last_id}) as events:
        assert [next(events)[0], next(events)[2]["type"]] == ["table", "fold"]
        assert [s["net"] for s in until(events, "hand", status="settled")[2]["seats"]] == [-5, 5]


def test_a_stream_ends_when_its_seat_is_left(live_club):
    table = bots_at(live_club)
    with stream(live_club.site, table, table.tokens[1]) as events:
        until(events, "table")
        live_club.api.delete(f"{table.path}/seats/1").raise_for_status()
        assert list(events) == []


def test_head_gets_a_streams_headers_and_leaves_the_connection_free(live_club):
    head = request(f"/api/v1{bots_at(live_club).path}/events", method="HEAD", token=live_club.token)
    with connect(live_club.site.port, head) as client:
        with read_head(client, method="HEAD") as answer:
            assert answer.headers["Content-Type"] == "text/event-stream"

        client.sendall(request("/health"))

        with read_head(client) as answer:
            assert answer.status == 200


def test_the_clock_runs_on_after_the_server_is_killed(embedded_site):
    web = embedded_site.serve()
    club = embedded_site.new_club()
    table = bots_at(club)
    club.api.patch(table.path, json={"clock": 2}).raise_for_status()
    club.api.post(f"{table.path}/hands", json={"button": 1}).raise_for_status()
    web.kill()
    web.start()

    with stream(embedded_site, table, club.token) as events:
        action = until(events, "action")[2]
    assert (action["origin"], action["type"], action["seat"]) == ("clock", "fold", 1)


def notice_of_a_change(bus, club, table):
    """A server that found nobody listening keeps quiet for a second, so it may take several."""
    with bus.pubsub(ignore_subscribe_messages=True) as channel:
        channel.subscribe(CHANNEL)

        def change():
            club.api.patch(table.path, json={"name": "Renamed"}).raise_for_status()
            return channel.get_message(timeout=0.2)

        return wait_for(change, what="a notice")["data"]


def test_a_stream_hears_of_play_on_another_web_process_with_redis_and_without(scaled_site):
    site = scaled_site
    site.serve()
    club = site.new_club()
    table = bots_at(club)
    shared = {name: site.env[name] for name in ("DATABASE_URL", "REDIS_URL")}
    with Site(site.folder / "other", **shared) as other:
        other.serve()
        with stream(other, table, table.tokens[1]) as events, Redis.from_url(site.redis.url) as bus:
            wait_for(lambda: bus.pubsub_numsub(CHANNEL)[0][1], what="the server to subscribe")
            assert notice_of_a_change(bus, club, table).endswith(UUID(table.id).bytes)
            hand = club.api.post(f"{table.path}/hands", json={"button": 1}).json()
            until(events, "turn")

            site.redis.kill()
            fold(club, hand)
            until(events, "hand", status="complete")
            club.api.patch(table.path, json={"clock": 1}).raise_for_status()
            club.api.post(f"{table.path}/hands", json={}).raise_for_status()
            assert club.api.get(f"/hands/{hand['id']}").json()["status"] == "settled"
            until(events, "action", origin="clock")
