"""How a game can end."""

from enum import StrEnum


class Result(StrEnum):
    WHITE = "1-0"
    DRAW = "1/2"
    BLACK = "0-1"
    WHITE_FORFEIT_WIN = "+/-"
    BLACK_FORFEIT_WIN = "-/+"
    DOUBLE_FORFEIT = "-/-"

    @property
    def played(self) -> bool:
        """False for a forfeit, which is never rated."""
        return self in _PLAYED


_PLAYED = frozenset({Result.WHITE, Result.DRAW, Result.BLACK})
