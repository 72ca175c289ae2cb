"""Rows from CSV, tab-separated or pasted text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.reading.errors import ReadError
from games.reading.typed_lines import LineSplitter

SPACES = " "
SEPARATORS = {
    "\t": gettext_lazy("Tab"),
    ";": gettext_lazy("Semicolon"),
    ",": gettext_lazy("Comma"),
    "|": gettext_lazy("Vertical bar"),
    SPACES: gettext_lazy("Spaces"),
}
_SAMPLE_LENGTH = 4_000
_LINE = re.compile(r"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+")


def likely_separators(text: str) -> list[str]:
    """Every separator that the text could have, the likeliest first."""
    sample = text[:_SAMPLE_LENGTH].replace("\0", "")
    present = [mark for mark in SEPARATORS if mark != SPACES and mark in sample]
    present.sort(key=lambda mark: -_rows_in_step(sample, mark))
    return [*(present or [","]), SPACES]


def split_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything, numbered as a spreadsheet would show them."""
    lines = (match[0] for match in _LINE.finditer(text))
    rows: Iterator[list[str]]
    if separator == SPACES:
        rows = map(LineSplitter(_LINE.findall(text, 0, _SAMPLE_LENGTH)).split_line, lines)
    else:
        rows = _csv_rows(lines, separator)
    return ((number, row) for number, row in enumerate(rows, 1) if "".join(row).strip())


def _rows_in_step(sample: str, separator: str) -> int:
    """How many rows a separator cuts into the same number of cells."""
    rows = csv.reader(sample.splitlines(), delimiter=separator, skipinitialspace=True)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _csv_rows(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    row_lines: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            row_lines.append(line)
            yield line

    rows_read = 0
    try:
        for row in csv.reader(remembered(), delimiter=separator, skipinitialspace=True):
            if len(row_lines) > 1:  # a stray quotation mark must not swallow the rows below it
                next(csv.reader(row_lines, delimiter=separator, skipinitialspace=True, strict=True))
            row_lines.clear()
            rows_read += 1
            yield row
    except csv.Error:
        raise ReadError(
            _("Row %(row)d has a quotation mark that is never closed, or a cell that is too long.")
            % {"row": rows_read + 1}
        ) from None
