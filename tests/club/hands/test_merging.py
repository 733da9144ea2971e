"""One hand from many uploads."""

import pytest

from club.common.caller import Caller
from club.hands.models import Hand
from club.hands.privacy import all_seen_by, seen_by
from club.hands.selectors.exports import export
from club.hands.services.imports import name_exporter, undo_import
from club.members.services.players import claim_player
from poker import formats
from tests.club.hands.histories import showdown, steal
from tests.club.hands.store import cards_seen, nets, upload
from tests.poker.formats.pokernow import logs
from tests.poker.play import record


def game(hands, *, own=None, id=True, after=()):
    yours = [f"Your hand is {own}"] if own else []
    played = [logs.hand(*yours, *logs.STEAL, number=n, id=id) for n in range(1, hands + 1)]
    return logs.log(*[line for hand in played for line in hand], *after)


@pytest.mark.parametrize("id", [True, False])
def test_a_longer_export_adds_only_its_new_hands(manager, club, id):
    counts = [upload(manager, game(hands, id=id)).counts for hands in (10, 10, 15)]

    assert counts == [
        {"new": 10, "ok": 10},
        {"duplicate": 10},
        {"duplicate": 10, "new": 5, "ok": 5},
    ]
    assert nets(club)["Ann"] == 15 * 15


def test_each_members_cards_stay_theirs(manager, member, scorekeeper):
    upload(manager, steal(1))
    upload(member, steal(1, dealt="Bob [7c 2d]"))

    hand = Hand.objects.get()
    assert cards_seen(hand, manager) == {"Ann": "AsAh"}
    assert cards_seen(hand, member) == {"Bob": "7c2d"}
    assert cards_seen(hand, scorekeeper) == {}


def test_an_upload_cannot_probe_for_anothers_cards(manager, member):
    upload(manager, steal(1))

    guesses = [upload(member, steal(1, dealt=f"Ann [{each}]")) for each in ("As Ah", "Kd Kc")]

    assert [each.counts for each in guesses] == [{"duplicate": 1}] * 2
    assert cards_seen(Hand.objects.get(), manager) == {"Ann": "AsAh"}


@pytest.mark.parametrize("other", [steal(1, to=40), showdown(1)])
def test_one_id_with_other_play_is_a_conflict_and_changes_nothing(manager, member, other):
    upload(manager, steal(1))
    hand = Hand.objects.get()

    done = upload(member, other)

    assert done.counts == {"conflict": 1}
    assert done.notes.get().hand == hand
    assert Hand.objects.get().log == hand.log
    assert cards_seen(hand, member) == {}


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_cards_shown_after_one_export_come_and_go_with_the_other(manager, order, run_tasks):
    texts = [game(1), game(1, after=["Ann shows a 7♠, 2♦."])]
    done = {at: upload(manager, texts[at]) for at in order}
    assert list(Hand.objects.get().public_record().shown_cards()) == [1]

    undo_import(upload=done[1], caller=Caller(user=manager.user))
    run_tasks()

    assert Hand.objects.get().public_record().shown_cards() == {}


@pytest.mark.parametrize("to", formats.WRITERS)
@pytest.mark.parametrize(
    "text", [game(3), game(3, id=False), steal(1)], ids=["ids", "no ids", "ps"]
)
def test_our_own_export_is_nothing_new(manager, club, text, to):
    new = upload(manager, text).counts["new"]

    exported = "".join(export(club.hands.all(), Caller(user=manager.user), to, print))

    assert upload(manager, exported).counts == {"duplicate": new}


def test_hands_without_id_or_time_that_were_played_alike_are_all_kept(manager):
    alike = [record("p3 f, p1 f", cards=cards) for cards in ("AsAh", "KsKh", "QsQh")]
    one, two = ("".join(formats.write(each, "phh", print)) for each in (alike[:2], alike[2:]))

    assert upload(manager, one).counts["new"] == 2
    assert upload(manager, two).counts["new"] == 1
    assert upload(manager, one, two).counts == {"duplicate": 3}


def test_your_hand_is_nobodys_until_the_uploaders_player_is_known(manager, member, club, run_tasks):
    upload(member, game(1, own="A♠, K♦"))
    hand = Hand.objects.get()
    assert cards_seen(hand, member) == {}

    claim_player(member=member, player=club.players.get(name="Bob"))
    run_tasks()

    assert cards_seen(hand, member) == {"Bob": "AsKd"}
    assert cards_seen(hand, manager) == {}


def test_your_hand_is_the_uploaders_players_at_once(member, club):
    upload(member, game(1))
    claim_player(member=member, player=club.players.get(name="Cy"))

    upload(member, game(2, own="A♠, K♦"))

    assert [cards_seen(hand, member) for hand in club.hands.all()] == [{"Cy": "AsKd"}] * 2


def test_the_uploader_may_say_whose_export_it_is_and_correct_that(member, club, run_tasks):
    done = upload(member, game(1, own="A♠, K♦"))

    for name in ("Ann", "Cy"):
        name_exporter(
            upload=done, caller=Caller(user=member.user), player=club.players.get(name=name)
        )
        run_tasks()
        assert cards_seen(Hand.objects.get(), member) == {name: "AsKd"}


def test_claiming_a_player_hands_over_no_cards(manager, member, club, run_tasks):
    upload(manager, steal(1))

    claim_player(member=member, player=club.players.get(name="Ann"))
    run_tasks()

    assert cards_seen(Hand.objects.get(), member) == {}


def test_two_real_exports_of_one_game(manager, member, scorekeeper, club, corpus):
    (first,), (second,) = (corpus.glob(f"pokernow/logs/log-06{n}-*") for n in (6, 7))
    upload(manager, first)
    before = [
        seen_by(hand, Caller(user=manager.user)).hole_cards()
        for hand in club.hands.order_by("pk")[:40]
    ]

    done = upload(member, second)

    assert done.counts == {"duplicate": 266}
    hands = list(club.hands.order_by("pk"))
    assert len(hands) == 266
    seen = [all_seen_by(hands, Caller(user=who.user)) for who in (manager, member, scorekeeper)]
    assert [each.hole_cards() for each in seen[0][:40]] == before
    holders = [
        {s.name for r in each for s in r.seats if s.number in r.hole_cards()} for each in seen
    ]
    assert [len(each) for each in holders] == [1, 0, 0]  # the second export holds no own cards
    for own, other, public in zip(*seen, strict=True):
        for seat in own.hole_cards():
            assert other.known_cards().get(seat) == public.known_cards().get(seat)
