"""Tables of results that are no list of games between two players, told by name."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from games.reading.column_values import ColumnValues, is_name
from games.reading.headings import heading_key
from games.reading.records import RawRow
from games.reading.roles import Role
from games.reading.tables import HEADER_DEPTH, Columns

_DOUBLES_HEADING = re.compile(
    r"player[34]|.*partner.?|(winner|loser|white|black|home|away)2|team[1a]player[2b]"
)
_SWISS_CELL = re.compile(r"\d{1,4} ?[wbs] ?[10½=+-]|[wld+=-] ?\d{1,4}[wb]?", re.IGNORECASE)
_DIAGONAL = re.compile(r"[\WxX]*")
_JOINED = re.compile(r"\s*[/&+]\s*| (?:and|und|et|en|og|och) ")


def doubles() -> str:
    return _("This looks like doubles. Only games between two players can be rated.")


def has_doubles_headings(header: Sequence[str]) -> bool:
    return any(_DOUBLES_HEADING.fullmatch(heading_key(heading)) for heading in header)


def has_four_players(values: ColumnValues, named: Columns) -> bool:
    """Whether the same people turn up in four columns, though never twice in a row."""
    others: Columns = {role: i for role, i in named.items() if role not in (Role.WHITE, Role.BLACK)}
    names = values.unused(others, is_name)
    apart = [i for i in names if all(values.agreement(i, j) < 0.1 for j in names if j != i)]
    return any(sum(values.shared(i, j) for j in apart) > 3 for i in apart)


def is_crosstable(rows: Sequence[RawRow]) -> bool:
    """A row for each player, and a column for each opponent or round."""
    for top, row in enumerate(rows[:HEADER_DEPTH]):
        below = [other.cells for other in rows[top + 1 : top + 4]]
        for left in range(len(row.cells) - 2 if len(below) == 3 else 0):
            across = row.cells[left : left + 3]
            labelled = across == ("1", "2", "3") or (
                all(across) and across in list(zip(*below, strict=True))[:left]
            )
            if labelled and all(_DIAGONAL.fullmatch(below[i][left + i]) for i in range(3)):
                return True
    values = ColumnValues(rows)
    rounds = values.unused({}, _SWISS_CELL.fullmatch)
    return len(rounds) > 1 and len(set(values.unused({}, is_name)) - set(rounds)) < 3


class DoublesPairs:
    """Names such as Ann/Bob. Trinidad and Tobago is one side, as neither half plays without it."""

    def __init__(self, names: Collection[str]) -> None:
        parts = {name: _JOINED.split(name.strip().casefold()) for name in names}
        times = Counter(part for split in {*map(frozenset, parts.values())} for part in split)
        self.joined = {name for name, split in parts.items() if _two_names(split)}
        self._plainly = {
            name
            for name in self.joined
            if len(self.joined) == len(parts) or any(times[part] > 1 for part in parts[name])
        }

    def play_in(self, names: Sequence[str]) -> bool:
        slashed = all(name in self.joined and "/" in name for name in names)
        return slashed or not self._plainly.isdisjoint(names)


def _two_names(parts: list[str]) -> bool:
    return len(parts) == 2 and all(len(part) > 1 and part[0].isalpha() for part in parts)
