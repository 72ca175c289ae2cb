"""What a TRF says a round is worth, and whom it accelerates, in FIDE's and others' records."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

Records = Mapping[str, Sequence[str]]

USUAL_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0, "absence": 0.0}
_NUMBER = r"([0-9]{1,2}(?:[.,][0-9]{1,2})?)"
# Record 162's symbols, JaVaFo's (XXS) and the last letters of bbpPairings' records.
_SYMBOLS = {
    "win": "W WW",
    "draw": "D WD",
    "loss": "L WL",
    "absence": "A Z ZPB",
    "bye": "P U PAB",
}


class Boost(NamedTuple):
    """Points that a range of starting numbers are paired as if they had, in a range of rounds."""

    points: float
    first_round: int
    last_round: int
    first: int
    last: int


def read_points(records: Records) -> dict[str, float]:
    """Empty where the file pays the usual points, or ones that make no sense."""
    lines = [line[3:] for code in ("XXS", "162") for line in records[code]]
    lines = [line[2:] for letter in "WDLZU" for line in records[f"BB{letter}"]] + lines
    stated = dict(re.findall(f"([A-Z]+)[ =]*{_NUMBER}", " ".join(lines).upper()))
    points = USUAL_POINTS | {
        name: _number(stated[symbol])
        for name, symbols in _SYMBOLS.items()
        for symbol in symbols.split()
        if symbol in stated
    }
    if points.get("bye") == points["win"]:
        del points["bye"]
    makes_sense = points["loss"] <= points["draw"] <= points["win"] != points["loss"]
    return points if makes_sense and points != USUAL_POINTS else {}


def read_boosts(records: Records) -> tuple[Boost, ...]:
    boosts = []
    for line in records["250"]:
        starts = (line[14:17], line[18:21], line[22:26], line[27:31])
        first_round, last_round, first, last = (
            int(n) if n.strip().isdecimal() else 0 for n in starts
        )
        if (points := re.search(_NUMBER, line[9:13])) and first_round and first:
            rounds = first_round, last_round or first_round
            boosts.append(Boost(_number(points[1]), *rounds, first, last or first))
    return tuple(boosts or _by_player(records["XXA"]))


def _by_player(lines: Sequence[str]) -> list[Boost]:
    """JaVaFo has a line for each player, with their points for each round."""
    boosts = []
    for line in lines:
        number = int(line[4:8]) if line[4:8].strip().isdecimal() else 0
        cells = (re.search(_NUMBER, line[at : at + 4]) for at in range(9, min(len(line), 1000), 5))
        rounds = enumerate((_number(cell[1]) if cell else 0 for cell in cells), 1)
        for points, run in groupby(rounds, key=lambda each: each[1]):
            numbers = [round_ for round_, _points in run]
            if points and number:
                boosts.append(Boost(points, numbers[0], numbers[-1], number, number))
    joined: list[Boost] = []
    for boost in sorted(boosts):
        if joined and joined[-1][:3] == boost[:3] and joined[-1].last + 1 == boost.first:
            boost = boost._replace(first=joined.pop().first)
        joined.append(boost)
    return sorted(joined, key=lambda boost: boost[1:])


def _number(text: str) -> float:
    return float(text.replace(",", "."))
