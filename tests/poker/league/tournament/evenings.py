"""A tournament that is directed step by step, and whole evenings of random steps."""

from random import Random

from poker.league.scoring import steps
from poker.league.scoring.steps import Step
from poker.league.scoring.tournament import Tournament
from poker.league.tournament import directing


class Evening:
    def __init__(self, players, size=9, seed=0):
        self.random, self.game, self.log = Random(seed), Tournament(), []
        self.note(steps.CHECK_IN, [f"p{number}" for number in range(players)])
        if size:
            self.add(directing.draw_step(self.game, size, self.random))

    def note(self, kind, players, keep_tables=False, **more):
        step = Step(kind, players, **more)
        step = directing.take_with_seats(self.game, step, self.random, keep_tables=keep_tables)
        self.log.append(step)
        return step

    def add(self, step):
        steps.take(self.game, step)
        self.log.append(step)
        return step

    def at(self, table):
        return [seated.player for seated in self.game.seating.tables()[table]]

    def counts(self):
        return {table: len(seated) for table, seated in self.game.seating.tables().items()}

    def move(self, player, table, seat=None):
        return self.add(directing.move_step(self.game, [player], table, seat, self.random))

    def random_step(self):
        """Mostly a knockout, of up to three in a hand; now and then more chips or players."""
        random, game = self.random, self.game
        out = [player for player in game.entries if not game.is_in(player)]
        roll = random.random()
        if roll < 0.05:
            late = [f"late{len(self.log)}-{at}" for at in range(random.randint(1, 3))]
            return self.note(steps.CHECK_IN, late)
        if roll < 0.2 and out:
            return self.note(random.choice([steps.CHECK_IN, steps.REBUY]), [random.choice(out)])
        winner, *losers = random.sample(
            game.remaining, min(random.choice([2, 2, 2, 3, 4]), len(game.remaining))
        )
        by = [random.choice([winner, None]) for _ in losers]
        return self.note(steps.OUT, losers, by=by, stacks=[random.randint(1, 2) for _ in losers])
