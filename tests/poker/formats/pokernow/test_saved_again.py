"""A log that has been through a spreadsheet reads as the download does."""

import pytest

from poker.history.packing import pack
from tests.poker.formats.pokernow.logs import BLINDS, CHECK_DOWN, LIMPS, STEAL, as_csv, hand, rows
from tests.poker.formats.support import read

HEADER = ["entry", "at", "order"]
SHOWDOWN = [*BLINDS, *LIMPS, *CHECK_DOWN, "Ann shows a A♥, A♠.", "Ann collected 30 from pot"]
CHANGES = "Game Config Changes\n* Allow Straddle: off » on"
OLDEST_FIRST = rows(
    [CHANGES, *hand("Your hand is A♥, A♠", *SHOWDOWN), *hand(*STEAL, number=2, id=False)],
    names={"Bob": "Žofie; a, b"},
)
NEWEST_FIRST = OLDEST_FIRST[::-1]
DOWNLOAD = as_csv([HEADER, *NEWEST_FIRST])


def rounded(table, order="1.77E+14"):
    return [[entry, at, order] for entry, at, _ in table]


def opened_as_windows_1252(text):
    return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in text.encode())


SAVED = {
    "semicolons": as_csv([HEADER, *rounded(NEWEST_FIRST, "1,77E+14")], ";"),
    "tabs": as_csv([HEADER, *NEWEST_FIRST], "\t"),
    "oldest first": as_csv([HEADER, *OLDEST_FIRST]),
    "sorted by entry": as_csv([HEADER, *sorted(NEWEST_FIRST)]),
    "rounded and oldest first": as_csv([HEADER, *rounded(OLDEST_FIRST)]),
    "rounded and written out": as_csv([HEADER, *rounded(OLDEST_FIRST, "177000000000000")]),
    "rounded and sorted by time": as_csv(
        [HEADER, *sorted(rounded(NEWEST_FIRST), key=lambda row: row[1])]
    ),
    "header sorted to the bottom": as_csv([*OLDEST_FIRST, HEADER]),
    "columns moved": as_csv(
        [[order, "", entry, at] for entry, at, order in [HEADER, *NEWEST_FIRST]]
    ),
    "no order column": as_csv([row[:2] for row in [HEADER, *NEWEST_FIRST]]),
    "title and empty rows": f"sep=,\nFriday,,\n,,\n{DOWNLOAD},,\n",
    "two downloads joined": DOWNLOAD + DOWNLOAD,
    "indented with CRLF": "".join(f"    {line}  \r\n" for line in DOWNLOAD.splitlines()),
    "opened as Windows-1252": opened_as_windows_1252(DOWNLOAD),
}


def essence(text):
    return [
        (pack(record), record.seats, record.source.started_at, record.source.unplaced_cards)
        for record in read(text)
    ]


@pytest.mark.parametrize("way", SAVED)
def test_a_log_saved_again_gives_the_same_hands(way):
    assert len(essence(DOWNLOAD)) == 2
    assert essence(SAVED[way]) == essence(DOWNLOAD)


def test_a_cell_that_never_ends_is_refused_with_its_line():
    [item] = read('entry,at,order\n"open' + "x\n" * 100_000)

    assert (item.line, item.message) == (2, "A quotation mark opens a cell that never ends.")
