from random import Random

import pytest

from poker.league.scoring.errors import LeagueError
from poker.league.scoring.steps import ADD_ON, CHECK_IN, OUT, REBUY, SPLIT, finishes, swapped
from poker.league.tournament import prizes
from poker.league.tournament.prizes import PrizeRules
from poker.league.tournament.structure import Purchase, Structure
from tests.poker.league.tournament.evenings import Evening

STRUCTURE = Structure(rebuy=Purchase(500, 15), add_on=Purchase(500, 10))
THREE_PAID = PrizeRules(percentages=(5000, 3000, 2000), unit=5)


def pool_of(evening, rules, buy_in=20):
    game = evening.game
    return prizes.prize_pool(
        rules,
        STRUCTURE,
        buy_in=buy_in,
        players=len(game.entries),
        entries=game.entries.total(),
        rebuys=game.rebuys.total(),
        add_ons=game.add_ons.total(),
    )


def paid(evening, rules, placings=None, part="prize"):
    pool, game = pool_of(evening, rules), evening.game
    payouts = prizes.payouts(rules, pool, placings or finishes(game), game)
    return {player: amount for player, each in payouts.items() if (amount := getattr(each, part))}


def out(evening, *players, by=None):
    for player in players:
        evening.note(OUT, [player], by=[by])


def test_prizes_are_rounded_down_and_first_place_gets_the_rest():  # R40
    evening = Evening(6, size=0)
    evening.note(REBUY, ["p0"])
    evening.note(ADD_ON, ["p1"])

    assert pool_of(evening, THREE_PAID).prizes == [80, 40, 25]


def test_no_more_places_are_paid_than_there_are_players():
    assert pool_of(Evening(2, size=0), THREE_PAID).prizes == [30, 10]


@pytest.mark.parametrize("players", [2, 5, 8, 18, 28, 41, 61, 101])
def test_the_usual_percentages_pass_their_own_check(players):
    parts = prizes.usual_percentages(players)

    prizes.check_prize_rules(PrizeRules(percentages=parts), 0)
    assert len(parts) < players


def test_tied_players_share_their_prizes_and_the_odd_unit_goes_by_check_in():  # R40
    evening = Evening(6, size=0)
    out(evening, "p0", "p1", "p2")
    evening.note(OUT, ["p5", "p4"])

    assert paid(evening, THREE_PAID) == {"p3": 65, "p4": 30, "p5": 25}


def test_what_a_split_leaves_over_goes_to_the_winner():  # R40
    evening = Evening(6, size=0)
    out(evening, "p0", "p1", "p2", "p3")
    evening.note(SPLIT, ["p4", "p5"], amounts=[50, 40])
    out(evening, "p4")

    assert paid(evening, THREE_PAID) == {"p5": 50, "p4": 50, "p3": 20}


def test_a_split_of_more_than_is_left_is_refused():
    evening = Evening(6, size=0)
    out(evening, "p0", "p1", "p2", "p3")
    prizes.check_split(pool_of(evening, THREE_PAID), evening.game, [50, 50])

    with pytest.raises(LeagueError, match="only 1 is left"):
        prizes.check_split(pool_of(evening, THREE_PAID), evening.game, [50, 51])


def test_nobody_enters_or_rebuys_after_a_split():
    evening = Evening(2, size=0)
    evening.note(SPLIT, ["p0", "p1"], amounts=[20, 20])

    for kind, player in (CHECK_IN, "late"), (REBUY, "p0"), (ADD_ON, "p0"):
        with pytest.raises(LeagueError, match="Undo the split"):
            evening.note(kind, [player])


def test_a_split_is_void_once_a_correction_puts_another_player_among_its_places():
    evening = Evening(6, size=0)
    out(evening, "p0", "p1", "p2", "p3")
    evening.note(SPLIT, ["p4", "p5"], amounts=[50, 50])
    out(evening, "p4")

    corrected = swapped(finishes(evening.game), 2, 3)

    assert paid(evening, THREE_PAID, corrected) == {"p5": 65, "p3": 35, "p4": 20}


def test_each_entry_has_one_bounty_and_the_winner_keeps_what_nobody_won():  # R40
    evening, rules = Evening(4, size=0), PrizeRules(bounty=5)
    out(evening, "p0", by="p1")
    evening.note(REBUY, ["p0"])
    out(evening, "p0", by="p2")
    evening.note(CHECK_IN, ["p0"])
    out(evening, "p0", by="p1")
    out(evening, "p1", "p2")

    assert paid(evening, rules, part="bounties") == {"p1": 10, "p3": 15}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (PrizeRules(percentages=[6000, 3000]), "add up to 90"),
        (PrizeRules(percentages=[4000, 6000]), "no more than the place above"),
        (PrizeRules(unit=0), "unit above 0"),
        (PrizeRules(bounty=2100), "buy-in, which is 20"),
    ],
)
def test_rules_that_cannot_divide_a_pool_are_refused(rules, message):
    with pytest.raises(LeagueError, match=message):
        prizes.check_prize_rules(rules, 2000)


@pytest.mark.parametrize("seed", range(40))
def test_prizes_and_bounties_add_up_to_all_that_was_paid_in(seed):  # R40
    random = Random(seed)
    evening = Evening([2, 200][seed] if seed < 2 else random.randint(2, 200), 0, seed)
    game = evening.game
    rules = PrizeRules(unit=random.choice([1, 5, 7, 100]), bounty=random.choice([0, 3, 20]))
    evening.note(ADD_ON, random.sample(game.remaining, 2))
    left_at_the_end = random.choice([1, 1, 2, 5])
    while len(game.remaining) > left_at_the_end:
        evening.random_step()
    pool = pool_of(evening, rules)
    if len(game.remaining) > 1 and seed % 2:
        most = prizes.left_to_split(pool, game) // len(game.remaining)
        amounts = [random.randint(0, most) for _ in game.remaining]
        evening.note(SPLIT, game.remaining, amounts=amounts)

    payouts = prizes.payouts(rules, pool, finishes(game), game).values()

    assert sum(map(sum, payouts)) == 20 * game.entries.total() + 15 * game.rebuys.total() + 2 * 10
    assert min(map(min, payouts)) >= 0
