"""Tie-breaks by FIDE's C.07 of 1 March 2026, each kept with the terms that add up to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tournaments.arbiter.crosstable import Cell, Crosstable, Outcome, total


class TieBreak(StrEnum):
    """The values are FIDE's abbreviations, as a TRF carries them."""

    BUCHHOLZ_CUT1 = "BH/C1"
    BUCHHOLZ = "BH"
    SONNEBORN_BERGER = "SB"
    DIRECT_ENCOUNTER = "DE"
    WINS = "WIN"
    SCORE_DIFFERENCE = "DIFF"  # Our own, which no TRF has.

    @property
    def suits_round_robin(self) -> bool:
        return self not in (TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT1)


@dataclass(frozen=True)
class TieBreakTerm:
    """What one round adds. `basis` is the opponent's score, where the tie-break uses it."""

    round: int
    cell: Cell
    value: float
    basis: float | None = None
    against_dummy: bool = False
    adjusted: bool = False
    cut: bool = False


@dataclass(frozen=True)
class Figure:
    value: float | None
    terms: Sequence[TieBreakTerm] = ()


def adjusted_score(table: Crosstable, number: int) -> float:
    """A score as opponents see it: rounds missed at the end count as draws (article 16.3)."""
    score = table.totals[number]
    if table.round_robin:
        return score
    for cell in reversed(table.rows[number]):
        if not cell.outcome.is_voluntarily_unplayed:
            break
        if cell.outcome.is_requested_bye:
            score += table.points.draw - table.worth(cell)
    return score


def buchholz(table: Crosstable, number: int) -> Figure:
    return _total(_opponents_scores(table, number))


def buchholz_cut1(table: Crosstable, number: int) -> Figure:
    """A round that the player chose to miss is cut before any other (article 16.5)."""
    terms = _opponents_scores(table, number)
    missed = [term for term in terms if term.cell.outcome.is_voluntarily_unplayed]
    lowest = min(missed or terms, key=lambda term: term.value, default=None)
    return _total([replace(term, cut=term is lowest) for term in terms])


def sonneborn_berger(table: Crosstable, number: int) -> Figure:
    terms = _opponents_scores(table, number)
    return _total([replace(term, value=term.value * table.worth(term.cell)) for term in terms])


def wins(table: Crosstable, number: int) -> Figure:
    """Rounds that pay as much as a win, with or without playing (article 7.1)."""
    rounds = enumerate(table.rows[number], 1)
    return _total(
        [TieBreakTerm(n, cell, 1) for n, cell in rounds if table.worth(cell) == table.points.win]
    )


def score_difference(table: Crosstable, number: int) -> Figure:
    rounds = enumerate(table.rows[number], 1)
    return _total(
        [TieBreakTerm(n, cell, cell.margin) for n, cell in rounds if cell.outcome.is_played]
    )


# Direct encounter is missing because it depends on who else is tied.
SUMS = {
    TieBreak.BUCHHOLZ_CUT1: buchholz_cut1,
    TieBreak.BUCHHOLZ: buchholz,
    TieBreak.SONNEBORN_BERGER: sonneborn_berger,
    TieBreak.WINS: wins,
    TieBreak.SCORE_DIFFERENCE: score_difference,
}


def _total(terms: Sequence[TieBreakTerm]) -> Figure:
    return Figure(total(term.value for term in terms if not term.cut), terms)


def _opponents_scores(table: Crosstable, number: int) -> list[TieBreakTerm]:
    terms = []
    for round_, cell in enumerate(table.rows[number], 1):
        if table.round_robin and (cell.opponent is None or cell.outcome is Outcome.PENDING):
            continue
        if cell.opponent is not None and (cell.is_meeting or table.round_robin):
            score = adjusted_score(table, cell.opponent)
            adjusted = score != table.totals[cell.opponent]
            terms.append(TieBreakTerm(round_, cell, score, basis=score, adjusted=adjusted))
        else:
            score = _dummy_score(table, number, cell)
            terms.append(TieBreakTerm(round_, cell, score, basis=score, against_dummy=True))
    return terms


def _dummy_score(table: Crosstable, number: int, cell: Cell) -> float:
    """An unplayed round is a game against someone on the player's own score, capped (16.4)."""
    all_drawn = table.rounds * table.points.draw
    cap = all_drawn if cell.opponent is None else adjusted_score(table, cell.opponent)
    return min(table.totals[number], cap)
