"""`burncard serve` and its companions, as real processes."""

import json
import re
import socket

from benchmarks.processes import PASSWORD
from tests.support.browser import page_faults


def test_a_newcomer_becomes_the_first_manager_once(embedded_site, new_page):
    site, page = embedded_site, new_page(timezone_id="Europe/Prague")
    site.env |= {"BURNCARD_LOG_FORMAT": "json", "BURNCARD_LOG_LEVEL": "info"}
    web = site.serve()
    link = re.search(r"http\S+/setup/(\S+)", web.output)
    assert site.get("/health").status_code == 200

    page.goto(link[0])
    assert page_faults(page) == []
    page.get_by_label("Your name").fill("Mara")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Club's name").fill("Riverside Poker")
    page.get_by_role("button", name="Open the club").click()
    page.wait_for_url(f"{site.url}/c/riverside-poker")
    page.get_by_role("link", name="Settings").click()

    assert page.get_by_label("Time zone").input_value() == "Europe/Prague"
    assert page.goto(link[0]).status == 404
    assert web.stop() == 0
    log = [json.loads(line) for line in web.output.splitlines() if line.startswith("{")]
    assert "/setup/<slug:secret>" in {entry.get("route") for entry in log}
    assert {entry["level"] for entry in log} == {"INFO"}
    assert link[1] not in str(log)
    assert PASSWORD not in str(log)


def test_init_works_beside_a_running_server(server, live_club):
    assert server.get(f"/c/{live_club.slug}").status_code == 404
    assert server.get(live_club.reset_path).status_code == 200
    assert server.get("/static/burncard/site.css").status_code == 200


def test_what_cannot_work_is_refused_in_a_line(embedded_site):
    def refusal(*args):
        done = embedded_site.run(*args, check=False)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        return done.stderr

    assert "needs DATABASE_URL and REDIS_URL" in refusal("worker")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Cannot listen" in refusal("serve", "--port", taken.getsockname()[1])
    embedded_site.env["REDIS_URL"] = "redis://127.0.0.1:1"
    assert "REDIS_URL needs DATABASE_URL" in refusal("serve", "--port", 0)
