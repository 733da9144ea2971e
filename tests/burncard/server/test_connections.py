"""What a real server does with stalled downloads, and with more connections than it has files."""

import sys
from contextlib import ExitStack

from harness.bot_tables import BotTable
from harness.histories import write_history
from harness.processes import wait_for
from harness.raw_http import connect, read_head, request, stall

LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
WITH_FEW_FILES = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 256))
from burncard.cli import main
main()
"""


def test_more_stalled_downloads_than_threads_keep_nobody_waiting(server, live_club, tmp_path):
    live_club.finished(live_club.upload(write_history(tmp_path / "hands.txt", 300)))
    with ExitStack() as stack:
        for _ in range(9):
            # Asked for several times over, it is more than any socket's buffers hold.
            stack.enter_context(stall(server.port, request(LARGE_FILE) * 8))

        export = live_club.api.get(f"/clubs/{live_club.slug}/hands/export?as=ohh")
        assert live_club.api.get("/me", timeout=20).status_code == 200

    assert export.headers["Transfer-Encoding"] == "chunked"
    assert export.text.count('"game_number"') == 300


def test_the_file_limit_is_raised_and_connections_beyond_it_are_turned_away(embedded_site):
    site = embedded_site
    site.program = [sys.executable, "-c", WITH_FEW_FILES]
    web, club = site.serve(), site.new_club()
    table = BotTable(site.url, club.token, club.slug, seats=2)
    events = request(f"/api/v1{table.path}/events", token=club.token)

    with ExitStack() as stack:
        for _ in range(64):
            stack.enter_context(stall(site.port, events))
        with connect(site.port, events) as client, read_head(client) as one_too_many:
            assert b"event: table" in one_too_many.read()
        assert site.get("/ready").status_code == 200

        statuses = []
        for _ in range(70):
            client = stack.enter_context(connect(site.port, request(LARGE_FILE, method="HEAD")))
            with read_head(client, method="HEAD") as answer:
                statuses.append(answer.status)
        assert (statuses[0], statuses[-1]) == (200, 503)

    wait_for(lambda: site.get("/ready").status_code == 200)
    assert "Too many open files" not in web.output
