"""Writing a sheet from top to bottom, in the site's colours."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import IO, Any, NamedTuple

import xlsxwriter
from django.utils.translation import gettext as _
from xlsxwriter.utility import quote_sheetname

from pools.turns import give_way
from publishing.downloads.tables import CellValue, DataTable

SHEET_ROWS = 1_048_576
# Spreadsheets count days from 1900, and disagree about its first two months.
FIRST_DATE = date(1900, 3, 1)

_GREEN, _TINT, _GOLD, _QUIET, _RULE = "#1D6A4E", "#EDF3EE", "#FAF0D2", "#5D6761", "#E3E0D5"
_GAIN, _LOSS = "#17703F", "#B0352B"
_HEADING = {"bold": True, "font_color": "#FFFFFF", "bg_color": _GREEN, "text_wrap": True}
_INPUT = {"bg_color": _GOLD, "border": 1, "border_color": _RULE}
_DATE = "d mmm yyyy;;"
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 18, "font_color": _GREEN},
    "section": {"bold": True, "font_size": 13, "font_color": _GREEN},
    "plain": {},
    "warning": {"bold": True, "bg_color": _GOLD},
    "note": {"font_color": _QUIET},
    "help": {"font_color": _QUIET, "indent": 1},
    "band": {"bold": True, "font_color": _GREEN, "bg_color": _TINT},
    "heading": _HEADING,
    "heading_right": _HEADING | {"align": "right"},
    "heading_centre": _HEADING | {"align": "center"},
    # As text, so that a name stays one when its cell is edited, and a typed 1-0 is no date.
    "text": {"num_format": "@"},
    "word": {"num_format": "@", "align": "center"},
    "choice": _INPUT | {"num_format": "@", "align": "center"},
    "input": _INPUT | {"align": "right"},
    "date": {"num_format": _DATE, "align": "left"},
    "quiet_date": {"num_format": _DATE, "align": "right", "font_color": _QUIET},
    "number": {"align": "right"},
    "quiet": {"align": "right", "font_color": _QUIET},
    "code": {"num_format": "@", "align": "right", "font_color": _QUIET},
    "fraction": {"align": "right", "num_format": "0.00000"},
    "change": {"align": "right", "num_format": "+0;-0;0"},
    "gain": {"font_color": _GAIN},
    "loss": {"font_color": _LOSS},
    "rating": {"align": "right", "bold": True, "bg_color": _TINT},
}
_HEADING_STYLES = {"text": "heading", "date": "heading"} | dict.fromkeys(
    ("word", "choice"), "heading_centre"
)


class CellFormula(NamedTuple):
    text: str
    # What it comes to, for viewers that do not calculate.
    value: CellValue


class Column(NamedTuple):
    heading: str
    style: str = "number"
    width: int = 9


Content = CellValue | CellFormula

_TABLE_COLUMNS = {
    "date": ("date", 12),
    "last_played": ("quiet_date", 12),
    **dict.fromkeys(("name", "white", "black"), ("text", 24)),
    **dict.fromkeys(("event", "reason"), ("text", 22)),
    **dict.fromkeys(("result", "provisional"), ("word", 12)),
    **dict.fromkeys(("rated", "round", "private"), ("word", 8)),
    "adjustment": ("change", 12),
    **dict.fromkeys(("id", "white_id", "black_id"), ("quiet", 8)),
    **dict.fromkeys(("fide_id", "white_fide_id", "black_fide_id"), ("quiet", 11)),
    "federation_id": ("code", 14),
}


def table_column(heading: str) -> Column:
    """A column of one of the CSV files, under a heading that an import still understands."""
    label = heading.replace("_", " ").capitalize().replace("fide", "FIDE").replace("Fide", "FIDE")
    return Column(label, *_TABLE_COLUMNS.get(heading, ("number", 10)))


class Book:
    def __init__(self, file: IO[bytes], title: str) -> None:
        self.workbook = xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True})
        self.workbook.set_properties({"title": "".join(filter(str.isprintable, title))})
        self.styles = {name: self.workbook.add_format(style) for name, style in _STYLES.items()}


class Sheet:
    """Rows are written once, in order, and not kept in memory."""

    def __init__(self, book: Book, name: str) -> None:
        self.book = book
        self.worksheet = book.workbook.add_worksheet(name)
        self.worksheet.set_paper(9)  # A4
        self.worksheet.fit_to_pages(1, 0)
        self.worksheet.set_footer("&L&A&R&P / &N")
        # How another sheet's formula starts a reference to this one.
        self.prefix = f"{quote_sheetname(name)}!"
        # The number of the row that comes next, as formulas count them.
        self.row = 1
        self._styles: list[str] = []

    def widths(self, widths: Iterable[int]) -> None:
        for index, width in enumerate(widths):
            self.worksheet.set_column(index, index, width)

    def line(self, text: Content = None, style: str = "plain") -> None:
        self.write([text], [style])

    def head(self, columns: Sequence[Column], frozen_columns: int = 1) -> None:
        """Start the sheet's table; `write` then gives each cell its column's style."""
        self.widths(column.width for column in columns)
        self._styles = [column.style for column in columns]
        self.worksheet.freeze_panes(self.row, frozen_columns)
        self.worksheet.repeat_rows(self.row - 1)
        self.worksheet.set_row(self.row - 1, 32)
        for index, column in enumerate(columns):
            if column.style == "change":
                self._colour_by_sign(index)
        self.write(
            [column.heading for column in columns],
            [_HEADING_STYLES.get(style, "heading_right") for style in self._styles],
        )

    def table(self, table: DataTable, inputs: Collection[str] = ()) -> None:
        """`inputs` are the headings of the columns that formulas read."""
        columns = {heading: table_column(heading) for heading in table.headings}
        columns |= {heading: columns[heading]._replace(style="input") for heading in inputs}
        self.head(list(columns.values()))
        for row in table.rows:
            self.write(row)

    def write(self, cells: Sequence[Content], styles: Sequence[str] = ()) -> None:
        give_way()
        worksheet, row, formats = self.worksheet, self.row - 1, self.book.styles
        for column, (cell, name) in enumerate(zip(cells, styles or self._styles, strict=True)):
            style = formats[name]
            if isinstance(cell, CellFormula):
                worksheet.write_formula(row, column, cell.text, style, _cached(cell.value))
            elif cell is None or cell == "":
                worksheet.write_blank(row, column, None, style)
            elif isinstance(cell, int | float):
                worksheet.write_number(row, column, cell, style)
            elif isinstance(cell, date) and cell >= FIRST_DATE:
                worksheet.write_datetime(row, column, cell, style)
            else:
                worksheet.write_string(row, column, str(cell), style)
        self.row += 1

    def _colour_by_sign(self, column: int) -> None:
        for style, criteria in (("gain", ">"), ("loss", "<")):
            rule = {"type": "cell", "criteria": criteria, "value": 0}
            rule["format"] = self.book.styles[style]
            self.worksheet.conditional_format(self.row, column, SHEET_ROWS - 1, column, rule)

    def offer(self, cells: str, choices: Sequence[str]) -> None:
        message = _("Choose one from the cell's list.")
        rule = {"validate": "list", "source": list(choices), "error_message": message}
        self.worksheet.data_validation(cells, rule)


def _day_number(day: date) -> int:
    return (day - date(1899, 12, 30)).days


def _cached(value: CellValue) -> str | float:
    return _day_number(value) if isinstance(value, date) else "" if value is None else value
