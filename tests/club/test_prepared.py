from contextlib import suppress
from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction

from club.members.models import Player
from club.prepared import atomic_in_few_trips, insert, update


def names(club):
    return sorted(club.players.values_list("name", flat=True))


def test_a_query_sees_the_writes_before_it_and_the_last_ones_are_kept(club):
    eva, jan = Player(club=club, name="100% Eva;"), Player(club=club, name="Jan")

    with atomic_in_few_trips():
        insert([eva, jan])
        assert names(club) == ["100% Eva;", "Jan"]
        eva.name, jan.name = "Eve", "Johan"
        update([eva, jan], "name")

    assert names(club) == ["Eve", "Johan"]


def test_rows_updated_together_each_get_their_own_values(club):
    eva, jan, kim = players = [Player(club=club, name=name) for name in ("Eva", "Jan", "Kim")]
    insert(players)
    eva.name, jan.name, jan.merged_into, jan.is_unmatched = "{Eve}", "1", kim, True

    update([eva, jan], "name", "merged_into", "is_unmatched")

    assert set(club.players.values_list("name", "merged_into", "is_unmatched")) == {
        ("{Eve}", None, False),
        ("1", kim.pk, True),
        ("Kim", None, False),
    }


@pytest.mark.django_db(transaction=True)
def test_the_commit_runs_the_hooks_and_one_that_is_refused_keeps_nothing(club):
    heard = []

    def add(name, **fields):
        with atomic_in_few_trips():
            transaction.on_commit(lambda: heard.append(name))
            insert([Player(club=club, name=name, **fields)])

    add("Eva")
    with pytest.raises(IntegrityError):
        add("Jan", merged_into_id=uuid4())  # a foreign key is checked at the commit
    add("Kim")

    assert heard == names(club) == ["Eva", "Kim"]


def test_a_write_is_rolled_back_with_the_block_that_made_it(club):
    def add_and_fail(block, name):
        with block():
            insert([Player(club=club, name=name)])
            raise LookupError

    with atomic_in_few_trips():
        insert([Player(club=club, name="Kept")])
        with suppress(LookupError):
            add_and_fail(transaction.atomic, "Inner")
    with pytest.raises(LookupError):
        add_and_fail(atomic_in_few_trips, "Outer")
    insert([Player(club=club, name="Later")])

    assert names(club) == ["Kept", "Later"]
