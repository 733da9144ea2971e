"""Requests that only a real server can be sent."""

import pytest

FILE = b'--b\r\nContent-Disposition: form-data; name="file"; %s\r\n\r\nx\r\n--b--\r\n'


@pytest.fixture(scope="module")
def site_club(server):
    club = server.new_club()
    with club.api:
        yield club


def add_player(club, content, content_type="application/json"):
    url, headers = f"/clubs/{club.slug}/players?a=%41", {"Content-Type": content_type}
    return club.api.post(url, content=content, headers=headers)


@pytest.mark.parametrize("charset", ["=hex", "=utf-16", "=nonsense", "*=nonsense''%41"])
def test_a_request_is_read_as_utf_8_whatever_charset_it_names(site_club, charset):
    answer = add_player(site_club, '{"names": ["Ž"]}', f"application/json; charset{charset}").json()

    assert [player["name"] for player in answer["new"] + answer["known"]] == ["Ž"]


def test_a_chunked_body_is_read_whole(site_club):
    answer = add_player(site_club, iter([b'{"names": ', b'["Chunk"]}'])).json()

    assert answer["new"][0]["name"] == "Chunk"


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("multipart/form-data", FILE % b'filename="a"'),
        ("multipart/form-data; boundary=other", FILE % b'filename="a"'),
        ("multipart/form-data; boundary=b", FILE % b"filename*=nonsense''%41"),
        ("multipart/form-data; boundary=b", (FILE % b'filename="a"')[:-12]),
    ],
)
def test_a_broken_upload_is_refused(site_club, content_type, body):
    url = f"/clubs/{site_club.slug}/imports"

    response = site_club.api.post(url, content=body, headers={"Content-Type": content_type})

    assert response.status_code == 400
    assert response.headers["Content-Type"] == "application/problem+json"
