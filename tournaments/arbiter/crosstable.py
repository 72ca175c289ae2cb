"""Who met whom in each round, and what came of it. Players are known by starting number."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

# White, then Black. A player with no opponent has the bye.
Pair = tuple[int, int | None]


class Colour(StrEnum):
    WHITE = "w"
    BLACK = "b"


class Outcome(StrEnum):
    """One player's round, by its code in a TRF."""

    WIN = "1"
    DRAW = "="
    LOSS = "0"
    UNRATED_WIN = "W"
    UNRATED_DRAW = "D"
    UNRATED_LOSS = "L"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    PAIRING_BYE = "U"
    FULL_BYE = "F"
    HALF_BYE = "H"
    ZERO_BYE = "Z"
    PENDING = " "

    @property
    def is_played(self) -> bool:
        return self in SCORES

    @property
    def is_forfeit(self) -> bool:
        return self in (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)

    @property
    def is_requested_bye(self) -> bool:
        return self in (Outcome.HALF_BYE, Outcome.ZERO_BYE)

    @property
    def is_voluntarily_unplayed(self) -> bool:
        return self.is_requested_bye or self is Outcome.FORFEIT_LOSS


UNRATED = {
    Outcome.WIN: Outcome.UNRATED_WIN,
    Outcome.DRAW: Outcome.UNRATED_DRAW,
    Outcome.LOSS: Outcome.UNRATED_LOSS,
}
# A played game as ratings count it, whatever the tournament pays.
SCORES = {Outcome.WIN: 1, Outcome.DRAW: 0.5, Outcome.LOSS: 0}
SCORES |= {UNRATED[outcome]: score for outcome, score in SCORES.items()}


@dataclass(frozen=True)
class Points:
    """What a tournament pays for a round."""

    win: float = 1
    draw: float = 0.5
    loss: float = 0
    absence: float = 0
    # For the odd player out. None pays it as a win.
    bye: float | None = None

    def of(self, outcome: Outcome) -> float:
        return self._by_outcome[outcome]

    @cached_property
    def _by_outcome(self) -> dict[Outcome, float]:
        played = {1: self.win, 0.5: self.draw, 0: self.loss}
        return {outcome: played[score] for outcome, score in SCORES.items()} | {
            Outcome.FORFEIT_WIN: self.win,
            Outcome.FORFEIT_LOSS: self.absence,
            Outcome.PAIRING_BYE: self.win if self.bye is None else self.bye,
            Outcome.FULL_BYE: self.win,
            Outcome.HALF_BYE: self.draw,
            Outcome.ZERO_BYE: self.absence,
            Outcome.PENDING: 0,
        }


def total(points: Iterable[float]) -> float:
    """Without the dust that would part two equal scores, as in 0.1 + 0.2."""
    return round(sum(points), 6)


class OwnResult(NamedTuple):
    """A game, a bye or an absence, where a round can hold any number for one player."""

    round: int
    outcome: Outcome
    opponent: int | None = None
    reason: str = ""
    game: int | None = None
    margin: float = 0


@dataclass(frozen=True)
class Cell:
    outcome: Outcome
    opponent: int | None = None
    colour: Colour | None = None
    # Their own score less the opponent's, as 4 in 11-7.
    margin: float = field(default=0, compare=False)

    @property
    def is_meeting(self) -> bool:
        """Whether the two have sat down together, or still will."""
        return self.outcome.is_played or self.outcome is Outcome.PENDING


ABSENT = Cell(Outcome.ZERO_BYE)


@dataclass(frozen=True)
class Crosstable:
    """Each player's cells, one for every round paired so far."""

    rows: Mapping[int, Sequence[Cell]]
    round_robin: bool = False
    points: Points = field(default_factory=Points)

    @property
    def rounds(self) -> int:
        return max(map(len, self.rows.values()), default=0)

    @cached_property
    def totals(self) -> dict[int, float]:
        return {number: total(map(self.worth, cells)) for number, cells in self.rows.items()}

    def worth(self, cell: Cell) -> float:
        return self.points.of(cell.outcome)

    def after_round(self, last: int) -> "Crosstable":
        return replace(self, rows={number: cells[:last] for number, cells in self.rows.items()})

    def pending_as(self, outcome: Outcome) -> "Crosstable":
        def filled(cell: Cell) -> Cell:
            return replace(cell, outcome=outcome) if cell.outcome is Outcome.PENDING else cell

        return replace(self, rows={n: list(map(filled, cells)) for n, cells in self.rows.items()})

    def without(self, numbers: Collection[int]) -> "Crosstable":
        """The table as if these players had never entered."""
        rows = {
            number: [ABSENT if cell.opponent in numbers else cell for cell in cells]
            for number, cells in self.rows.items()
            if number not in numbers
        }
        return replace(self, rows=rows)

    def early_leavers(self) -> set[int]:
        """Those who forfeit over half of a round robin drop out of its standings."""
        if not self.round_robin:
            return set()
        return {
            number
            for number, cells in self.rows.items()
            if 2 * sum(cell.outcome is Outcome.FORFEIT_LOSS for cell in cells)
            > sum(cell.opponent is not None for cell in cells)
        }
