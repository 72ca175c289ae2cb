"""A ladder: whoever beats a higher player moves up. Nothing moves when the higher one wins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple


@dataclass(frozen=True)
class LadderRules:
    # Otherwise the winner takes the loser's place, and those from there down to the gap drop one.
    swaps: bool = False
    draw_lifts: bool = False
    # After this long without a game, and again after each such time, a player drops one place.
    idle_after: timedelta | None = None


class Challenge(NamedTuple):
    day: date
    game: int
    first: int
    second: int
    first_score: float


class LadderStep(NamedTuple):
    """One player's move. Places count from 1."""

    day: date
    player: int
    old: int
    new: int
    # None where it was someone's idleness.
    game: int | None


def climb(
    rules: LadderRules, start: Sequence[int], games: Iterable[Challenge]
) -> tuple[list[int], list[LadderStep]]:
    """The order after these games, top first, and every move. Time passes only with games."""
    order = list(start)
    steps: list[LadderStep] = []
    active: dict[int, date] = {}

    def rearrange(new: list[int], day: date, game: int | None) -> None:
        moved = (at for at, player in enumerate(new) if player != order[at])
        steps.extend(
            LadderStep(day, new[at], order.index(new[at]) + 1, at + 1, game) for at in moved
        )
        order[:] = new

    for day, game, first, second, first_score in games:
        active = active or dict.fromkeys(order, day)
        active[first] = active[second] = day
        if rules.idle_after:
            idle = {player for player in order if day - active[player] > rules.idle_after}
            active |= dict.fromkeys(idle, day)
            rearrange(_with_idle_dropped(order, idle), day, None)
        high, low = sorted((order.index(first), order.index(second)))
        challengers_score = first_score if order[low] == first else 1 - first_score
        new = list(order)
        if challengers_score == 1 and rules.swaps:
            new[high], new[low] = new[low], new[high]
        elif challengers_score == 1:
            new.insert(high, new.pop(low))
        elif challengers_score == 0.5 and rules.draw_lifts and low - high > 1:
            new.insert(low - 1, new.pop(low))
        rearrange(new, day, game)
    return order, steps


def _with_idle_dropped(order: Sequence[int], idle: set[int]) -> list[int]:
    """From the bottom up, so that each drops just one place, and never past another idle one."""
    new = list(order)
    for at in reversed(range(len(new) - 1)):
        if new[at] in idle and new[at + 1] not in idle:
            new[at], new[at + 1] = new[at + 1], new[at]
    return new
