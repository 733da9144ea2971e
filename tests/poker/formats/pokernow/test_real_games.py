from functools import cache

import pytest

from poker import formats
from poker.audit.settling import audit, public_record
from poker.formats.pokernow.ledger import compare_ledger
from poker.formats.pokernow.own_cards import exporter_ids, place_own_cards
from poker.history.packing import pack


@cache
def items_of(corpus, pattern):
    [path] = (corpus / "pokernow").glob(pattern)
    with path.open("rb") as stream:
        return list(formats.read(stream))


@pytest.mark.parametrize("number", ["058", "066"])
def test_a_ledger_matches_its_log_for_every_player(corpus, number):
    [ledger] = items_of(corpus, f"ledgers/ledger-{number}-*")
    records = items_of(corpus, f"logs/log-{number}-*")

    balances = compare_ledger(ledger, [(record, audit(record).payout.nets) for record in records])

    assert {stay.name for stay in ledger.stays if stay.net} & {each.name for each in balances}
    assert [each for each in balances if each.stated != each.played] == []


def test_two_downloads_of_one_game_give_the_same_public_hands(corpus):
    first, second = (
        [
            (record.source.hand_id, record.seats, pack(public_record(record, audit(record))))
            for record in items_of(corpus, f"logs/log-{number}-*")
        ]
        for number in ("066", "067")
    )

    assert first == second


def test_own_cards_fit_every_hand_once_their_holder_is_found(corpus):
    records = items_of(corpus, "logs/log-066-*")
    holders = exporter_ids(records)
    placed = [place_own_cards(record, holders) for record in records]

    assert len(holders) == 1
    assert not any(record.source.unplaced_cards for record in placed)
    assert {audit(record).status for record in placed} == {"ok"}
