"""The crosstable as it is drawn: a column for each round, or in a round robin each opponent."""

from dataclasses import dataclass

from .arbiter.crosstable import Cell, Outcome
from .standings import Standings
from .table import TableLine
from .words import TIE_BREAKS


@dataclass(frozen=True)
class Square:
    cell: Cell
    # The opponent's row, which is what a reader looks up.
    opponent: int | None
    address: str
    note: int | None


@dataclass(frozen=True)
class GridRow:
    number: int
    line: TableLine
    # Each holds one square, or two in a double round robin; None is the diagonal.
    columns: list[list[Square] | None]


class Grid:
    """Rows are in the order of the standings, and numbered in that order."""

    def __init__(self, standings: Standings) -> None:
        chart = standings.chart
        self.by_opponent = chart.all_play_all
        self.tie_breaks = [TIE_BREAKS[tie_break] for tie_break in chart.tie_breaks]
        self._cells = chart.crosstable.without(chart.crosstable.early_leavers()).rows
        self._rows = {line.entry.number: row for row, line in enumerate(standings.lines, 1)}
        self._boards = {
            (entry.number, board.round.number): board
            for board in chart.boards
            for entry in board.sides
        }
        self._notes = {note.board: n for n, note in reversed([*enumerate(standings.notes, 1)])}
        self.headings = range(1, (len(self._rows) if self.by_opponent else chart.rounds_paired) + 1)
        self.rows = [self._row(row, line) for row, line in enumerate(standings.lines, 1)]

    @property
    def is_wide(self) -> bool:
        """Too wide for an upright sheet of paper."""
        return len(self.headings) > (10 if self.by_opponent else 5)

    def _row(self, row: int, line: TableLine) -> GridRow:
        squares = [
            self._square(line, number, cell)
            for number, cell in enumerate(self._cells[line.entry.number], 1)
        ]
        if not self.by_opponent:
            return GridRow(row, line, [[square] for square in squares])
        # Most of a round robin is still to be played for months, and is left blank.
        squares = [s for s in squares if s.cell.outcome != Outcome.PENDING or s.note]
        columns = [
            None if column == row else [square for square in squares if square.opponent == column]
            for column in self.headings
        ]
        return GridRow(row, line, columns)

    def _square(self, line: TableLine, round_number: int, cell: Cell) -> Square:
        board = self._boards.get((line.entry.number, round_number))
        game = board.counted_game if board else None
        return Square(
            cell=cell,
            opponent=self._rows.get(cell.opponent or 0),
            address=game.get_absolute_url() if game else "",
            note=self._notes.get(board) if board else None,
        )
