from itertools import permutations

import pytest

from club.common.errors import Conflict, Invalid
from club.members.selectors.people import ids_of
from club.members.services.clubs import remove_member
from club.members.services.links import accept_invite, invite
from club.members.services.merges import merge_players, undo_merge
from club.members.services.players import claim_player, player_named, player_of
from club.members.services.roster import add_alias, add_players
from tests.api.tables.tables import Table
from tests.club.hands.store import store
from tests.poker.play import record
from tests.support.cast import api_as


@pytest.fixture
def merge(manager, as_manager):
    def by_name(name, into):
        player, other = (player_named(club=manager.club, name=each) for each in (name, into))
        return merge_players(as_manager, player=player, into=other)

    return by_name


def goes_by(club):
    return {player.name: player.current.name for player in club.players.all()}


def seats(api, hand_id, field):
    return [seat[field] for seat in api.get(f"/api/v1/hands/{hand_id}").json()["seats"]]


def nets(api):
    return {
        row["player"]: row["net"]
        for row in api.get("/api/v1/clubs/riverside/stats").json()["results"]
    }


def test_a_merge_moves_hands_and_totals_and_undoing_it_puts_them_back(
    manager, manager_api, merge, as_manager
):
    (hand,) = store(manager, record("p3 f, p1 f"))

    made = merge("p2", "Eva")
    assert seats(manager_api, hand.public_id, "player") == ["p1", "Eva", "p3"]
    assert nets(manager_api) == {"p1": -5, "Eva": 5, "p3": 0}

    undo_merge(as_manager, merge=made)
    assert seats(manager_api, hand.public_id, "player") == ["p1", "p2", "p3"]
    assert nets(manager_api) == {"p1": -5, "p2": 5, "p3": 0}
    with pytest.raises(Conflict):
        undo_merge(as_manager, merge=made)


def test_two_who_sat_in_one_hand_stay_two_even_by_way_of_a_third(club, manager, merge):
    store(manager, record("p3 f, p1 f"))
    merge("p1", "Eva")

    for pair in [("p1", "p2"), ("p2", "Eva"), ("Eva", "p2")]:
        with pytest.raises(Conflict) as refusal:
            merge(*pair)
        assert refusal.value.code == "played_together"
    assert club.merges.count() == 1


def test_a_merge_cannot_go_round_in_a_circle(merge):
    merge("a", "b")

    with pytest.raises(Invalid):
        merge("b", "a")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_merges_can_be_undone_in_any_order(club, member, merge, order, as_manager):
    add_players(as_manager, club=club, names=list("abcd"))
    claim_player(member=member, player=club.players.get(name="a"))
    made = [merge("a", "b"), merge("b", "c"), merge("c", "d")]
    assert len(ids_of(club.players.get(name="a"))) == 4

    for undone, index in enumerate(order, 1):
        undo_merge(as_manager, merge=made[index])
        # Each goes by the first name from theirs on whose merge no longer stands.
        ends = sorted([*order[:undone], 3])
        expected = {
            name: "abcd"[next(e for e in ends if e >= at)] for at, name in enumerate("abcd")
        }
        assert goes_by(club) == expected
        assert player_of(member=member).name == expected["a"]


def test_two_members_players_are_not_merged_while_both_are_members(
    manager, member, merge, as_manager
):
    player_of(member=manager), player_of(member=member)

    with pytest.raises(Conflict) as refusal:
        merge("Mel", "Mara")

    assert refusal.value.code == "both_members"
    remove_member(as_manager, member=member)
    assert merge("Mel", "Mara").into.member == manager


@pytest.mark.parametrize("route", ["merge", "alias", "invitation", "link"])
def test_becoming_a_player_hands_over_no_card(
    club, manager, member, merge, run_tasks, route, as_manager
):
    if route == "alias":
        add_alias(as_manager, player=player_of(member=member), site="?", name="p1")
    (uploaded,) = store(manager, record("p3 f, p1 f", cards="AsAh KsKh QsQh"))
    table = Table(api_as(manager), stacks={})
    table.sit(1, player="Mel" if route == "alias" else "p1")
    table.sit(2)
    table.deal()
    dealt = table.fold_round()["id"]

    if route == "merge":
        merge("p1", player_of(member=member).name)
    elif route == "invitation":
        link, _ = invite(as_manager, club=manager.club, player=club.players.get(name="p1"))
        accept_invite(link=link, user=member.user)
    elif route == "link":
        claim_player(member=member, player=club.players.get(name="p1"))
    run_tasks()

    api, own = api_as(member), str(player_of(member=member).pk)
    for hand_id in (uploaded.public_id, dealt):
        assert seats(api, hand_id, "player_id")[0] == own
        assert not any(seats(api, hand_id, "cards"))
    assert seats(api_as(manager), uploaded.public_id, "cards")[0] == ["As", "Ah"]
    assert seats(table.clients[1], dealt, "cards")[0]


@pytest.mark.parametrize("survivors_member", [None, "removed", "active"])
def test_a_member_returns_to_the_player_into_whom_theirs_was_merged(
    club, member, scorekeeper, as_manager, merge, survivors_member
):
    player_of(member=member)
    if survivors_member:
        claim_player(member=scorekeeper, player=player_named(club=club, name="Melanie"))
    for each in [member, scorekeeper] if survivors_member == "removed" else [member]:
        remove_member(as_manager, member=each)
    made = merge("Mel", "Melanie")

    accept_invite(link=invite(as_manager, club=club)[0], user=member.user)

    own = club.players.filter(member=member).values_list("name", flat=True)
    assert own.first() == (None if survivors_member == "active" else "Melanie")
    undo_merge(as_manager, merge=made)
    assert player_of(member=member).name == "Mel"


def test_players_who_were_anonymised_as_one_part_under_two_names(club, manager_api, merge):
    made = merge("Evie", "Eva")
    manager_api.post(f"/api/v1/players/{made.into_id}/anonymise", {"name": "Eva"})

    undone = manager_api.post(f"/api/v1/merges/{made.pk}/undo").json()

    assert (undone["player"], undone["into"]) == ("Anonymous 2", "Anonymous 1")
    assert goes_by(club) == {"Anonymous 1": "Anonymous 1", "Anonymous 2": "Anonymous 2"}
