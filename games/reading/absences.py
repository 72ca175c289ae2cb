"""Rows that name one player and say why they had no game."""

from collections.abc import Collection, Sequence
from enum import StrEnum, auto

from games.reading.outcomes import ABSENCE_WORDS, BYE_WORDS, DUTY_WORDS, EXCUSED_WORDS, parse_result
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
    | dict.fromkeys(
        vocabulary("half bye, half-point bye, ½ bye, halve bye, demi-bye"), Away.HALF_BYE
    )
    | {"excused": Away.EXCUSED, "duty": Away.DUTY}
)
# A competition's own reason of such a name comes first.
_TRANSLATED = dict.fromkeys(EXCUSED_WORDS, Away.EXCUSED) | dict.fromkeys(DUTY_WORDS, Away.DUTY)


def find_absence(
    names: Sequence[str], outcome: ResultCells, own_reasons: Collection[str]
) -> tuple[int, str] | None:
    """Which of the two names is the player, and why. The word may stand for their opponent."""
    # Beside a result, Dienst is somebody's name.
    translated = {} if all(names) and parse_result(outcome.score) else _TRANSLATED
    known: dict[str, str] = translated | {phrase(own): own for own in own_reasons} | _WORDS
    sides = [at for at, name in enumerate(names) if phrase(name) and phrase(name) not in known]
    if len(sides) != 1:
        return None
    said = (known.get(phrase(cell)) for cell in (*outcome, *names))
    if (reason := next(filter(None, said), None)) is None:
        return None
    is_half = reason == Away.BYE and parse_result(outcome.score) is Result.DRAW
    return sides[0], Away.HALF_BYE if is_half else reason
