"""Swiss pairing by FIDE's Dutch rules. This is the one module that knows Gacrux."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tournaments.arbiter.crosstable import ABSENT, Cell, Colour, Crosstable, Outcome, Pair
from tournaments.arbiter.trf_writer import Acceleration, TrfEntrant, TrfReport, write_trf


class NoLegalPairing(Exception):
    """Every way to pair the round breaks one of the rules that must hold."""


@dataclass(frozen=True)
class NextRound:
    """All that decides a round's pairing."""

    table: Crosstable
    present: Collection[int]
    planned_rounds: int
    first_colour: Colour = Colour.WHITE
    kept_apart: Collection[tuple[int, int]] = ()
    acceleration: Acceleration = ()

    @cached_property
    def history(self) -> Crosstable:
        """The rounds so far, a postponed game counting as a draw (FIDE C.04.2)."""
        return self.table.pending_as(Outcome.DRAW)


def baku(starters: Sequence[int], rounds: int, win: float) -> Acceleration:
    """FIDE C.04.7: the top half are a win up, then half that, for half of the rounds."""
    if not starters:
        return []
    last = starters[: 2 * math.ceil(len(starters) / 4)][-1]
    accelerated = math.ceil(rounds / 2)
    in_full = math.ceil(accelerated / 2)
    both = [(win, 1, in_full, 1, last), (win / 2, in_full + 1, accelerated, 1, last)]
    return both[: 1 + (accelerated > in_full)]


def pair(next_round: NextRound) -> list[Pair]:
    """The round's pairs in board order, the bye last."""
    # Here, as every command would otherwise wait for it to load.
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch
    from gacrux.trf2json import trf2json

    if len(next_round.present) < 2:
        raise NoLegalPairing
    numbers = sorted(next_round.table.rows)
    reader = trf2json()
    reader.parse_file(write_trf(_report(next_round, numbers)), 0)
    engine = pairing_dutch(
        reader.get_tournament(1), next_round.table.rounds + 1, {"experimental": [], "verbose": 0}
    )
    try:
        brackets = engine.compute_pairing(False, 1)
    except GacruxNoLegalPairing as error:
        raise NoLegalPairing from error
    boards = sorted((p for bracket in brackets for p in bracket["pairs"]), key=lambda p: p["board"])
    return [(numbers[p["w"] - 1], numbers[p["b"] - 1] if p["b"] else None) for p in boards]


def _report(next_round: NextRound, numbers: list[int]) -> TrfReport:
    """Gacrux wants players numbered 1 to n without gaps, and absences marked in advance."""
    seats = {number: seat for seat, number in enumerate(numbers, 1)}

    def reseat(cell: Cell) -> Cell:
        return replace(cell, opponent=seats[cell.opponent]) if cell.opponent else cell

    rows = {
        seats[number]: [*map(reseat, cells), *([] if number in next_round.present else [ABSENT])]
        for number, cells in next_round.history.rows.items()
    }
    return TrfReport(
        table=replace(next_round.table, rows=rows),
        entrants={seat: TrfEntrant(f"Player {seat}", place=seat) for seat in rows},
        planned_rounds=next_round.planned_rounds,
        first_colour=next_round.first_colour,
        kept_apart=[(seats[a], seats[b]) for a, b in next_round.kept_apart],
        acceleration=[
            (points, first_round, last_round, low, high)
            for points, first_round, last_round, first, last in next_round.acceleration
            if (low := bisect_left(numbers, first) + 1) <= (high := bisect_right(numbers, last))
        ],
    )
