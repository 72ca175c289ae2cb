"""Details of a game that cannot be read. The game is kept, and they are listed."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.reading.cells import parse_fide_id, parse_number, parse_rating, says_nothing
from games.reading.dates import parse_time
from games.reading.errors import shorten
from games.reading.roles import GAME_ROLES, Role
from games.reading.tables import Columns

_READERS: dict[Role, Callable[[str], object]] = {
    Role.TIME: parse_time,
    Role.WHITE_RATING: parse_rating,
    Role.BLACK_RATING: parse_rating,
    Role.WHITE_FIDE_ID: parse_fide_id,
    Role.BLACK_FIDE_ID: parse_fide_id,
}
_MOST_LISTED = 50


class LeftOut:
    def __init__(self, columns: Columns) -> None:
        # Each with the cells that are known to be sound.
        self._columns = [(role, columns[role], {""}) for role in _READERS if role in columns]
        self._found: defaultdict[Role, list[tuple[int, str]]] = defaultdict(list)

    def check(self, number: int, row: list[str]) -> None:
        for role, index, sound in self._columns:
            if (cell := row[index]) in sound:
                continue
            if _READERS[role](cell) is not None or says_nothing(cell) or parse_number(cell) == 0:
                sound.add(cell)
            else:
                self._found[role].append((number, cell))

    def warnings(self) -> Iterator[str]:
        for role, cells in self._found.items():
            listed = [
                _("“%(value)s” in row %(row)d") % {"value": shorten(cell), "row": number}
                for number, cell in cells[:_MOST_LISTED]
            ]
            warning = ngettext(
                "%(column)s: %(count)d value cannot be read and is left out: %(values)s.",
                "%(column)s: %(count)d values cannot be read and are left out: %(values)s.",
                len(cells),
            )
            values = ", ".join(listed + ["…"] * (len(cells) > _MOST_LISTED))
            yield warning % {"column": GAME_ROLES[role], "count": len(cells), "values": values}
