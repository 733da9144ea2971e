"""A file gives the same hands however it was saved, and whatever its players are called."""

import codecs
import textwrap

import pytest

from tests.poker.formats.samples import NAMES, NETS, SAMPLES
from tests.poker.formats.support import essence, nets, read

SAVED = {
    "with a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian, CRLF": lambda text: (
        codecs.BOM_UTF16_BE + text.replace("\n", "\r\n").encode("utf-16-be")
    ),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CRLF twice converted": lambda text: text.replace("\n", "\r\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no last line end": str.rstrip,
    "indented": lambda text: "\n\n" + textwrap.indent(text, "    "),
    "indented with tabs": lambda text: textwrap.indent(text, "\t"),
    "copied from a web page": lambda text: textwrap.indent(text, "  ").replace(" ", "\xa0"),
    "in a code fence": lambda text: f"```\n{text}\n```\n",
    "padded by a crash": lambda text: text + "\0" * 100,
}


def contents(records):
    return [(essence(record), record.source.started_at) for record in records]


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_file_reads_the_same_however_it_was_saved(sample, way):
    clean = SAMPLES[sample]("Žofie")

    assert contents(read(SAVED[way](clean))) == contents(read(clean))


@pytest.mark.parametrize("sample", [name for name in SAMPLES if name != "pokernow"])
def test_windows_1252_keeps_its_letters(sample):
    clean = SAMPLES[sample]("Žofié")

    assert contents(read(clean, "cp1252")) == contents(read(clean))


def test_a_log_whose_suits_were_lost_to_windows_1252_says_so():
    first, last = read(SAMPLES["pokernow"]().encode("cp1252", "replace"))

    assert nets(first) == NETS[0]
    assert "save it as UTF-8" in last.message


def test_euro_signs_that_were_opened_as_windows_1252_are_put_right():
    clean = SAMPLES["ggpoker"]("Zoë").replace("$", "€")

    assert read(clean.encode().decode("cp1252")) == read(clean)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_name_is_never_taken_for_anything_else(sample, name):
    expected = [{name if who == "Bob" else who: net for who, net in each.items()} for each in NETS]

    assert [nets(record) for record in read(SAMPLES[sample](name))] == expected
