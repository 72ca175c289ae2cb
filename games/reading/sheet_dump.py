"""A program that turns the workbook on standard input into JSON rows of text.

calamine lays each sheet out in full, and aborts its process when a damaged or hugely sparse one
asks for more memory than there is. So it gets a process of its own, which imports nothing of ours.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO

# It is left out where it has no wheel: see pyproject.toml.
with suppress(ModuleNotFoundError):
    from python_calamine import (
        CalamineSheet,
        CalamineWorkbook,
        CellError,
        MergedCellsNotSupported,
        PasswordError,
        SheetVisibleEnum,
    )

LOCKED, TOO_MANY_CELLS = 3, 4
_MAX_MEMORY = 2**31


def _text(cell: object) -> str:
    match cell:
        case str():
            return cell
        case float():
            return f"{cell:.15g}"  # the digits that a spreadsheet shows
        case CellError():
            return cell.value
    return str(cell)


def _rows(sheet: "CalamineSheet", merged: bool) -> list[tuple[int, list[str]]]:
    grid: list[list] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # A cell merged down several rows, such as the night's date, belongs to each of them.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if merged else []:
        for row in grid[top + 1 : bottom + 1]:
            if left == right < len(row):
                row[left] = grid[top][left]
    return [
        (number, [_text(cell) for cell in row])
        for number, row in enumerate(grid, 1)
        if row.count("") < len(row)
    ]


def _dump(data: bytes, cells_left: int) -> None:
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets = {}
    for about in sorted(
        workbook.sheets_metadata, key=lambda about: about.visible != SheetVisibleEnum.Visible
    ):
        try:
            sheet, merged = workbook.get_sheet_by_name(about.name, load_merged_cells=True), True
        except MergedCellsNotSupported:
            sheet, merged = workbook.get_sheet_by_name(about.name, load_merged_cells=False), False
        if sheet.end:
            cells_left -= (sheet.end[0] + 1) * (sheet.end[1] + 1)
            if cells_left < 0:
                sys.exit(TOO_MANY_CELLS)
            sheets[about.name] = _rows(sheet, merged)
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        _dump(sys.stdin.buffer.read(), cells_left=int(sys.argv[1]))
    except PasswordError:
        sys.exit(LOCKED)
