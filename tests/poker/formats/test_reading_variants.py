"""Every reader knows Omaha, hi/lo and short deck, so that the audit holds them to their rules."""

import pytest

from poker.audit.settling import audit
from poker.cards.deck import parse_cards
from poker.engine.actions import BUTTON_BLIND, LIVE_BLIND, STRADDLE, Post
from poker.formats.pokernow.own_cards import with_own_cards
from tests.poker.formats.ohh import objects
from tests.poker.formats.pokernow import exports, logs
from tests.poker.formats.pokerstars import texts
from tests.poker.formats.samples import HI_LO, SHORT_DECK
from tests.poker.formats.support import nets, read, written

CARDS = ["As", "Ah", "Ks", "Kh", "7c", "6c", "2d"]
HIGH_ONLY = (
    HI_LO.replace("Omaha Hi/Lo", "Omaha")
    .replace("Cy collected 251", "Ann collected 251")
    .replace("As 3h Kh Ks", "As 3s Kc Ks")
)


def one(text):
    [record] = read(text)
    return record


def fault(text):
    verdict = audit(one(text))
    return verdict.status, verdict.finding.rule


def pokerstars(game, cards):
    header = texts.HEADER.replace("Hold'em No Limit (5/10)", game)
    return texts.hand(header=header).replace("As Ah", " ".join(CARDS[:cards]))


def ohh(game, cards):
    deal = (objects.ANN, "Dealt Cards", 0, CARDS[:cards])
    return objects.hand([*objects.BLINDS, deal, *objects.STEAL[2:]], game_type=game)


def pokernow(game, cards):
    shown = f"Ann shows a {', '.join(CARDS[:cards])}."
    return logs.log(*logs.hand(*logs.STEAL, shown, game=game))


def pokernow_json(game, cards):
    hand = exports.hand(exports.STEAL, gameType=game)
    hand["players"][1]["hand"] = CARDS[:cards]
    return exports.export(hand)


def phh(code, cards, actions="'p3 cbr 30', 'p1 f', 'p2 f'", blinds="5, 10, 0", more=""):
    if code == "FO/8":
        actions = actions.replace("30", "20")
    return (
        f"variant = '{code}'\nantes = [0, 0, 0]\nblinds_or_straddles = [{blinds}]\nmin_bet = 10\n"
        f"small_bet = 10\nbig_bet = 20\nstarting_stacks = [500, 500, 500]\n{more}\n"
        f"players = ['Bob', 'Cy', 'Ann']\nwinnings = [0, 0, 25]\n"
        f"actions = ['d dh p3 {''.join(CARDS[:cards])}', {actions}]\n"
    )


@pytest.mark.parametrize(
    ("make", "words", "cards", "variant", "betting", "game"),
    [
        (pokerstars, "Omaha Pot Limit (5/10)", 4, "omaha", "pot-limit", "Omaha"),
        (pokerstars, "Omaha Pot Limit (5/10)", 5, "omaha5", "pot-limit", "Omaha"),
        (pokerstars, "6 Card Omaha No Limit (5/10)", 6, "omaha6", "no-limit", "6 Card Omaha"),
        (pokerstars, "Pot Limit Omaha Hi-Lo (5/10)", 5, "omaha5-hi-lo", "pot-limit", "Omaha"),
        (pokerstars, "Mixed NLH/PLO (Omaha Pot Limit, 5/10)", 4, "omaha", "pot-limit", "Omaha"),
        (pokerstars, "PLO-5 ($5/$10)", 5, "omaha5", "pot-limit", "PLO-5"),
        (pokerstars, "PLO8 (5/10)", 4, "omaha-hi-lo", "pot-limit", "PLO"),
        (pokerstars, "NLO (5/10)", 4, "omaha", "no-limit", "NLO"),
        (pokerstars, "Omaha Pot Limit (Play Money)", 4, "omaha", "pot-limit", "Omaha"),
        (pokerstars, "6+ Hold'em No Limit (5/10)", 2, "short-deck", "no-limit", "6+ Hold'em"),
        (pokerstars, "Short Deck No Limit (5/10)", 2, "short-deck", "no-limit", "Short Deck"),
        (ohh, "Omaha", 6, "omaha6", "no-limit", "Omaha"),
        (ohh, "OmahaHiLo", 4, "omaha-hi-lo", "no-limit", "Omaha Hi/Lo"),
        (pokernow, "(Pot Limit Omaha 5 Hi)", 5, "omaha5", "pot-limit", "Omaha 5 Hi"),
        (
            *(pokernow, "Pot Limit Omaha 5 Hi/Lo (8 or Better)", 5),
            *("omaha5-hi-lo", "pot-limit", "Omaha 5 Hi/Lo (8 or Better)"),
        ),
        (pokernow_json, "plo8", 4, "omaha-hi-lo", "pot-limit", "Omaha Hi/Lo 8 or Better"),
        (pokernow_json, "plo5hl", 5, "omaha5-hi-lo", "pot-limit", "plo5hl"),
        (phh, "PO", 4, "omaha", "pot-limit", "Omaha"),
        (phh, "FO/8", 5, "omaha5-hi-lo", "fixed-limit", "Omaha Hi/Lo"),
        (phh, "NS", 2, "short-deck", "no-limit", "Short-deck Hold'em"),
    ],
)
def test_the_name_or_the_cards_give_the_variant(make, words, cards, variant, betting, game):
    record = one(make(words, cards))

    assert (record.variant.name, record.rules.betting, record.game) == (variant, betting, game)
    assert nets(record) == texts.STOLEN
    assert [len(held) for held in record.known_cards().values()] == [cards]


