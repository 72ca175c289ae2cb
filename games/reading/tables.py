"""A file's possible tables (one for each sheet or separator), and the choice between them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice

from django.utils.translation import gettext as _

from games.reading import limits
from games.reading.delimited import SEPARATORS, likely_separators, split_rows
from games.reading.errors import BadCell, ColumnsUnclear, ReadError
from games.reading.records import FileFormat, Layout, Options, RawRow
from games.reading.roles import Role
from games.reading.text import clean_text
from games.reading.workbooks import read_sheets

NumberedRows = Iterator[tuple[int, list[str]]]
Columns = dict[Role, int]

_ROWS_JUDGED = 200
_ROWS_SHOWN = 12
HEADER_DEPTH = 40


@dataclass(frozen=True)
class RawTable:
    source: Layout
    rows: Callable[
        [], NumberedRows
    ]  # starts again at each call, so that text is never held as cells

    @cached_property
    def sample(self) -> list[RawRow]:
        """The first rows, cleaned and made equally wide."""
        rows = list(islice(self.rows(), _ROWS_JUDGED))
        width = max((len(cells) for _number, cells in rows), default=0)
        limits.check_columns(width)
        return [
            RawRow(number, (*map(clean_text, cells), *[""] * (width - len(cells))))
            for number, cells in rows
        ]

    @property
    def width(self) -> int:
        return len(self.sample[0].cells) if self.sample else 0

    def header(self, header_row: int) -> tuple[str, ...]:
        return next((row.cells for row in self.sample if row.number == header_row), ())

    def above(self, header_row: int) -> list[RawRow]:
        return [row for row in self.sample if row.number < header_row]

    def below(self, header_row: int) -> list[RawRow]:
        return [row for row in self.sample if row.number > header_row]

    def chosen_columns(self, roles: tuple[Role | None, ...]) -> Columns:
        return {role: index for index, role in enumerate(roles[: self.width]) if role}

    def widest_allowed(self, header_row: int) -> int | None:
        """Rows wider than their header have shifted, through a comma in a name or a number."""
        if self.source.separator != ",":
            return None
        rows = islice(self.rows(), _ROWS_JUDGED)
        return next((len(cells) for number, cells in rows if number == header_row), None)

    def layout(self, header_row: int, columns: Columns) -> Layout:
        roles = {index: role for role, index in columns.items()}
        shown = len(self.sample) - len(self.below(header_row)) + _ROWS_SHOWN
        return replace(
            self.source,
            header_row=header_row,
            roles=tuple(roles.get(index) for index in range(self.width)),
            sample=tuple(self.sample[:shown]),
        )


@dataclass(frozen=True)
class LabelledTable:
    """A table with its columns understood."""

    raw: RawTable
    header_row: int
    columns: Columns
    headings_known: int = 0
    warnings: tuple[str, ...] = ()

    @property
    def layout(self) -> Layout:
        return self.raw.layout(self.header_row, self.columns)

    @property
    def rows_that_fit(self) -> int:
        rows = self.raw.below(self.header_row)
        return sum(sum(bool(row.cells[i]) for i in self.columns.values()) > 1 for row in rows)

    def body(self) -> NumberedRows:
        return (row for row in self.raw.rows() if row[0] > self.header_row)


def workbook_tables(data: bytes, options: Options) -> list[RawTable]:
    sheets = read_sheets(data)
    source = Layout(FileFormat.WORKBOOK, sheets=tuple(sheets))
    if not sheets:
        raise ReadError(_("The file is empty."))
    if options.sheet is not None and options.sheet not in sheets:
        raise ReadError(_("There is no sheet called “%(name)s”.") % {"name": options.sheet}, source)
    return [
        RawTable(replace(source, sheet=name), rows.__iter__)
        for name, rows in sheets.items()
        if options.sheet in (None, name)
    ]


def text_tables(text: str, encoding: str, options: Options) -> list[RawTable]:
    limits.check_lines(text)
    if options.separator and options.separator not in SEPARATORS:
        raise ReadError(
            _("Columns cannot be separated by “%(mark)s”.") % {"mark": options.separator}
        )
    separators = [options.separator] if options.separator else likely_separators(text)
    return [
        RawTable(Layout(FileFormat.TEXT, encoding, separator), partial(split_rows, text, separator))
        for separator in separators
    ]


def best_table(tables: list[RawTable], label: Callable[[RawTable], LabelledTable]) -> LabelledTable:
    """A table whose header is understood comes before one that was judged by its contents."""
    labelled, errors = [], []
    for table in tables:
        try:
            labelled.append(label(table))
        except ReadError as error:
            errors.append(error)
    if not labelled:
        raise max(errors, key=_progress)
    if tables[0].source.format is FileFormat.TEXT:
        best = max(labelled, key=lambda each: (min(each.headings_known, 2), each.rows_that_fit))
        # No other separator may hide a fault found under the likeliest.
        if errors and tables[0] is not labelled[0].raw and _progress(errors[0]) > len(best.columns):
            raise errors[0]
        return best
    best = max(labelled, key=lambda each: min(each.headings_known, 2))
    unread = tuple(
        _("Only the sheet “%(read)s” was read. “%(other)s” looks as if it could be imported too.")
        % {"read": best.raw.source.sheet, "other": each.raw.source.sheet}
        for each in labelled
        if each is not best and each.headings_known >= best.headings_known
    )
    return replace(best, warnings=best.warnings + unread)


def check_not_shifted(cells: list[str], limit: int | None) -> None:
    if limit and len(cells) > limit and "".join(cells[limit:]).strip():
        raise BadCell(
            None,
            ",".join(cells),
            _("The row has more cells than the header. Put any cell with a comma in quotes."),
        )


def _progress(error: ReadError) -> int:
    """How much was understood before an error: the more, the likelier it is the true cause."""
    if type(error) is not ColumnsUnclear or not error.layout:
        return limits.MAX_COLUMNS
    return sum(role is not None for role in error.layout.roles)
