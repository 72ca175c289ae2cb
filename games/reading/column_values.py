"""What columns hold, judged by their values when no heading says."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import combinations

from games.reading.cells import parse_number
from games.reading.dates import DateOrder, lacks_year, month_number, parse_date
from games.reading.outcomes import is_unfinished, names_both_sides, parse_result
from games.reading.records import RawRow
from games.reading.roles import Role
from games.reading.tables import Columns
from games.reading.text import words

_MOST = 0.6
_HIGHEST_SCORE = 700  # above this, a number beside a name is a rating
_WIDEST = 40
_DAYS_TO_2000, _DAYS_TO_2050 = "36526", "55000"  # as a spreadsheet counts them


def is_date(text: str) -> bool:
    return any(parse_date(text, order) for order in DateOrder)


def is_full_date(text: str) -> bool:
    """Stricter than is_date, since a year, an id or a rating can pass for one."""
    if text.isdigit():
        return is_date(text) and (len(text) == 8 or _DAYS_TO_2000 <= text < _DAYS_TO_2050)
    dates = (parse_date(text, order) for order in DateOrder)
    return any(found and (not found.partial or "?" in text) for found in dates)


def is_day(text: str) -> bool:
    """A full date, or 17 Dec. Unlike that, 3-1 and “May 2” could be a score or a name."""
    named = len(parts := words(text)) == 2 and parts[0].isdigit() and month_number(parts[1])
    return is_full_date(text) or bool(named and lacks_year(text))


def is_name(text: str) -> bool:
    if not any(map(str.isalpha, text)) or is_day(text):
        return False
    return len(text) == 1 or not (parse_result(text) and not text[-1].isdigit())


def is_result(text: str) -> bool:
    return parse_result(text) is not None


def first_as(role: Role, indexes: list[int]) -> Columns:
    return {role: indexes[0]} if indexes else {}


class ColumnValues:
    """The columns of a table's first rows, leaving out titles and other lone cells."""

    def __init__(self, rows: Sequence[RawRow], ignored: Collection[int] = ()) -> None:
        self.ignored = ignored
        full = [row.cells[:_WIDEST] for row in rows if sum(map(bool, row.cells)) > 1]
        self.columns = list(zip(*full, strict=True))

    def share(self, index: int, test: Callable[[str], object]) -> float:
        """The part of a column's filled cells that pass a test."""
        values = self.columns[index] if index < len(self.columns) else ()
        values = tuple(value for value in values if not is_unfinished(value))
        passed = {value for value in set(values) if test(value)}
        return sum(value in passed for value in values) / len(values) if values else 0

    def unused(self, known: Columns, test: Callable[[str], object]) -> list[int]:
        """The columns without a role whose cells mostly pass a test."""
        return [
            index
            for index in range(len(self.columns))
            if index not in (*known.values(), *self.ignored) and self.share(index, test) >= _MOST
        ]

    def with_any(self, known: Columns, test: Callable[[str], object]) -> list[int]:
        """The columns without a role in which any cell passes a test."""
        unused = (index for index in range(len(self.columns)) if index not in known.values())
        return [index for index in unused if any(map(test, set(self.columns[index])))]

    def date(self, known: Columns) -> Columns:
        others: Columns = {role: index for role, index in known.items() if role is not Role.TIME}
        return first_as(Role.DATE, self.unused(others, is_day))

    def players(self, known: Columns) -> Columns:
        """Two columns of names. Unlike places or openings, they share their values."""
        names = self.unused(known, is_name)
        named = [known[role] for role in (Role.WHITE, Role.BLACK) if role in known]
        if any(index >= len(self.columns) for index in named):
            return {}
        pairs = [
            pair
            for pair in combinations(sorted(names + named), 2)
            if set(named) <= set(pair) and self.agreement(*pair) < 0.1
        ]
        sharing = [pair for pair in pairs if self.shared(*pair)]
        if not sharing and not named:  # in a single round nobody appears twice
            sharing = [
                pair for pair in pairs if len(names) == 2 or all(map(self._all_different, pair))
            ]
        if len({index for pair in sharing for index in pair}) > 3:
            return {}  # doubles, or two tables side by side
        if len(sharing) > 1:  # the third column must then be the winner
            sharing = [pair for pair in sharing if self._winner(names, *pair)][:1]
        for first, second in sharing:
            if known.get(Role.BLACK) == first or known.get(Role.WHITE) == second:
                first, second = second, first
            return {Role.WHITE: first, Role.BLACK: second}
        return {}

    def outcome(self, known: Columns) -> Columns:
        white, black = known[Role.WHITE], known[Role.BLACK]
        if max(white, black) >= len(self.columns):
            return {}
        if winner := self._winner(self.unused(known, bool), white, black):
            return {Role.WINNER: winner[0]}
        results = self.unused(known, is_result)
        spelt_out = [i for i in results if self.share(i, names_both_sides) >= _MOST / 2]
        clock_times = self.unused(known, re.compile(r"\d\d:\d\d(:\d\d)?").fullmatch)
        spelt_out = [i for i in spelt_out if i not in clock_times] or spelt_out
        if len(spelt_out) > 1:
            return {}  # sets or games, of which no one decides
        if spelt_out:
            times = [index for index in clock_times if index not in spelt_out]
            return first_as(Role.RESULT, spelt_out) | first_as(Role.TIME, times)
        scores = self.unused(known, _is_score)
        for first, second in (
            (white + 1, black + 1),
            (white + 1, black - 1),
            (black + 1, black + 2),
            (white - 1, black - 1),
            (white - 1, black + 1),
        ):
            if first != second and first in scores and second in scores:
                if self._is_result_and_counter(first, second):
                    return {}
                return {Role.WHITE_SCORE: first, Role.BLACK_SCORE: second}
        after_a_name = [index for index in results if index > min(white, black)]
        return {Role.RESULT: after_a_name[0]} if len(after_a_name) == 1 else {}

    def _winner(self, candidates: list[int], white: int, black: int) -> list[int]:
        return [
            index
            for index in candidates
            if index not in (white, black)
            and self.agreement(index, white) + self.agreement(index, black) >= 0.5
        ]

    def agreement(self, first: int, second: int) -> float:
        pairs = list(zip(self.columns[first], self.columns[second], strict=True))
        return sum(bool(one) and one.casefold() == two.casefold() for one, two in pairs) / len(
            pairs
        )

    def shared(self, first: int, second: int) -> bool:
        return any(map(is_name, set(self.columns[first]) & set(self.columns[second])))

    def _all_different(self, index: int) -> bool:
        return len(set(self.columns[index])) == len(self.columns[index])

    def _is_result_and_counter(self, *pair: int) -> bool:
        """1, 0, ½ beside 1, 2, 3 may be a result and a round as well as two scores."""
        lone = [self.share(index, is_result) == 1 for index in pair]
        counter = self.columns[pair[lone[0]]]
        return lone[0] != lone[1] and len(counter) > 2 and "0" not in counter


def _is_score(text: str) -> bool:
    number = parse_number(text.replace("1/2", ".5").replace("½", ".5"))
    return number is not None and 0 <= number <= _HIGHEST_SCORE
