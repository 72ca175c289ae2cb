"""Predicting each game from those before it, and marking the predictions."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, stdev
from typing import NamedTuple, Self, TypeVar

from pools.systems.base import State, System
from pools.systems.periods import Played, periods
from pools.systems.replay import prepared
from pools.systems.steps import signed
from pools.turns import give_way

T = TypeVar("T")

# FIDE's table can expect a full point, and one upset would then cost an infinite loss.
LEAST_CHANCE = 0.0001

# Neighbouring games share players, and so share errors; long runs of games are nearer independent.
RUNS = 20
FEWEST_MARKED = 2 * RUNS
# Student's t for 19 degrees of freedom, with 0.5% in one tail: picking the best of ten sets of
# rules then raises a false alarm at most one time in twenty.
STANDARD_ERRORS = 2.861

MOST_GROUPS = 10
SMALLEST_GROUP = 20


class Forecast(NamedTuple):
    """The first side's expected score, and what they scored."""

    expected: float
    score: float

    @property
    def log_loss(self) -> float:
        chance = max(LEAST_CHANCE, min(self.expected, 1 - LEAST_CHANCE))
        return -self.score * math.log(chance) - (1 - self.score) * math.log(1 - chance)


def forecasts(
    system: System, games: Sequence[Played], openings: Mapping[int, State]
) -> Iterator[Forecast]:
    """For rated games, in order. Each is predicted from the periods that closed before it."""
    states = dict(openings)
    # Game by game, not period by period: events overlap, and one that closes in the middle of
    # another must not help to predict that one's earlier games.
    still_open = periods(games, system.unit)
    closing = next(still_open, None)
    for game in games:
        give_way()
        assert game.score is not None
        assert closing is not None
        white, black = (system.prepare(states[side], game.day) for side in (game.white, game.black))
        yield Forecast(system.expected(white, black), game.score)
        if game is closing[-1]:
            alone = {game.white: white, game.black: black}
            before = alone if len(closing) == 1 else prepared(system, closing, states)
            states.update(system.rate(closing, before))
            closing = next(still_open, None)


class Group(NamedTuple):
    """Games with like expectations: what was expected of them on average, and what came."""

    expected: float
    score: float
    games: int


class Gap(NamedTuple):
    """How much higher one log loss is than another, and how much of that luck could explain."""

    size: float
    margin: float | None

    @property
    def signed(self) -> str:
        return signed(self.size, 4)

    @property
    def clearly_better(self) -> bool:
        return self.margin is not None and self.size < -self.margin

    @property
    def clearly_worse(self) -> bool:
        return self.margin is not None and self.size > self.margin


@dataclass(frozen=True)
class Marks:
    """How good some forecasts were. For both scores, lower is better."""

    log_loss: float
    brier: float
    # The log loss of each run of games; empty if there are too few games to make runs.
    runs: Sequence[float]
    calibration: Sequence[Group]

    @classmethod
    def of(cls, made: Sequence[Forecast]) -> Self:
        losses = [forecast.log_loss for forecast in made]
        # By expectation alone: to break ties by the score would sort losses from wins.
        ordered = sorted(made, key=lambda forecast: forecast.expected)
        groups = _split(ordered, min(len(made) // SMALLEST_GROUP, MOST_GROUPS))
        return cls(
            fmean(losses),
            fmean((expected - score) ** 2 for expected, score in made),
            [fmean(run) for run in _split(losses, RUNS if len(made) >= FEWEST_MARKED else 0)],
            [_averaged(group) for group in groups],
        )

    def against(self, other: Self) -> Gap:
        """Both must be for the same games, so that the luck which they share cancels out."""
        gaps = [own - theirs for own, theirs in zip(self.runs, other.runs, strict=True)]
        margin = STANDARD_ERRORS * stdev(gaps) / math.sqrt(RUNS) if gaps else None
        return Gap(self.log_loss - other.log_loss, margin)


def _split(items: Sequence[T], parts: int) -> list[Sequence[T]]:
    edges = [len(items) * part // parts for part in range(parts + 1)] if parts else []
    return [items[start:end] for start, end in pairwise(edges)]


def _averaged(group: Sequence[Forecast]) -> Group:
    return Group(
        fmean(each.expected for each in group), fmean(each.score for each in group), len(group)
    )
