"""Orders a crosstable by points, then by each tie-break among those still level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from tournaments.arbiter import direct_encounter
from tournaments.arbiter.crosstable import Crosstable
from tournaments.arbiter.tiebreaks import SUMS, TieBreak, Working

Workings = dict[int, Working]


@dataclass(frozen=True)
class Standing:
    number: int
    place: int
    shared: bool
    points: float
    tie_breaks: Mapping[TieBreak, Working]


def rank(table: Crosstable, order: Sequence[TieBreak]) -> list[Standing]:
    groups = _by_value(table.points)
    workings: dict[TieBreak, Workings] = {tie_break: {} for tie_break in order}
    for tie_break in order:
        narrower = []
        for tied in groups:
            subgroups, working = _break_tie(table, tied, tie_break)
            narrower += subgroups
            workings[tie_break] |= working
        groups = narrower

    standings: list[Standing] = []
    for group in groups:
        place = len(standings) + 1
        for number in group:
            own = {tie_break: workings[tie_break][number] for tie_break in order}
            standings.append(Standing(number, place, len(group) > 1, table.points[number], own))
    return standings


def _break_tie(
    table: Crosstable, tied: list[int], tie_break: TieBreak
) -> tuple[list[list[int]], Workings]:
    if tie_break is TieBreak.DIRECT_ENCOUNTER:
        return _break_by_direct_encounter(table, tied)
    workings = {number: SUMS[tie_break](table, number) for number in tied}
    return _by_value({number: workings[number].value or 0 for number in tied}), workings


def _break_by_direct_encounter(
    table: Crosstable, tied: list[int]
) -> tuple[list[list[int]], Workings]:
    """Its value is a place among the tied players, or None where it separates nobody."""
    groups = direct_encounter.separate(table, tied)
    workings: Workings = {}
    for group in groups:
        place = len(workings) + 1 if len(groups) > 1 else None
        for number in group:
            workings[number] = Working(place, direct_encounter.encounters(table, number, tied))
    return groups, workings


def _by_value(values: Mapping[int, float]) -> list[list[int]]:
    best_first = sorted(values, key=lambda number: (-values[number], number))
    return [list(group) for _value, group in groupby(best_first, key=values.__getitem__)]