@pytest.mark.parametrize(
    "text",
    [pokerstars("Omaha Hi/Lo Pot Limit (5/10)", 6), ohh("OmahaHiLo", 6), phh("FO/8", 6)],
    ids=["pokerstars", "ohh", "phh"],
)
def test_hi_lo_with_six_cards_is_only_added_up(text):
    assert nets(one(text), "unsupported") == texts.STOLEN


@pytest.mark.parametrize(
    "text",
    [
        pokerstars("Omaha Pot Limit (5/10)", 3),
        pokerstars("Omaha Pot Limit (5/10)", 7),
        pokerstars("5 Card Omaha Pot Limit (5/10)", 4),
        HI_LO.replace("Ah 3d Qs Qc", "Ah 3d Qs Qc 9c"),
        ohh("Omaha", 2),
        pokernow("(Pot Limit Omaha Hi)", 5),
        pokernow_json("omaha", 3),
        phh("PO", 3),
    ],
    ids=range(8),
)
def test_a_wrong_number_of_cards_is_refused(text):
    assert fault(text) == ("illegal", "R31")


@pytest.mark.parametrize("to", ["pokerstars", "ohh", "phh"])
@pytest.mark.parametrize("card", ["Kh", "Qs"], ids=["hole card", "board card"])
def test_a_five_in_short_deck_is_refused(card, to):
    text = written(read(SHORT_DECK), to)[0]

    assert fault(text.replace(card, "5c")) == ("illegal", "R34")


def test_one_heart_in_the_hand_is_no_flush():
    four_hearts = HIGH_ONLY.replace("Js", "9h")

    assert nets(one(four_hearts)) == texts.DOUBLED
    assert fault(four_hearts.replace("Ann collected", "Cy collected")) == ("mismatch", "R31")


def test_a_low_must_be_paid():
    assert nets(one(HI_LO)) == {"Ann": 254, "Bob": -5, "Cy": -249}
    assert fault(HI_LO.replace("Cy collected", "Ann collected")) == ("mismatch", "R32")


def test_whoever_shows_two_cards_and_mucks_cannot_win():
    text = HIGH_ONLY.replace("shows [Ah 3d Qs Qc]", "shows [Qs Qc]").rstrip()
    text += "\nSeat 7: Cy (big blind) mucked [Qs Qc]\n"

    assert nets(one(text)) == texts.DOUBLED
    assert audit(one(text.replace("Ann collected", "Cy collected"))).status == "mismatch"


@pytest.mark.parametrize(
    ("summary", "private", "shown"),
    [
        ("mucked [Ah 3d Qs Qc]", "Ah3dQsQc", "QsQc????"),
        ("mucked [Ah Qs Qc]", "AhQsQc??", "QsQc????"),
        ("showed [Qs Qc Ah 3d] and lost", "", "QsQcAh3d"),
    ],
)
def test_the_summary_adds_to_cards_shown_in_part(summary, private, shown):
    text = HIGH_ONLY.replace("shows [Ah 3d Qs Qc]", "shows [Qs Qc]").rstrip()
    record = one(f"{text}\nSeat 7: Cy (big blind) {summary}\n")

    assert nets(record) == texts.DOUBLED
    assert record.hole_cards().get(7, ()) == parse_cards(private)
    assert record.shown_cards()[7] == parse_cards(shown)


def test_phh_may_deal_one_card_at_a_time_and_hold_comments():
    rest = "'d dh p3 Ah', '# a remark', 'd dh p3 KsKh', 'p3 cbr 30', 'p1 f', 'p2 f'"
    record = one(phh("PO", 1, rest))

    assert nets(record) == texts.STOLEN
    assert record.hole_cards() == {3: parse_cards("AsAhKsKh")}


def test_a_logs_own_omaha_cards_go_to_whoever_shows_some_of_them():
    lines = ["Your hand is A♠, A♥, K♠, K♥", *logs.STEAL, "Ann shows a K♠, A♥."]
    [record] = with_own_cards(iter(read(logs.log(*logs.hand(*lines, game="(Pot Limit Omaha Hi)")))))

    assert nets(record) == texts.STOLEN
    assert record.hole_cards() == {1: parse_cards("AsAhKsKh")}


@pytest.mark.parametrize(
    "header", [None, "Poker Hand #SD1: ShortDeck No Limit ($10) - 2026/03/06 19:00:00"]
)
def test_short_deck_has_a_button_blind_and_a_straight_beats_three_of_a_kind(header):
    first, rest = SHORT_DECK.split("\n", 1)
    record = one(f"{header or first}\n{rest}")

    assert (record.rules.small_blind, record.rules.big_blind) == (0, 1000)
    assert record.posts[-1] == Post(BUTTON_BLIND, 1, 1000)
    assert nets(record) == {"Ann": -500, "Bob": 510, "Cy": -10}


@pytest.mark.parametrize(
    ("blinds", "others"),
    [("0, 0, 10", []), ("20, 0, 10", [STRADDLE]), ("0, -10, 10", [LIVE_BLIND])],
)
def test_in_phh_the_last_players_blind_is_the_button_blind(blinds, others):
    record = one(phh("NS", 2, blinds=blinds))

    assert [post.kind for post in record.posts] == [BUTTON_BLIND, *others]


@pytest.mark.parametrize("setting", ["_variant = 'short-deck'", "_trips_beat_straight = 3"])
def test_a_declared_variant_must_fit_the_game(setting):
    assert "cannot be" in one(phh("PO", 4, more=setting)).message
