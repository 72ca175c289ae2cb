"""A table as CSV, a piece at a time."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from .tables import CellValue, DataTable

# Without it, Excel reads UTF-8 as the computer's own code page.
BYTE_ORDER_MARK = "\ufeff"
_PIECE = 64_000
_FORMULA_STARTS = ("=", "+", "-", "@")
# Ids that a spreadsheet would change: 0123, twelve digits or more, 12-3, 12E3.
_TAKEN_FOR_A_NUMBER = re.compile(r"0\d+|\d{12,}|\d+(?:[-/.,:e]\d+)+", re.IGNORECASE)


def csv_text(table: DataTable, *, marked: bool) -> Iterator[str]:
    piece = StringIO()
    piece.write(BYTE_ORDER_MARK if marked else "")
    writer = csv.writer(piece, lineterminator="\n")
    writer.writerow(table.headings)
    guards_ids = marked and table.headings[-1] == "federation_id"
    for row in table.rows:
        if guards_ids and _TAKEN_FOR_A_NUMBER.fullmatch(str(row[-1])):
            row = (*row[:-1], f"'{row[-1]}")
        writer.writerow(map(_written, row))
        if piece.tell() > _PIECE:
            yield piece.getvalue()
            piece.seek(0)
            piece.truncate()
    yield piece.getvalue()


def _guarded(text: str) -> str:
    """On one line, behind an apostrophe if a spreadsheet would take it for a formula."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _written(cell: CellValue) -> CellValue:
    if isinstance(cell, str):
        return _guarded(cell)
    if isinstance(cell, float):
        # Three decimals exactly could be read as thousands: 1.125.
        decimals = len(str(cell).partition(".")[2])
        return int(cell) if cell.is_integer() else f"{cell}0" if decimals == 3 else cell
    return cell
