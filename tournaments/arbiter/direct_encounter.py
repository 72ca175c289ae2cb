"""Direct encounter (FIDE C.07, article 6): a table of the games among tied players."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from tournaments.arbiter.crosstable import Crosstable
from tournaments.arbiter.tiebreaks import TieBreakTerm


def encounters(table: Crosstable, number: int, tied: Sequence[int]) -> list[TieBreakTerm]:
    """A player's games against the others. Forfeits count in a round robin alone."""
    return [
        TieBreakTerm(round_, cell, table.worth(cell))
        for round_, cell in enumerate(table.rows[number], 1)
        if cell.opponent in tied
        and (cell.outcome.is_played or (table.round_robin and cell.outcome.is_forfeit))
    ]


def separate(table: Crosstable, tied: Sequence[int]) -> list[list[int]]:
    """The tied players in groups, best first. Those who share a group are still level."""
    averages = {number: _average_by_opponent(table, number, tied) for number in tied}
    scores = {number: sum(averages[number].values(), Fraction()) for number in tied}
    unmet = {number: len(tied) - 1 - len(averages[number]) for number in tied}
    if any(unmet.values()):
        groups = _those_out_of_reach(scores, {n: unmet[n] * table.points.win for n in tied})
    else:
        groups = [
            [number for number in tied if scores[number] == score]
            for score in sorted(set(scores.values()), reverse=True)
        ]
    if len(groups) == 1:
        return [list(tied)]
    return [subgroup for group in groups for subgroup in separate(table, group)]


def _average_by_opponent(
    table: Crosstable, number: int, tied: Sequence[int]
) -> dict[int | None, Fraction]:
    results = defaultdict(list)
    for term in encounters(table, number, tied):
        results[term.cell.opponent].append(term.value)
    return {opponent: Fraction(sum(points)) / len(points) for opponent, points in results.items()}


def _those_out_of_reach(scores: dict[int, Fraction], to_win: dict[int, float]) -> list[list[int]]:
    """Places each leader whom nobody could catch by winning the missing games, then the rest."""
    rest = sorted(scores, key=lambda number: -scores[number])
    placed = []
    while len(rest) > 1 and all(scores[rest[0]] > scores[n] + to_win[n] for n in rest[1:]):
        placed.append([rest.pop(0)])
    return [*placed, sorted(rest)]
