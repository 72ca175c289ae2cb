"""Orders a crosstable by points, then by each tie-break among those still level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from tournaments.arbiter import direct_encounter
from tournaments.arbiter.crosstable import Crosstable
from tournaments.arbiter.tiebreaks import SUMS, Figure, TieBreak

FiguresByPlayer = dict[int, Figure]


@dataclass(frozen=True)
class Placing:
    number: int
    place: int
    shared: bool
    points: float
    tie_breaks: Mapping[TieBreak, Figure]


def rank(table: Crosstable, order: Sequence[TieBreak]) -> list[Placing]:
    groups = _by_value(table.totals)
    figures: dict[TieBreak, FiguresByPlayer] = {tie_break: {} for tie_break in order}
    for tie_break in order:
        narrower = []
        for tied in groups:
            subgroups, figure = _break_tie(table, tied, tie_break)
            narrower += subgroups
            figures[tie_break] |= figure
        groups = narrower

    placings: list[Placing] = []
    for group in groups:
        place = len(placings) + 1
        for number in group:
            own = {tie_break: figures[tie_break][number] for tie_break in order}
            placings.append(Placing(number, place, len(group) > 1, table.totals[number], own))
    return placings


def _break_tie(
    table: Crosstable, tied: list[int], tie_break: TieBreak
) -> tuple[list[list[int]], FiguresByPlayer]:
    if tie_break is TieBreak.DIRECT_ENCOUNTER:
        return _break_by_direct_encounter(table, tied)
    figures = {number: SUMS[tie_break](table, number) for number in tied}
    return _by_value({number: figures[number].value or 0 for number in tied}), figures


def _break_by_direct_encounter(
    table: Crosstable, tied: list[int]
) -> tuple[list[list[int]], FiguresByPlayer]:
    """Its value is a place among the tied players, or None where it separates nobody."""
    groups = direct_encounter.separate(table, tied)
    figures: FiguresByPlayer = {}
    for group in groups:
        place = len(figures) + 1 if len(groups) > 1 else None
        for number in group:
            figures[number] = Figure(place, direct_encounter.encounters(table, number, tied))
    return groups, figures


def _by_value(values: Mapping[int, float]) -> list[list[int]]:
    best_first = sorted(values, key=lambda number: (-values[number], number))
    return [list(group) for _value, group in groupby(best_first, key=values.__getitem__)]
