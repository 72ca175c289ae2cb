"""Who met whom in each round, and what came of it. Players are known by starting number."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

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
    def points(self) -> float:
        return 1 if self in "1W+UF" else 0.5 if self in "=DH" else 0

    @property
    def is_played(self) -> bool:
        return self in "1=0WDL"

    @property
    def is_forfeit(self) -> bool:
        return self in "+-"

    @property
    def is_requested_bye(self) -> bool:
        return self in "HZ"

    @property
    def is_voluntarily_unplayed(self) -> bool:
        return self.is_requested_bye or self is Outcome.FORFEIT_LOSS


@dataclass(frozen=True)
class Cell:
    outcome: Outcome
    opponent: int | None = None
    colour: Colour | None = None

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

    @property
    def rounds(self) -> int:
        return max(map(len, self.rows.values()), default=0)

    @cached_property
    def points(self) -> dict[int, float]:
        return {
            number: sum(cell.outcome.points for cell in cells)
            for number, cells in self.rows.items()
        }

    def after_round(self, last: int) -> "Crosstable":
        rows = {number: cells[:last] for number, cells in self.rows.items()}
        return Crosstable(rows, self.round_robin)

    def without(self, numbers: Collection[int]) -> "Crosstable":
        """The table as if these players had never entered."""
        rows = {
            number: [ABSENT if cell.opponent in numbers else cell for cell in cells]
            for number, cells in self.rows.items()
            if number not in numbers
        }
        return Crosstable(rows, self.round_robin)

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
