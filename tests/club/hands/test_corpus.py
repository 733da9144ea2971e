"""Real files, each imported into a fresh club. BURNCARD_TEST_EVERY_FILE=1 takes all of them."""

import json
import os
from collections import Counter, defaultdict
from decimal import Decimal

import pytest
from django.db.models import Sum

from club.members.services.clubs import create_club
from club.stats.services.all_ins import adjust_some
from poker import formats
from poker.audit.settling import audit
from poker.history.record import HandRecord
from tests.club.hands.store import upload
from tests.support.cast import api_as

EVERY = {"pokerstars": 14, "pokernow": 24, "ggpoker": 9, "pluribus": 67, "phh": 4, "ohh": 3}


def expected_by_file(folder):
    hands = defaultdict(dict)
    for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines():
        hand = json.loads(line)
        hands[hand["file"]][hand["index"]] = hand
    return hands


def expected_nets(path, expected, uploader):
    """By name. Where the site has ids, a player keeps the first name that they played under.

    The corpus vouches for no result in a few finished hands. Those count as the audit has them.
    """
    nets, first_names, seen = Counter(), {}, set()
    with path.open("rb") as content:
        for index, hand in enumerate(formats.read(content)):
            if not isinstance(hand, HandRecord):
                continue
            payout = None if index in expected else audit(hand).payout
            if index not in expected and payout is None:
                continue
            if hand.variant is None and not hand.claim:  # no engine here can settle it
                continue
            source = hand.source
            if source.id_is_global and source.hand_id in seen:
                continue
            seen.add(source.hand_id)
            for place, seat in enumerate(hand.seats, 1):
                name = first_names.setdefault(seat.site_id or seat.name, seat.name)
                key = place if path.suffix.startswith(".phh") else seat.number
                if name == "Hero" or not source.anonymous:
                    nets[uploader if name == "Hero" else name] += (
                        Decimal(payout.nets[seat.number]) / 100
                        if payout
                        else Decimal(expected[index]["net"][str(key)])
                    )
    return nets


def unbalanced_all_ins(club):
    """The hands whose all-in adjusted results are missing, or do not add up as their nets do."""
    waiting = list(club.hands.filter(luck_pending=True).values_list("pk", flat=True))
    while adjust_some(club_id=club.pk):
        pass
    sums = club.hands.filter(pk__in=waiting).annotate(luck=Sum("seats__luck"))
    return [hand.log for hand in sums if hand.luck != 0]


@pytest.mark.timeout(900)
@pytest.mark.parametrize("site", EVERY)
def test_nets_are_the_sums_of_the_expected_hands_and_all_ins_add_up(corpus, manager, site):
    api, wrong = api_as(manager), {}
    files = sorted(expected_by_file(corpus / site).items())
    sample = files if os.environ.get("BURNCARD_TEST_EVERY_FILE") else files[:: EVERY[site]]
    for number, (name, expected) in enumerate(sample):
        club = create_club(slug=f"fresh-{number}", name="Fresh", manager=manager.user)
        done = upload(club.members.get(), corpus / site / name)
        answer = api.get(f"/api/v1/clubs/{club.slug}/stats")
        found = Counter()
        for row in json.loads(answer.content, parse_float=Decimal)["results"]:
            found[row["player"]] += row["net"]
        found.subtract(expected_nets(corpus / site / name, expected, manager.user.username))
        assert unbalanced_all_ins(club) == [], name
        if done.status != "done" or any(found.values()):
            wrong[name] = done.counts, {player: gap for player, gap in found.items() if gap}

    assert sample
    assert wrong == {}
