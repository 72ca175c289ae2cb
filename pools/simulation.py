"""An imaginary season among four players of known strength, rated by a real system."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import cycle, islice
from random import Random

from .systems.base import State, System
from .systems.elo import expected_score
from .systems.periods import Played, periods
from .systems.replay import prepared
from .systems.words import Working
from .turns import give_way

START = 1500
# One club night a month, on which all play all.
NIGHT = ((0, 3), (1, 2), (2, 0), (3, 1), (0, 1), (2, 3))
FIRST_YEAR = 2025
DRAWS_BETWEEN_EQUALS = 0.2


def draw_results(strengths: Sequence[int], count: int, seed: int, draws: bool) -> list[Played]:
    """Each player scores, on average, what Elo's curve expects of their strength.

    A game uses one random number, so a longer season begins as the shorter one did.
    """
    luck = Random(seed)
    games = []
    for number, pair in enumerate(islice(cycle(NIGHT), count)):
        night = number // len(NIGHT)
        white, black = reversed(pair) if night % 2 else pair
        expected = expected_score(strengths[white], strengths[black])
        half_of_draws = DRAWS_BETWEEN_EQUALS * min(expected, 1 - expected) if draws else 0
        roll = luck.random()
        score = (
            1 if roll < expected - half_of_draws else 0.5 if roll < expected + half_of_draws else 0
        )
        day = date(FIRST_YEAR + night // 12, night % 12 + 1, 1)
        games.append(Played(day, number, number + 1, white, black, score))
    return games


@dataclass(frozen=True)
class Moment:
    """The season just after one game. A period still open is rated as if it closed there."""

    system: System
    # The period's games so far, ending with this one, and their players at its start.
    period: Sequence[Played]
    opened: Mapping[int, State]
    after: Mapping[int, State]

    @property
    def game(self) -> Played:
        return self.period[-1]

    @property
    def expected(self) -> float:
        white, black = self.opened[self.game.white], self.opened[self.game.black]
        return self.system.expectations(white, black)[0]

    def working(self) -> Working:
        working: Working = {}
        self.system.rate(self.period, self.opened, working)
        return working


def moments(system: System, games: Sequence[Played]) -> Iterator[Moment]:
    states = {player: State(START) for pair in NIGHT for player in pair}
    for period in periods(games, system.unit):
        opened = prepared(system, period, states)
        for played in range(1, len(period) + 1):
            give_way()
            after = states | system.rate(period[:played], opened)
            yield Moment(system, period[:played], opened, after)
        states = after
