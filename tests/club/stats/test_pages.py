import re
from html import unescape

import pytest

from club.common.caller import Caller
from club.hands.forms import ExporterForm
from club.members.selectors.namesakes import player_labels
from club.members.services.players import claim_player
from club.stats.finding_text import finding_texts
from club.stats.rate_display import signed
from club.stats.services.all_ins import adjust_some
from poker.stats.findings import HABITS, Comparison
from poker.stats.rates import RATES, Ratio
from tests.club.hands.store import store
from tests.club.stats.games import BAD_BEAT, CBET, SHORT, SHOWDOWN, STEAL, WALK, hand
from tests.support.cast import api_as, pages_as
from tests.support.pages import words

pytestmark = pytest.mark.once

STATS = "/c/riverside/stats"
ODD_NAME = '<b>"Al" & co'


@pytest.fixture
def hands(club, manager):
    stored = store(
        manager,
        hand(STEAL, cards="???? ???? AsKs"),
        hand(CBET, names=[ODD_NAME, "p2", "p3"]),
        hand(SHOWDOWN),
        hand(BAD_BEAT, stacks=SHORT, tournament=True),
    )
    adjust_some(club_id=club.pk)
    return stored


@pytest.fixture
def get(manager):
    def get(url, status=200, who=manager, **headers):
        response = pages_as(who).get(url, headers=headers)
        assert response.status_code == status, url
        return response.text

    return get


@pytest.fixture
def player(club, hands):
    return f"{STATS}/{club.players.get(name='p3').pk}"


def row_names(html):
    return [unescape(name) for name in re.findall(r'<th scope="row"><a [^>]*>([^<]*)', html)]


def test_the_club_table_shows_one_game_and_sorts_by_a_heading(hands, get):
    page = get(STATS)

    assert row_names(page) == ["p3", ODD_NAME, "p1", "p2"]
    by_net = unescape(re.search(r'aria-sort="descending"><a href="([^"]*)', page)[1])
    assert row_names(get(STATS + by_net)) == ["p2", "p1", ODD_NAME, "p3"]
    assert row_names(get(f"{STATS}?kind=tournament")) == ["p2", "p3", "p1"]


def test_the_club_table_starts_with_six_figures_and_opens_to_the_rest(hands, get):
    page = get(STATS)
    opened = get(STATS + unescape(re.search(r'href="([^"]*)">All figures', page)[1]))

    assert "Player Hands Net bb/100 VPIP PFR AFq p3 3 +85 +283.3 100% 100% 100% <b>" in words(page)
    assert "100% 3/3 44\u2013100%" in words(opened)
    by_hidden = get(f"{STATS}?sort=-wtsd")
    assert re.search(r'href="([^"]*)">Fewer figures', by_hidden)[1].rstrip("?") == STATS


def test_a_habit_is_put_in_words_and_opens_its_hands(club, manager, member, get):
    others = [hand(WALK, names=["p1", "p2", "Ota"]) for _ in range(20)]
    store(manager, *others, *[hand(STEAL) for _ in range(80)])
    p3 = club.players.get(name="p3")
    claim_player(member=member, player=p3)

    own, theirs = (get(f"{STATS}/{p3.pk}", who=who) for who in (member, manager))
    answer = api_as(member).get(f"/api/v1/players/{p3.pk}/stats/findings").json()

    sentence = "You put chips in before the flop 100% of the time; the club, 0%."
    assert sentence in own
    assert "p3 puts chips in before the flop" in theirs
    assert "VPIP 100% club 0% 80 of 80" in words(own)
    assert "100% at first, 100% lately" in own
    finding, rate = answer["findings"][0], answer["rates"][0]
    assert (finding["text"], finding["value"], finding["club_value"]) == (sentence, 1, 0)
    assert len(api_as(member).get(finding["hands_url"]).json()["results"]) == finding["chances"]
    assert [each["chances"] for each in rate["trend"]] == [40, 40]


def test_every_habit_has_its_words(club):
    found = [Comparison(RATES[key], Ratio(81, 100), 0.58) for habit in HABITS for key in habit]

    texts = finding_texts(found, club.players.create(name="Eva"), Caller())

    assert len(set(texts)) == len(found)
    assert "Eva folds their big blind to a steal 81% of the time; the club, 58%." in texts


