"""The dates of one file of games, and the playing order that they give."""

import datetime as dt
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.reading.column_values import is_date
from games.reading.dates import (
    ANY_YEAR,
    DateOrder,
    in_year,
    is_unknown,
    lacks_year,
    parse_date,
    parse_time,
    possible_orders,
)
from games.reading.errors import BadCell, DateOrderUnclear, YearUnknown
from games.reading.records import GameRow, Layout, Options
from games.reading.roles import Role
from games.reading.text import clean_text

# A row up to this many days out of order was entered late. Any more, and a new year has begun.
_LATE = 61


class When(NamedTuple):
    date: dt.date | None
    original: str
    time: dt.time | None


class DateReader:
    """Reads every date of a file in the one order that suits them all, by the club's clock."""

    def __init__(
        self, texts: Mapping[int, str], options: Options, layout: Layout, *, in_utc: bool
    ) -> None:
        """`texts` has each row at which the date changes."""
        distinct = list(dict.fromkeys(texts.values()))
        yearless = [text for text in distinct if lacks_year(text)]
        if yearless and any(is_date(text) for text in distinct if not lacks_year(text)):
            yearless = []
        written = {in_year(text, ANY_YEAR): text for text in yearless}
        candidates = list(written or distinct)
        orders = [options.date_order] if options.date_order else possible_orders(candidates)
        if len(orders) > 1:
            example = max(candidates, key=lambda text: len({parse_date(text, o) for o in orders}))
            if written:
                example = in_year(written[example], options.first_year or timezone.localdate().year)
            raise DateOrderUnclear(clean_text(example), orders, layout)
        self.order = orders[0] if orders else None
        self.default = options.default_date
        self.zone = timezone.get_current_timezone()
        self._files_zone = dt.UTC if in_utc else None
        self._remembered = lru_cache(maxsize=50_000)(self._read)
        self._texts = distinct
        self._years = self._count_years(texts, options, layout) if yearless else {}
        self._rows = list(self._years)

    def read(self, row: int, date: str, time: str = "") -> When:
        if self._rows and lacks_year(date):
            date = in_year(date, self._years[self._rows[bisect_right(self._rows, row) - 1]])
        return self._remembered(date, time)

    def _count_years(
        self, texts: Mapping[int, str], options: Options, layout: Layout
    ) -> dict[int, int]:
        days = {
            row: found.date
            for row, text in texts.items()
            if (found := parse_date(in_year(text, ANY_YEAR), self.order or DateOrder.DMY))
        }
        if not days:
            return {}
        years = dict(zip(days, _years_on(list(days.values())), strict=True))
        if options.first_year is None:
            first = min(days, key=lambda row: (years[row], days[row]))
            raise YearUnknown(clean_text(texts[first]), days[first], layout)
        return {row: options.first_year + year for row, year in years.items()}

    @cached_property
    def _has_times(self) -> bool:
        """Some programs write a plain date as midnight UTC."""
        dates = (parse_date(text, self.order or DateOrder.DMY) for text in self._texts)
        return any(m and m.time and m.time.replace(tzinfo=None) != dt.time.min for m in dates)

    def _read(self, cell: str, time_cell: str) -> When:
        text, time = clean_text(cell), parse_time(time_cell) if time_cell else None
        if found := parse_date(text, self.order or DateOrder.DMY):
            original = text if found.partial else found.date.isoformat()
            time = time or (found.time if found.time and self._has_times else None)
            if time and (zone := time.tzinfo or self._files_zone) and not found.partial:
                here = dt.datetime.combine(found.date, time, zone).astimezone(self.zone)
                return When(here.date(), original, here.time())
            return When(found.date, original, time and time.replace(tzinfo=None))
        if is_unknown(text):
            return When(self.default, "", time and time.replace(tzinfo=None))
        if is_date(text):
            cause = _("“%(value)s” has day and month in another order than the file's other dates.")
        elif len(re.findall(r"\d+", text)) in (1, 2) and not re.search(r"\d{3}", text):
            cause = _("“%(value)s” is not a whole date. Write it with its year, like 2024-03-31.")
        else:
            cause = _("“%(value)s” is not a date. Write it like 2024-03-31.")
        raise BadCell(Role.DATE, text, cause)


def by_date(games: list[GameRow]) -> tuple[GameRow, ...]:
    return tuple(sorted(games, key=lambda game: game.date or dt.date.min))


def in_playing_order(games: list[GameRow]) -> tuple[GameRow, ...]:
    """By date, then time, then round, then as given."""
    days = groupby(by_date(games), key=lambda game: game.date)
    return tuple(game for _date, day in days for game in _within_day(list(day)))


def _within_day(games: list[GameRow]) -> list[GameRow]:
    """A game without a time or a round stays with the one above it."""
    if not any(game.time or game.round for game in games):
        return games
    timed = all(game.time for game in games) or not all(game.round for game in games)
    keys = []
    time, stage = dt.time.min, (0, 0)
    for game in games:
        if timed and game.time:
            time = game.time
        if game.round:
            stage = (game.round, game.board or 0)
        keys.append((time, stage))
    return [games[index] for index in sorted(range(len(games)), key=keys.__getitem__)]


def _years_on(days: Sequence[dt.date]) -> list[int]:
    """For each of a file's days, how many years it lies after the earliest."""
    steps = [(earlier - later).days % 366 for earlier, later in pairwise(days) if earlier != later]
    newest_first = 2 * sum(step < 183 for step in steps) > len(steps) > 1
    years: list[int] = []
    reached = 0
    for day in reversed(days) if newest_first else days:
        number = day.timetuple().tm_yday
        year = -((number + _LATE - reached) // 366) if years else 0
        reached = max(reached, 366 * year + number)
        years.append(year)
    first = min(years)
    return [year - first for year in (reversed(years) if newest_first else years)]
