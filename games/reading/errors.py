"""Why a whole file, or one cell of it, cannot be read."""

import datetime as dt

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.reading.dates import DateOrder, parse_date
from games.reading.records import Format, Layout, Problem
from games.reading.roles import Role
from games.reading.words import tidy


class ReadError(Exception):
    """The file cannot be read. The message is for the user; the layout is how far we got."""

    def __init__(self, message: str, layout: Layout | None = None) -> None:
        super().__init__(message)
        self.layout = layout


class ColumnsUnclear(ReadError):
    """Answered by Options.roles."""


class DateOrderUnclear(ReadError):
    """Answered by Options.date_order. `choices` has what the example means in each order."""

    def __init__(self, example: str, orders: list[DateOrder], layout: Layout) -> None:
        self.example = example
        self.choices: dict[DateOrder, dt.date] = {
            order: moment.date for order in orders if (moment := parse_date(example, order))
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
        if self.role and self.role in layout.roles and layout.format is not Format.PGN:
            cell = f"{column_letters(layout.roles.index(self.role))}{row}"
        return Problem(row, self.cause, self.value, cell, self.suggestion)


def shorten(text: str) -> str:
    return Truncator(tidy(text[:500])).chars(100, truncate="…")


def column_letters(index: int) -> str:
    """A for 0, AA for 26."""
    leading, last = divmod(index, 26)
    return (column_letters(leading - 1) if leading else "") + chr(ord("A") + last)
