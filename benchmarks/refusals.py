"""Sends a running server the costliest requests that fit its limits, and checks what each costs.

python -m benchmarks.refusals
"""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, Final

import click
import httpx
import openpyxl
import psutil

from harness.processes import PASSWORD, LiveClub, temporary_site

MAX_CPU_SECONDS: Final = 1.0
MAX_MEGABYTES: Final = 300
_FORM: Final = "application/x-www-form-urlencoded"
_MULTIPART: Final = "multipart/form-data; boundary=b"

_Requests = Iterator[tuple[str, httpx.Request]]


def _post(client: httpx.Client, url: str, content: str, kind: str) -> httpx.Request:
    return client.build_request("POST", url, content=content, headers={"Content-Type": kind})


def _json_requests(club: LiveClub) -> _Requests:
    def post(url: str, body: Any) -> httpx.Request:
        text = body if isinstance(body, str) else json.dumps(body, separators=(",", ":"))
        return _post(club.api, url, text, "application/json")

    def made(url: str, **body: Any) -> str:
        return str(club.api.post(url, json=body).raise_for_status().json()["id"])

    home = f"/clubs/{club.slug}"
    table = f"/tables/{made(f'{home}/tables', name='Den', mode='recorded')}"
    for seat in (1, 2):
        club.api.post(f"{table}/seats", json={"seat": seat, "player": f"P{seat}", "stack": 500})
    actions, players = f"/hands/{made(f'{table}/hands')}/actions", f"{home}/players"
    yield "300,000 blank names", post(players, {"names": [""] * 300_000})
    yield "500,000 places", post(actions, {"places": [[0] * 500_000]})
    yield "19,000 places", post(actions, {"places": [[0] * 19_000]})
    yield "330,000 empty lists", post(players, {"names": [[]] * 330_000})
    yield "80,000 keys", post(players, dict.fromkeys(range(80_000), 0))
    yield (
        "170 taps, all wrong",
        post(f"{table}/taps", {"taps": [{"places": [[0] * 10] * 10}] * 170}),
    )
    yield "1,000 results, all wrong", post(f"{home}/events", {"results": [{"place": 0}] * 1000})
    yield "a name of a megabyte", post(players, {"names": ["x" * 10**6]})
    yield "a million brackets", post(players, "[" * 10**6)
    yield "a million digits", post(actions, f'{{"to": {"9" * 10**6}}}')
    yield "a huge exponent", post(actions, '{"to": 1e999999999, "number": 1e999999999}')
    yield "260,000 fractions", post(players, {"names": [0.5] * 260_000})
    for name, formula, fields in (
        ("38 powers", "+".join(f"place^.{power}" for power in range(11, 49)), range(993, 1001)),
        ("6 powers, allowed", "+".join(f"place^.{power}" for power in range(11, 17)), [1000]),
        ("a long sum, allowed", "+".join(["place"] * 50), range(993, 1001)),
    ):
        yield name, post(f"{home}/points-preview", {"formula": formula, "field_sizes": [*fields]})
    yield "a long query", club.api.build_request("GET", f"{home}/hands?{'a=1&' * 10_000}")

    results = f"/seasons/{made(f'{home}/seasons', name='Spring')}/results"
    for name, file in (
        ("a million cells in a row", _workbook(b"<row", b"<c><v>1</v></c>" * 10**6)),
        ("400,000 styles", _workbook(b"<cellXfs", b"<xf/>" * 400_000)),
    ):
        yield name, club.api.build_request("POST", results, files={"file": file})
    for name, body in _multipart_bodies():
        yield f"upload, {name}", _post(club.api, f"{home}/imports", body, _MULTIPART)


def _workbook(start: bytes, content: bytes) -> bytes:
    """Return a workbook with this content put into the first element that begins with `start`."""
    book, plain, filled = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.worksheets[0].append([1])
    book.save(plain)
    opening = re.compile(start + rb"[^>]*>")
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(filled, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, opening.sub(lambda tag: tag[0] + content, old.read(name), 1))
    return filled.getvalue()


def _multipart_bodies() -> Iterator[tuple[str, str]]:
    part = '--b\r\nContent-Disposition: form-data; name="text"{}\r\n\r\n{}\r\n'
    yield "15,000 fields", part.format("", "x") * 15_000 + "--b--"
    yield "15,000 files", part.format('; filename="a"', "x") * 15_000 + "--b--"
    yield "100,000 bare parts", "--b\r\n\r\nx\r\n" * 100_000 + "--b--"
    yield "a text of 50 MB", part.format("", "x" * 50 * 2**20) + "--b--"


def _form_requests(club: LiveClub, pages: httpx.Client) -> _Requests:
    reset = str(club.reset_path)
    hidden = re.findall(r'type="hidden" name="(\S+)" value="(\S*)"', pages.get(reset).text)
    pages.post(reset, data=dict(hidden) | {"password": PASSWORD})
    pages.get("/account").raise_for_status()
    pages.headers["X-CSRFToken"] = pages.cookies["csrftoken"]
    home = f"/c/{club.slug}"
    yield "form, 250,000 fields", _post(pages, "/login", "a=1&" * 250_000, _FORM)
    yield (
        "form, a long password",
        _post(pages, "/login", f"username=a&password={'x' * 10**6}", _FORM),
    )
    yield "form, a long name", _post(pages, "/clubs/new", f"name={'%C3%A9' * 170_000}", _FORM)
    lines = "".join(f"{number}\n" for number in range(150_000))
    yield "form, 150,000 names", _post(pages, f"{home}/people", f"names={lines}", _FORM)
    yield "form, 150,000 chips", _post(pages, f"{home}/settings", f"chip_set={lines}", _FORM)
    for name, body in _multipart_bodies():
        yield f"form, {name}", _post(pages, "/login", body, _MULTIPART)


def _cost(
    server: psutil.Process, client: httpx.Client, request: httpx.Request
) -> tuple[int, float, float]:
    """Return the answer's status, the server's CPU seconds, and its peak megabytes meanwhile."""
    before, peak = sum(server.cpu_times()[:2]), server.memory_info().rss
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(client.send, request)
        while wait([answer], timeout=0.01).not_done:
            peak = max(peak, server.memory_info().rss)
    return answer.result().status_code, sum(server.cpu_times()[:2]) - before, peak / 1e6


@click.command()
def main() -> None:
    faults = []
    with temporary_site(scaled=False) as site:
        server, club = psutil.Process(site.serve().child.pid), site.new_club()
        pages = httpx.Client(base_url=site.url, timeout=60, trust_env=False)
        for name, request in (*_json_requests(club), *_form_requests(club, pages)):
            status, seconds, megabytes = _cost(server, pages, request)
            print(f"{name:32} {status} {seconds:5.2f} s of CPU {megabytes:4.0f} MB", flush=True)
            was_read = status in (200, 400, 413, 422)
            if not was_read or seconds > MAX_CPU_SECONDS or megabytes > MAX_MEGABYTES:
                faults.append(name)
    if faults:
        raise click.ClickException(f"Too costly, or not read: {'; '.join(faults)}.")


if __name__ == "__main__":
    main()
