"""Results that add up over a season, with limits on which of them count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tournaments.arbiter.crosstable import Outcome, OwnResult, Points, total


class LeftOut(Enum):
    MET_TOO_OFTEN = auto()
    NOT_AMONG_THE_BEST = auto()


class Paid(NamedTuple):
    result: OwnResult
    points: float
    left_out: LeftOut | None = None


@dataclass(frozen=True)
class Tally:
    """One player's season."""

    paid: Sequence[Paid]
    # The days on which they played or had the bye.
    attended: Sequence[int]
    for_attending: float
    for_a_win: float

    @property
    def points(self) -> float:
        earned = (each.points for each in self.paid if not each.left_out)
        return total([*earned, len(self.attended) * self.for_attending])

    @property
    def games(self) -> list[Paid]:
        """Those played, within the limit for a pair."""
        within = (each for each in self.paid if each.left_out is not LeftOut.MET_TOO_OFTEN)
        return [each for each in within if each.result.outcome.is_played]

    @property
    def percent(self) -> float | None:
        most = len(self.games) * self.for_a_win
        return round(100 * total(game.points for game in self.games) / most, 6) if most else None


def tally(
    results: Sequence[OwnResult],
    points: Points,
    for_attending: float = 0,
    most_per_pair: int | None = None,
    best: int | None = None,
) -> Tally:
    """`results` are in the order of play. Of a pair's games, the first ones count."""
    paid, met = [], Counter[int | None]()
    for result in results:
        met[result.opponent] += 1
        too_often = result.opponent and most_per_pair and met[result.opponent] > most_per_pair
        left_out = LeftOut.MET_TOO_OFTEN if too_often else None
        paid.append(Paid(result, points.of(result.outcome), left_out))
    counting = [at for at, each in enumerate(paid) if not each.left_out]
    for at in sorted(counting, key=lambda at: -paid[at].points)[best:] if best else ():
        paid[at] = paid[at]._replace(left_out=LeftOut.NOT_AMONG_THE_BEST)
    came = {
        each.round
        for each in results
        if each.outcome not in (Outcome.FORFEIT_LOSS, Outcome.ZERO_BYE)
    }
    return Tally(paid, sorted(came), for_attending, points.win)
