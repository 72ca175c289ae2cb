"""The dates of one file of games, and the playing order that they give."""

import datetime as dt
import re
from collections.abc import Collection
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.reading.dates import DateOrder, is_unknown, parse_date, possible_orders
from games.reading.errors import BadCell, DateOrderUnclear
from games.reading.records import GameRow, Layout, Options
from games.reading.roles import Role
from games.reading.words import tidy


class When(NamedTuple):
    date: dt.date | None
    original: str
    time: dt.time | None


class Calendar:
    """Reads every date of a file in the one order that suits them all."""

    def __init__(self, texts: Collection[str], options: Options, layout: Layout) -> None:
        orders = [options.date_order] if options.date_order else possible_orders(texts)
        if len(orders) > 1:
            example = max(texts, key=lambda text: len({parse_date(text, o) for o in orders}))
            raise DateOrderUnclear(tidy(example), orders, layout)
        self.order = orders[0] if orders else None
        self.default = options.default_date
        self.read = lru_cache(maxsize=50_000)(self._read)

    def _read(self, cell: str) -> When:
        text = tidy(cell)
        moment = parse_date(text, self.order or DateOrder.DMY)
        if moment:
            original = text if moment.partial else moment.date.isoformat()
            return When(moment.date, original, moment.time)
        if is_unknown(text):
            return When(self.default, "", None)
        if any(parse_date(text, order) for order in DateOrder):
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
