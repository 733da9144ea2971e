"""What must hold in every hand, tried over seeded random play."""

import pickle
import random
from dataclasses import replace

import pytest

from poker.audit.claims import gross_winnings
from poker.audit.settling import audit, public_record
from poker.engine import rules
from poker.engine.actions import BET, BOARD, DEAL, RAISE, Action
from poker.engine.amounts import chips
from poker.engine.board import cards_due
from poker.engine.hand import Hand
from poker.engine.refusals import Refusal
from poker.engine.variants import SHORT_DECK, SHORT_DECK_TRIPS_HIGH, TEXAS_HOLDEM, VARIANTS
from poker.history.packing import pack, unpack
from poker.history.record import Claim
from poker.history.verdict import STATUSES
from tests.poker.play import record
from tests.test_compiled import is_compiled

GAMES = [*VARIANTS.values(), SHORT_DECK_TRIPS_HIGH]
each_game = pytest.mark.parametrize(("seed", "variant"), list(enumerate(GAMES)), ids=str)
KINDS = ["fold", "check", "call", "bet", "raise", "show", "muck", "run_twice", "run_once"]


def random_table(rng, variant=TEXAS_HOLDEM, bettings=rules.BETTING_STRUCTURES, *, one_board=False):
    runs, boards = (1, 1) if one_board else (rng.choice([1, 2]), rng.choice([1, 1, 1, 2]))
    count = rng.randint(2, max(2, min(10, variant.most_seats(runs * boards))))
    button_blind = variant.name == SHORT_DECK.name and rng.random() < 0.7
    straddler = 1 if button_blind else 3
    bomb_pot = rng.random() < 0.1
    tournament = not bomb_pot and rng.random() < 0.3
    chip = rng.choice([1, 5])
    return record(
        stacks=[chip * rng.randint(1, rng.choice([8, 40, 200])) for _ in range(count)],
        chip=chips(chip),
        betting=rng.choice(bettings),
        tournament=tournament,
        bomb_pot=bomb_pot,
        ante=15 if bomb_pot else rng.choice([0, 0, 5]),
        big_blind_ante=rng.choice([0, 0, 10]),
        straddle=straddler if count > 2 and not tournament and rng.random() < 0.2 else None,
        runs=runs,
        boards=boards,
        variant=variant,
        blinds=(0, 10) if button_blind else (5, 10),
        button_blind=button_blind,
    )


def play_at_random(rng, before_each=lambda hand: None, variant=TEXAS_HOLDEM):
    return play_out(random_table(rng, variant), rng, before_each)


def play_out(told, rng, before_each=lambda hand: None, *, never=()):
    """Play a table's hand to its end, at random but with none of the kinds of action in `never`."""
    variant = told.rules.variant
    hand = Hand(told.rules, told.seats, told.button, told.posts)
    deck = rng.sample(variant.deck, len(variant.deck))

    def draw(count):
        return tuple(deck.pop() for _ in range(count))

    told.actions += [
        hand.apply(Action(DEAL, seat.number, cards=draw(variant.hole_cards))) for seat in told.seats
    ]
    while not hand.is_over:
        before_each(hand)
        player = hand.to_act or hand.to_vote
        if player is None and (index := hand.next_board) is not None:
            action = Action(BOARD, cards=draw(cards_due(hand.boards[index])), board=index)
        else:
            player = player or hand.to_show
            options = [each for each in hand.legal(player.seat) if each.kind not in never]
            option = rng.choice(options + options[1:2] * 2 if hand.to_act else options)
            to = rng.choice([option.minimum, option.minimum, option.maximum])
            action = Action(option.kind, player.seat, to)
        told.actions.append(hand.apply(action))
    return told, hand


@each_game
def test_chips_are_conserved_and_nobody_wins_more_than_they_matched(seed, variant):
    rng = random.Random(seed)
    for _ in range(190):
        told, hand = play_at_random(rng, variant=variant)
        won = gross_winnings(hand.awards())
        dead = sum(player.dead for player in hand.players)

        assert sum(won.values()) == hand.pot
        assert sum(audit(told).payout.nets.values()) == 0
        for player in hand.players:
            matched = dead + sum(min(player.paid, other.paid) for other in hand.players)
            assert player.chips >= 0
            assert won.get(player.seat, 0) <= matched
            assert won.get(player.seat, 0) % told.rules.chip == 0


@pytest.mark.once
@pytest.mark.skipif(is_compiled(Hand.__module__), reason="A compiled hand has no pickle.")
@each_game
def test_what_is_listed_is_accepted_and_all_else_is_refused_without_a_trace(seed, variant):
    def try_everything(hand):
        player = hand.to_act or hand.to_vote or hand.to_show
        if player is None:
            return
        snapshot = pickle.dumps(hand)
        options = {option.kind: option for option in hand.legal(player.seat)}
        refused = [Action(kind, player.seat, hand.pot) for kind in {BET, RAISE} - {*options}]
        if hand.to_act:
            refused += [Action(kind, player.seat) for kind in KINDS if kind not in options]
        for kind, _, least, most in options.values():
            for to in {least, most}:
                assert pickle.loads(snapshot).apply(Action(kind, player.seat, to)).kind == kind
            if most:
                chip = hand.rules.chip
                outside = (least - 1, least - chip, most + 1, most + chip)
                refused += [Action(kind, player.seat, to) for to in outside]
        for action in refused:
            with pytest.raises(Refusal):
                hand.apply(action)
        assert pickle.dumps(hand) == snapshot

    rng = random.Random(seed)
    for _ in range(18):
        play_at_random(rng, try_everything, variant)


@each_game
def test_a_stored_hand_comes_back_the_same_and_settles_the_same(seed, variant):
    rng = random.Random(seed)
    for _ in range(75):
        told, _ = play_at_random(rng, variant=variant)
        verdict = audit(told)
        public = replace(public_record(told, verdict), claim=Claim(verdict.payout.won, 0))

        stored = unpack(pack(public), {seat.number: seat.name for seat in told.seats})

        assert stored == public
        assert (audit(stored).status, audit(stored).payout) == ("ok", verdict.payout)


@each_game
def test_a_garbled_hand_gets_a_status_that_its_stored_form_keeps(seed, variant):
    rng = random.Random(seed)
    for _ in range(225):
        told, hand = play_at_random(rng, variant=variant)
        told.claim = rng.choice([None, Claim(gross_winnings(hand.awards()), 0)])
        for _ in range(rng.randint(1, 3)):
            at, other = rng.randrange(len(told.actions)), rng.choice(told.actions)
            field = rng.choice(["kind", "seat", "to", "cards", "board"])
            changed = told.actions[at]._replace(**{field: getattr(other, field)})
            told.actions[at : at + 1] = rng.choice([[], [changed], [other, told.actions[at]]])
            told.actions = told.actions or [other]

        verdict = audit(told)

        assert verdict.status in STATUSES
        if verdict.payout is not None:
            assert sum(verdict.payout.nets.values()) == 0
            again = audit(unpack(pack(public_record(told, verdict))))
            assert (again.status, again.payout) == (verdict.status, verdict.payout)
