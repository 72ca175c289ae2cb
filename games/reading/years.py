"""The years of dates that are written without one."""

import datetime as dt
import re
from collections.abc import Sequence
from itertools import pairwise

from games.reading.dates import DateOrder, parse_date

# It has every day, 29 February too.
ANY_YEAR = 2000
# A row up to this many days out of order was entered late. Any more, and a new year has begun.
_LATE = 61
_YEAR = re.compile(r"\d{4}")


def lacks_year(text: str) -> bool:
    """True for 17 Dec and 17/12."""
    if _YEAR.search(text) or parse_date(text):
        return False
    moments = (parse_date(in_year(text, ANY_YEAR), order) for order in DateOrder)
    return any(moment and not moment.partial for moment in moments)


def in_year(text: str, year: int) -> str:
    return f"{text} {year}"


def years_on(days: Sequence[dt.date]) -> list[int]:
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
