"""A file's encoding is found, or obeyed, wherever in the file it first matters."""

import io

import pytest

from poker import formats
from poker.formats.text import Text
from tests.poker.formats.pokernow.test_saved_again import opened_as_windows_1252
from tests.poker.formats.samples import SAMPLES
from tests.poker.formats.support import essence, read

history = SAMPLES["pokerstars"]
LONG_ASCII = history("Bob").encode() * 100


def text_of(data, encoding=""):
    return Text(io.BytesIO(data), encoding=encoding).whole()


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[(name, "utf-8") for name in ("Ödön", "李雷", "Ã©")],
        *[(name, "cp1252") for name in ("Søren", "Michèle", "José", "Määttä")],
        *[(name, "cp1250") for name in ("Šťastný", "Dvořák", "Świątek")],
        ("Сергей Петров", "cp1251"),
    ],
)
@pytest.mark.parametrize("before", [b"", LONG_ASCII], ids=["at once", "after much ASCII"])
def test_a_name_is_read_wherever_it_first_comes(before, name, encoding):
    assert text_of(before + history(name).encode(encoding)) == before.decode() + history(name)


@pytest.mark.parametrize("sign", "€£¥")
def test_a_currency_sign_is_not_taken_for_a_letter(sign):
    clean = SAMPLES["ggpoker"]("Bob").replace("$", sign)

    assert text_of(clean.encode("cp1252")) == clean


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("shift", range(4))
def test_a_sample_may_end_in_the_middle_of_a_character(encoding, shift):
    clean = "Hand" + " " * shift + ("😀" * 300 + "\n") * 100

    assert text_of(clean.encode(encoding)) == clean


@pytest.mark.parametrize("zeros", [1, 100, 5000])
def test_zeros_left_by_a_crash_do_not_make_a_file_utf_16(zeros):
    assert text_of(bytes(zeros) + history("Zoë").encode("cp1252")) == history("Zoë")


def test_files_of_two_encodings_may_be_joined():
    first, second = history("Świątek"), history("Åsa")

    assert text_of(first.encode() + second.encode("cp1252")) == first + second


def test_a_garbled_name_is_repaired_on_every_line():
    clean = SAMPLES["pokernow"]("Åsa")

    assert text_of(opened_as_windows_1252(clean).encode()) == clean


@pytest.mark.parametrize(("encoding", "first"), [("", "Šťastný"), ("cp1250", "Dvořák")])
def test_all_pieces_of_a_file_are_read_in_one_code_page(encoding, first):
    data = (history(first).encode("cp1250") + LONG_ASCII) + history("Jiří").encode("cp1250")
    stream = io.BytesIO(LONG_ASCII + data)

    pieces = formats.cut(stream, 50, encoding)
    hands = [hand for piece in pieces for hand in formats.read(stream, piece, encoding)]

    assert len(pieces) > 2
    assert essence(hands[-1]) == essence(read(history("Jiří"))[-1])


@pytest.mark.parametrize(
    ("saved", "stated"),
    [("cp1250", "Windows-1250"), ("iso8859-2", "latin2"), ("utf-16-be", "utf-16")],
)
def test_a_stated_encoding_is_obeyed(saved, stated):
    assert text_of(history("Dvořák").encode(saved), stated) == history("Dvořák")


@pytest.mark.parametrize(
    ("data", "stated", "line"),
    [
        (LONG_ASCII + b"\n\xe9\n", "utf-8", LONG_ASCII.count(b"\n") + 2),
        (b"\r\n\x81", "cp1252", 2),
        (history().encode(), "utf-16", 1),
        (history().encode("utf-16"), "cp1250", 1),
    ],
    ids=["late", "unassigned", "too wide", "too narrow"],
)
def test_bytes_that_do_not_fit_the_stated_encoding_are_refused(data, stated, line):
    *_, refusal = formats.read(io.BytesIO(data), encoding=stated)

    assert (refusal.code, refusal.line) == ("wrong_encoding", line)
    assert stated in refusal.message
