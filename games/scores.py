"""Scores, such as "11-7" and "6-4 3-6 7-6(5)". They are stored so, with the first side first."""

import re
from itertools import chain, zip_longest

from .results import Result

LONGEST_SCORE = 60
MOST_IN_A_SERIES = 20
_PART = re.compile(r"([\d.]+)-([\d.]+)")


def result_by(score: str) -> Result:
    """Of several sets, whoever won more."""
    lead = sum((first > second) - (first < second) for first, second in _parts(score))
    return Result.WHITE if lead > 0 else Result.BLACK if lead < 0 else Result.DRAW


def fitted(score: str, result: str) -> str:
    """Turned round if it has the winner first. Nothing if it cannot be this result's."""
    ways = (score, turned(score)) if score not in ("", result) else ()
    return next((way for way in ways if result_by(way) == result and way != result), "")


def turned(score: str) -> str:
    return _PART.sub(r"\2-\1", score)


def margin(score: str, result: str) -> float:
    """The first side's lead, over all sets. A win that has no score is by 1."""
    return sum(first - second for first, second in _parts(score or result))


def shown(score: str) -> str:
    return re.sub(r"(?:\b0)?\.5\b", "½", score).replace("-", "–")


def series(score: str, draws: bool) -> list[list[Result]]:
    """The runs of games, at a point each, that add up to it. The fewest draws come first."""
    parts = _parts(score)
    first, second = parts[0] if len(parts) == 1 else (0, 0)
    runs = []
    for drawn in range(MOST_IN_A_SERIES + 1 if draws else 1):
        won, lost = first - drawn / 2, second - drawn / 2
        if (
            min(won, lost) >= 0
            and won % 1 == lost % 1 == 0
            and 1 < first + second <= MOST_IN_A_SERIES
        ):
            each = [Result.WHITE] * int(won), [Result.BLACK] * int(lost), [Result.DRAW] * drawn
            # By turns, since nobody has said in which order they came.
            runs.append([result for result in chain(*zip_longest(*each)) if result])
    return runs


def _parts(score: str) -> list[tuple[float, float]]:
    return [(float(first), float(second)) for first, second in _PART.findall(score)]
