"""Why a whole file, or one cell of it, cannot be read."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from xlsxwriter.utility import xl_col_to_name

from games.reading.dates import DateOrder, parse_date
from games.reading.records import FileFormat, Layout, NilNil, NoResult, Problem
from games.reading.roles import Role
from games.reading.text import clean_text


class ReadError(Exception):
    """The file cannot be read. The message is for the user; the layout is how far we got."""

    def __init__(self, message: str, layout: Layout | None = None) -> None:
        super().__init__(message)
        self.layout = layout


class Unclear(ReadError):
    """A question, answered by the field of Options that `option` names."""

    option: str
    # The answers, where there are only a few.
    choices: Mapping[Any, Any] = {}


class EncodingUnclear(Unclear):
    option = "encoding"


class ColumnsUnclear(Unclear):
    option = "roles"


class NotOneGameARow(ColumnsUnclear):
    """A table that no choice of columns would make a list of games."""


class YearUnknown(Unclear):
    option = "first_year"

    def __init__(self, example: str, day: dt.date, layout: Layout) -> None:
        self.month, self.day = day.month, day.day
        message = _("The dates have no year. In which year is the earliest, “%(date)s”?")
        super().__init__(message % {"date": example}, layout)


class WinnerUnclear(Unclear):
    option = "no_result"

    def __init__(self, layout: Layout) -> None:
        self.choices = {
            NoResult.FIRST_WINS: _("The first name is the winner"),
            NoResult.UNPLAYED: _("The game has not been played"),
        }
        super().__init__(_("No row names a winner. What do two names with no result mean?"), layout)


class NilNilUnclear(Unclear):
    option = "nil_nil"

    def __init__(self, layout: Layout) -> None:
        self.choices = {
            NilNil.DRAW: _("A draw"),
            NilNil.FORFEIT: _("A double forfeit, which is not rated"),
        }
        super().__init__(_("The file writes no draw in any other way. What does 0-0 mean?"), layout)


class DateOrderUnclear(Unclear):
    """`choices` has what the example means in each order."""

    option = "date_order"

    def __init__(self, example: str, orders: list[DateOrder], layout: Layout) -> None:
        self.example = example
        self.choices: dict[DateOrder, dt.date] = {
            order: parsed.date for order in orders if (parsed := parse_date(example, order))
        }
        meanings = " / ".join(f"{date} ({order})" for order, date in self.choices.items())
        message = _(
            "The order of day and month is unclear: “%(date)s” could be %(meanings)s. "
            "Choose the date order."
        )
        super().__init__(message % {"date": example, "meanings": meanings}, layout)


class BadCell(Exception):
    """Stops one row. `%(value)s` in the cause stands for the cell's text."""

    def __init__(
        self, role: Role | None, value: str, cause: str, suggestion: str | None = None
    ) -> None:
        self.role = role
        self.value = shorten(value)
        self.cause = cause % {"value": self.value, "suggestion": suggestion}
        self.suggestion = suggestion

    def problem(self, row: int, layout: Layout) -> Problem:
        cell = ""
        if self.role and self.role in layout.roles and layout.format is not FileFormat.PGN:
            cell = f"{xl_col_to_name(layout.roles.index(self.role))}{row}"
        return Problem(row, self.cause, self.value, cell, self.suggestion)


def shorten(text: str) -> str:
    return Truncator(clean_text(text[:500])).chars(100, truncate="…")
