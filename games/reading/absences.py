"""Rows that name one player and say why they had no game."""

from collections.abc import Collection, Sequence
from enum import StrEnum, auto

from games.reading.outcomes import ABSENCE_WORDS, BYE_WORDS, parse_result
from games.reading.row_results import ResultCells
from games.reading.text import phrase, vocabulary
from games.results import Result


class Away(StrEnum):
    EXCUSED = auto()
    DUTY = auto()
    ABSENT = auto()
    BYE = auto()
    HALF_BYE = "half-point bye"


_WORDS = (
    dict.fromkeys(BYE_WORDS, Away.BYE)
    | dict.fromkeys(ABSENCE_WORDS | vocabulary("zero-point bye"), Away.ABSENT)
    | dict.fromkeys(vocabulary("half bye, half-point bye, ½ bye"), Away.HALF_BYE)
    | {"excused": Away.EXCUSED, "duty": Away.DUTY}
)


def find_absence(
    names: Sequence[str], outcome: ResultCells, own_reasons: Collection[str]
) -> tuple[int, str] | None:
    """Which of the two names is the player, and why. The word may stand for their opponent."""
    known: dict[str, str] = {phrase(reason): reason for reason in own_reasons} | _WORDS
    sides = [at for at, name in enumerate(names) if phrase(name) and phrase(name) not in known]
    if len(sides) != 1:
        return None
    said = (known.get(phrase(cell)) for cell in (*outcome, *names))
    if (reason := next(filter(None, said), None)) is None:
        return None
    is_half = reason == Away.BYE and parse_result(outcome.score) is Result.DRAW
    return sides[0], Away.HALF_BYE if is_half else reason
