"""A table as CSV, a piece at a time."""

import csv
from collections.abc import Iterator
from io import StringIO

from .tables import CellValue, DataTable

# Without it, Excel reads UTF-8 as the computer's own code page.
BYTE_ORDER_MARK = "\ufeff"
_PIECE = 64_000
_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(table: DataTable, *, marked: bool) -> Iterator[str]:
    piece = StringIO()
    piece.write(BYTE_ORDER_MARK if marked else "")
    writer = csv.writer(piece, lineterminator="\n")
    writer.writerow(table.headings)
    for row in table.rows:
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
