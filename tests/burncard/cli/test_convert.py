import pytest
from click.testing import CliRunner

from burncard.cli import main
from poker.cards.deck import parse_cards
from tests.poker.formats.pokernow import logs
from tests.poker.formats.pokerstars.texts import hand
from tests.poker.formats.samples import NETS, SAMPLES
from tests.poker.formats.support import nets, read


def convert(text, to):
    arguments = ["convert", "-", "--to", to]
    return CliRunner().invoke(main, arguments, input=text, catch_exceptions=False)


@pytest.mark.parametrize("to", ["phh", "ohh", "pokerstars"])
@pytest.mark.parametrize("sample", SAMPLES)
def test_any_format_becomes_any_other(sample, to):
    done = convert(SAMPLES[sample](), to)

    assert done.exit_code == 0
    assert [nets(record) for record in read(done.stdout_bytes)] == NETS


def test_what_is_left_out_is_reported_on_standard_error_with_its_line():
    done = convert(hand() + hand().replace("Hold'em", "Razz") + hand(), "phh")

    assert (done.exit_code, len(read(done.stdout))) == (0, 2)
    assert done.stderr == (
        "-:20: hand 2600000001: left out: "
        "Only Hold'em, Omaha and short deck are written, not Razz.\n"
    )


def test_an_unreadable_hand_fails_the_command_but_not_the_other_hands():
    done = convert(hand().replace("Bob: folds", "Bob: dances") + hand(), "ohh")

    assert (done.exit_code, len(read(done.stdout))) == (1, 1)
    assert done.stderr.startswith("-:11: hand 2600000001: unreadable: ")


def test_writing_nothing_is_a_failure():
    assert convert(hand().replace("Hold'em", "Razz"), "ohh").exit_code == 1


def test_an_unknown_format_is_a_wrong_call():
    assert convert(hand(), "xml").exit_code == 2


def test_a_logs_own_cards_go_to_the_player_who_once_showed_them():
    first = logs.hand("Your hand is 7♣, 2♦", *logs.STEAL)
    second = logs.hand("Your hand is A♥, A♠", *logs.STEAL, "Ann shows a A♥, A♠.", number=2)

    records = read(convert(logs.log(*first, *second), "pokerstars").stdout)

    assert records[0].hole_cards() == {1: parse_cards("7c2d")}


def test_times_without_a_zone_are_noted_once_for_a_file():
    done = convert(SAMPLES["888poker"](), "ohh")

    [note] = done.stderr.splitlines()
    assert note.endswith("note: The time has no known time zone, so it is taken as UTC.")
    assert done.exit_code == 0