def test_a_players_page_has_every_part(player, get):
    page = words(get(player))

    for part in ("Winnings", "By position", "Starting hands", "Against each opponent"):
        assert part in page
    assert "C-bet 50% 1 of 2 · likely 9\u201391%" in page
    assert "3-bet No chance yet" in page


def test_a_player_is_compared_with_the_club_only_where_others_played(player, get):
    assert "is everyone else" in get(player)

    alone = get(f"{player}?position=button")
    assert "By position" in alone
    assert "is everyone else" not in alone


def test_the_grid_and_the_pots_show_an_unshown_hand_to_its_uploader_alone(player, get, member):
    for url in (player, f"{player}/details"):
        assert re.findall(r"cards=(\w+)", get(url)) == ["AKs", "99"]
        assert re.findall(r"cards=(\w+)", get(url, who=member)) == ["99"]


def test_with_many_hands_the_details_follow_the_page(player, get, monkeypatch):
    monkeypatch.setattr("club.stats.views.players.FEW_HANDS", 2)
    page = get(player)

    part = get(unescape(re.search(r'hx-get="([^"]*)', page)[1]), **{"HX-Request": "true"})

    assert ("hand-grid" in page, "hand-grid" in part, "<html" in part) == (False, True, False)


def test_names_stay_text_and_each_kind_of_link_leads_somewhere(hands, player, get):
    links = {}
    for url in (STATS, player, f"/nights/{hands[0].night_id}"):
        page = get(url)
        assert ODD_NAME in words(page)
        assert ODD_NAME not in page
        for link in map(unescape, re.findall(r'<a [^>]*href="([/?][^"]*)', page)):
            kind = re.sub(r"=[^&]*|[0-9a-f-]{36}", "", link)
            links[kind] = url + link if link.startswith("?") else link

    for link in links.values():
        assert "errorlist" not in get(link)


def test_the_recap_is_ready_for_the_chat(hands, get):
    page = words(get(f"/nights/{hands[0].night_id}"))

    assert "Riverside, Friday 14 March 2025 Cash · poker dollars · 3 hands p3 +85" in page
    assert "p2 knocked out p3" in page


def test_a_bad_filter_is_named_and_an_empty_one_explained(player, get):
    for url in (STATS, player, f"{player}/details"):
        assert "Write a date as 2025-01-31." in get(f"{url}?since=soon", 400)
    for url in (STATS, player):
        assert "No hands match" in get(f"{url}?table_size=full")


def test_a_new_club_and_a_new_player_say_what_will_appear(club, get):
    assert "No statistics yet" in get(STATS)
    assert "No hands yet" in get(f"{STATS}/{club.players.create(name='Uma').pk}")


def test_a_win_rate_that_rounds_to_nothing_has_no_sign():
    assert list(map(signed, (1234.56, 0.04, -0.04, -0.06))) == [
        "+1,234.6",
        "0.0",
        "0.0",
        "\u22120.1",
    ]


def test_the_calls_behind_the_aggression_factor_open_the_hands_with_a_call(manager, club, get):
    flop = "p3 cbr 30, p1 f, p2 cc, d db 2c7d9h"
    called = hand(f"{flop}, p2 cbr 10, p3 cc, d db Jc, p2 cc, p3 cbr 40, p2 f")
    both, _ = store(manager, called, hand(CBET))
    page = get(f"{STATS}/{club.players.get(name='p3').pk}")

    calls = re.search(r'stat=af&amp;taken=true">2</a> to <a href="([^"]*)">1<', page)[1]

    assert re.findall(r'"hand-row" href="([^?]*)', get(unescape(calls))) == [
        both.get_absolute_url()
    ]


def test_namesakes_are_told_apart_in_statistics_and_menus(club, manager, player, get):
    club.players.filter(name__in=["p2", "p3"]).update(name="Tom")
    labels = player_labels(Caller(user=manager.user), club)
    p3 = club.players.get(pk=player.rpartition("/")[2])
    p2 = club.players.exclude(pk=p3.pk).get(name="Tom")

    assert labels[p2.pk] != labels[p3.pk]
    for url in (STATS, player, f"{player}/details", "/c/riverside/hands"):
        assert labels[p2.pk] in get(url), url
        assert labels[p3.pk] in get(url), url
    assert labels[p2.pk] in str(ExporterForm(club=club, caller=Caller(user=manager.user)))
