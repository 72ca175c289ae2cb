"""Picking the cells of a row of games by their roles."""

import re
from collections.abc import Iterator
from operator import itemgetter

from games.reading.headings import says_utc
from games.reading.roles import Role
from games.reading.row_results import ResultCells
from games.reading.tables import LabelledTable
from games.reading.typed_lines import VERSUS

PAIRING = re.compile(rf"(?<=[^\W\d_]|[.)\d])\s*(?:{VERSUS})\s*(?=[^\W\d_])", re.IGNORECASE)
DATE_PARTS = (Role.YEAR, Role.MONTH, Role.DAY)

# Rows are padded. The last cell stands for every absent role, and those before it are made up.
_EMPTY, _WHITE, _BLACK, _DATE = -1, -2, -3, -4


class RowCells:
    def __init__(self, table: LabelledTable) -> None:
        self.table = table
        self.header = table.raw.header(table.header_row)
        self.columns = columns = dict(table.columns)
        if Role.PAIRING in columns:
            columns |= {Role.WHITE: _WHITE, Role.BLACK: _BLACK}
        if Role.YEAR in columns:
            columns.setdefault(Role.DATE, _DATE)
        by_colour = columns.keys() >= {Role.WHITE, Role.BLACK}
        self.sides = (Role.WHITE, Role.BLACK) if by_colour else (Role.WINNER, Role.LOSER)

        when = [table.columns[role] for role in (Role.DATE, Role.TIME) if role in table.columns]
        self.in_utc = bool(self.header) and any(says_utc(self.header[index]) for index in when)

        self.names = self._getter(*self.sides)
        self.white = self._getter(
            self.sides[0], Role.WHITE_ID, Role.WHITE_FIDE_ID, Role.WHITE_FEDERATION_ID
        )
        self.black = self._getter(
            self.sides[1], Role.BLACK_ID, Role.BLACK_FIDE_ID, Role.BLACK_FEDERATION_ID
        )
        result_roles = map(Role, ResultCells._fields)
        self.result_cells = self._getter(
            *(None if role in self.sides else role for role in result_roles)
        )
        self.score = self._getter(Role.SCORE)
        self.date = self._getter(Role.DATE)
        self.adjustment = self._getter(Role.ADJUSTMENT)
        self.reason = self._getter(Role.REASON)
        self.details = self._getter(
            *(Role.TIME, Role.ROUND, Role.EVENT, Role.RATED, Role.COLOUR),
            *(Role.WHITE_RATING, Role.BLACK_RATING),
        )

    def rows(self) -> Iterator[tuple[int, list[str], list[str]]]:
        """Each row's number, its cells as written, and the padded row that the getters take."""
        padding = [""] * (self.table.raw.width - _DATE)
        pairing = self.columns.get(Role.PAIRING)
        date_parts = self._getter(*DATE_PARTS) if self.columns.get(Role.DATE) == _DATE else None
        for number, cells in self.table.body():
            row = cells + padding
            if pairing is not None:
                names = PAIRING.split(row[pairing])
                names = names if len(names) > 1 else row[pairing].split("-")
                row[_WHITE], row[_BLACK] = names if len(names) == 2 else (row[pairing], "")
            if date_parts:
                row[_DATE] = "-".join(filter(None, map(str.strip, date_parts(row))))
            yield number, cells, row

    def repeats_header(self, row: list[str]) -> bool:
        roles = (Role.PAIRING,) if Role.PAIRING in self.columns else self.sides
        return bool(self.header) and all(
            row[self.columns[role]].strip() == self.header[self.columns[role]] for role in roles
        )

    def _getter(self, *roles: Role | None) -> itemgetter:
        return itemgetter(*(self.columns.get(role, _EMPTY) if role else _EMPTY for role in roles))
