"""Each service and selector refuses a caller without the right, whatever view calls it."""

import pytest

from club.common.caller import Caller
from club.common.errors import Forbidden
from club.hands.models import Failure, Hand
from club.hands.selectors.imports import failures_of, get_original, imports_of
from club.hands.selectors.sharing import own_links
from club.hands.services import imports, noted_cards, picks, sharing
from tests.club.hands.histories import showdown
from tests.club.hands.store import upload


def test_a_caller_without_the_right_is_refused(club, manager, scorekeeper, member, outsider):
    done = upload(member, showdown(1, paid="Cy"))
    hand = Hand.objects.get()
    link = sharing.share_hand(caller=Caller(user=member.user), hand=hand)
    failure = Failure.objects.create(club=club, hand=hand)
    refused = [
        (outsider.user, imports.receive_upload, {"club": club, "files": [], "text": "x"}),
        (outsider.user, imports_of, {"club": club}),
        (outsider.user, sharing.share_hand, {"hand": hand}),
        (outsider.user, own_links, {"hand": hand}),
        (outsider.user, noted_cards.note_cards, {"hand": hand, "seat": 1, "cards": ()}),
        (scorekeeper.user, imports.undo_import, {"upload": done}),
        (scorekeeper.user, imports.read_again, {"upload": done}),
        (scorekeeper.user, imports.retry, {"failure": failure}),
        (scorekeeper.user, failures_of, {"club": club}),
        (scorekeeper.user, picks.pick_side, {"hand": hand, "pick": "engine"}),
        (scorekeeper.user, sharing.revoke_link, {"link": link}),
        (manager.user, imports.name_exporter, {"upload": done, "player": None}),
        (manager.user, get_original, {"upload": done, "number": 0}),
    ]

    for user, call, arguments in refused:
        with pytest.raises(Forbidden):
            call(caller=Caller(user=user), **arguments)
