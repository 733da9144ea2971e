"""How a file's hands are told apart and put in order."""

import io

import pytest

from poker import formats
from poker.audit.settling import audit
from tests.poker.formats.pokerstars.texts import hand, numbered
from tests.poker.formats.support import read


def ids(items):
    return [int(item.source.hand_id) for item in items]


@pytest.mark.parametrize("gap", ["\n", "\n\n\n\n", "\n\n*********** # 2 **************\n"])
def test_whatever_lies_between_hands_is_skipped(gap):
    text = "Transcript for your last hands\n\n" + gap.join(numbered(n).strip() for n in (1, 2))

    assert [(audit(each).status, each.source.hand_id) for each in read(text)] == [
        ("ok", "1"),
        ("ok", "2"),
    ]


def test_a_hand_cut_off_in_mid_line_does_not_spoil_the_next():
    first = numbered(1)
    items = read(first[: first.index("to 30") + 4] + numbered(2))

    assert [audit(each).status for each in items] == ["incomplete", "ok"]


def test_a_hand_that_has_lost_its_header_is_reported():
    first, lost, last = read(numbered(1) + numbered(2).partition("\n")[2] + numbered(3))

    assert ids([first, last]) == [1, 3]
    assert (lost.line, lost.code) == (20, "unreadable")


def test_a_file_written_newest_first_is_read_from_its_end():
    items = read("".join(numbered(n, minute=n) for n in (3, 2, 1)))

    assert ids(items) == [1, 2, 3]
    assert [item.source.line for item in items] == [39, 20, 1]


def test_a_quoted_mail_is_read():
    [record] = read("".join(f"> {line}\n" for line in hand().splitlines()))

    assert audit(record).status == "ok"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_long_file_read_in_pieces_gives_what_the_whole_gives(encoding, step):
    text = "".join(numbered(n, minute=n % 60) for n in range(420)[::step])
    stream = io.BytesIO(text.replace("\n", "\r\n").encode(encoding))

    pieces = formats.cut(stream, 100)
    parts = [list(formats.read(stream, piece)) for piece in pieces]

    assert len(pieces) > 2
    assert [piece.first_index for piece in pieces] == [ids(part)[0] for part in parts]
    assert [item for part in parts for item in part] == list(formats.read(stream))
