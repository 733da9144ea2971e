import json
import logging
import uuid

import pytest

from burncard.server.logs import JsonFormatter, TextFormatter
from club.members.secrets import new_secret


def line(formatter, message, error=None):
    info = error and (type(error), error, None)
    return formatter().format(logging.LogRecord("x", logging.ERROR, "", 0, message, (), info))


@pytest.mark.parametrize("formatter", [JsonFormatter, TextFormatter])
@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("Eva holds {}.", "AsTd"),
        ("['{}', '7c']", "Kh"),
        ("Your hand is {}, 4♠", "10♥"),
        pytest.param("Bearer {}", new_secret("bc_"), id="token"),
        ("Cannot reach redis://:{}@cache/0", "hunter2"),
        ("null value\nDETAIL: Failing row contains ({})", "12, 51"),
    ],
)
def test_no_card_or_secret_reaches_the_log(formatter, text, private):
    quoted = text.format(private)

    logged = line(formatter, quoted, ValueError(quoted))

    assert private not in logged
    assert json.dumps(private)[1:-1] not in logged
    assert "ValueError" in logged


def test_ids_stay_so_that_a_fault_can_be_traced():
    message = f"Hand {uuid.uuid4()} failed"

    assert json.loads(line(JsonFormatter, message))["message"] == message


def test_a_request_is_logged_by_its_route_without_its_query(client, db, caplog):
    with caplog.at_level(logging.INFO, "burncard.requests"):
        client.get("/reset/abc?cards=AsTd")

    (entry,) = [json.loads(JsonFormatter().format(record)) for record in caplog.records]
    assert (entry["method"], entry["route"], entry["status"]) == (
        "GET",
        "/reset/<slug:secret>",
        404,
    )
    assert "abc" not in str(entry)
    assert "cards" not in str(entry)
