"""Crosstables for tests: typed in short, read from a TRF, or played out at random."""

import re

from games.reading.trf import parse_trf
from tournaments.arbiter.crosstable import ABSENT, Cell, Colour, Crosstable, Outcome

BOARD_OUTCOMES = ["10", "10", "01", "01", "==", "==", "+-", "-+", "--"]


def table(*rows, round_robin=False):
    """A row for each player, such as "2w1 H 3b?": beat 2 with White, half-point bye, pending."""

    def cell(text):
        opponent, colour, code = re.fullmatch(r"(?:(\d+)([wb]))?(.)", text).groups()
        outcome = Outcome.PENDING if code == "?" else Outcome(code)
        return Cell(outcome, opponent and int(opponent), colour and Colour(colour))

    cells = {number: [cell(text) for text in row.split()] for number, row in enumerate(rows, 1)}
    return Crosstable(cells, round_robin)


def read_table(text):
    return Crosstable(
        {
            player.number: [
                Cell(Outcome(cell.code), cell.opponent, cell.colour and Colour(cell.colour))
                for cell in player.cells
            ]
            for player in parse_trf(text).players
        }
    )


def play(before, pairs, random):
    """The table after one more round."""
    cells = {}
    for white, black in pairs:
        if black is None:
            cells[white] = Cell(Outcome.PAIRING_BYE)
        else:
            for_white, for_black = map(Outcome, random.choice(BOARD_OUTCOMES))
            cells[white] = Cell(for_white, black, Colour.WHITE)
            cells[black] = Cell(for_black, white, Colour.BLACK)
    away = [ABSENT] if before.round_robin else [ABSENT, Cell(Outcome.HALF_BYE)]
    rows = {n: [*row, cells.get(n) or random.choice(away)] for n, row in before.rows.items()}
    return Crosstable(rows, before.round_robin)
