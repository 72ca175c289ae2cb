"""Finding the header of a table of games, and the role of each column."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.reading import other_tables
from games.reading.column_values import (
    ColumnValues,
    first_as,
    is_date,
    is_full_date,
    is_name,
    is_result,
)
from games.reading.errors import ColumnsUnclear, NotOneGameARow
from games.reading.headings import heading_key, heading_roles, holds_no_result
from games.reading.outcomes import (
    is_unfinished,
    mentions_draw,
    names_both_sides,
    parse_result,
    says_forfeit,
)
from games.reading.records import NO_HEADER, Options, RawRow
from games.reading.roles import GAME_ROLES, Role
from games.reading.row_cells import DATE_PARTS, PAIRING
from games.reading.tables import HEADER_DEPTH, Columns, LabelledTable, RawTable
from games.results import Result

_PLAYERS = {Role.WHITE, Role.BLACK}
_WINNER_AND_LOSER = {Role.WINNER, Role.LOSER}
_WAYS_TO_NAME_PLAYERS = (_PLAYERS, _WINNER_AND_LOSER, {Role.PAIRING})
_SCORES = {Role.WHITE_SCORE, Role.BLACK_SCORE}


def label_games(table: RawTable, options: Options) -> LabelledTable:
    header_row = _find_header(table) if options.header_row is None else options.header_row
    header = table.header(header_row)
    ignored = [index for index, heading in enumerate(header) if holds_no_result(heading)]
    values = ColumnValues(table.below(header_row), ignored)
    warnings = []
    if options.roles is not None:
        chosen = table.chosen_columns(options.roles)
        columns = {role: index for role, index in chosen.items() if role in GAME_ROLES}
        headings_known = len(columns)
    else:
        named = _from_headings(header, values)
        headings_known = len(named)
        columns = _completed(named, values)
        if cause := _other_table(table, header, values, named):
            raise NotOneGameARow(cause, table.layout(header_row, named))
        warnings += [
            _("The column “%(heading)s” was read as: %(role)s.")
            % {"heading": header[index], "role": GAME_ROLES[role]}
            for role, index in columns.items()
            if header and header[index] and index not in named.values()
        ]
    if options.header_row is None and not header_row and _has_players(columns):
        header_row = _unknown_header(table, columns)
        if header_row:
            warnings.append(_("Row %(row)d was taken for the header.") % {"row": header_row})
    # What two names alone mean is asked when the rows are read.
    only_names = not header_row and _only_names(columns, values)
    if not only_names and (cause := _what_is_missing(columns)):
        raise ColumnsUnclear(cause, table.layout(header_row, columns))
    return LabelledTable(table, header_row, columns, headings_known, tuple(warnings))


def _find_header(table: RawTable) -> int:
    """The row with the most known headings above the first that is plainly a game."""
    best, most = NO_HEADER, 1
    for row in table.sample[:HEADER_DEPTH]:
        filled = [cell for cell in row.cells if cell]
        roles = heading_roles(row.cells)
        known = len(roles)
        if known < 3 or not _has_players(roles):
            if len(filled) > 2 and any(map(names_both_sides, filled)):
                break
            if any(is_full_date(cell) or cell.isdigit() for cell in filled):
                continue
        if known > most and not _names_recur(row, table):
            best, most = row.number, known
    return best


def _names_recur(row: RawRow, table: RawTable) -> bool:
    """Whether "Player 1, Player 2" are people, who turn up in other company further down."""
    roles = heading_roles(row.cells)
    if not roles.keys() >= _PLAYERS or roles.keys() & {Role.RESULT, Role.WINNER, *_SCORES}:
        return False
    white, black = roles[Role.WHITE][0], roles[Role.BLACK][0]
    pair = (row.cells[white], row.cells[black])
    others = [other for other in table.sample if other.cells != row.cells]
    return any(other.cells[white] in pair or other.cells[black] in pair for other in others)


def _from_headings(header: tuple[str, ...], values: ColumnValues) -> Columns:
    tests = {Role.DATE: is_date, Role.RESULT: is_result} | dict.fromkeys(_PLAYERS, is_name)
    roles = heading_roles(header)
    columns = {
        role: max(indexes, key=lambda index: values.share(index, tests.get(role, bool)))
        for role, indexes in roles.items()
    }
    spare = [index for index in roles.get(Role.RESULT, []) if index != columns[Role.RESULT]]
    return columns | first_as(Role.SCORE, spare)


def _completed(columns: Columns, values: ColumnValues) -> Columns:
    if not columns.keys() >= set(DATE_PARTS):  # a Day alone is a date or a day of the week
        day = columns.get(Role.DAY)
        columns = {role: index for role, index in columns.items() if role not in DATE_PARTS}
        if day is not None and values.share(day, is_date):
            columns = {Role.DATE: day} | columns
    if not _has_players(columns) and Role.LOSER not in columns:
        columns = columns | values.players(columns)
    if not _has_players(columns) and (pairings := values.unused(columns, PAIRING.search)):
        columns = columns | {Role.PAIRING: pairings[0]}
        if not _has_outcome(columns):
            columns |= values.outcome(columns | dict.fromkeys(_PLAYERS, pairings[0]))
    if columns.keys() >= _PLAYERS and not _has_outcome(columns):
        columns = values.outcome(columns) | columns
    if not columns.keys() & {Role.DATE, Role.YEAR} and (date := values.date(columns)):
        columns = {role: i for role, i in columns.items() if i != date[Role.DATE]} | date
    if columns.keys() >= _WINNER_AND_LOSER and not columns.keys() >= _PLAYERS:
        # Such a table makes a win of every row, unless some other column says that it was none.
        for role, test in ((Role.REMARK, _says_no_win), (Role.DRAWN, _says_draw)):
            columns = first_as(role, values.with_any(columns, test)) | columns
    return columns


def _says_draw(text: str) -> bool:
    return mentions_draw(text) and parse_result(text) is Result.DRAW


def _says_no_win(text: str) -> bool:
    return _says_draw(text) or says_forfeit(text)


def _unknown_header(table: RawTable, columns: Columns) -> int:
    """A first row that has words in place of values, and whose "players" never play again."""
    sides = next(roles for roles in _WAYS_TO_NAME_PLAYERS if columns.keys() >= roles)
    rows = [row for row in table.sample if all(row.cells[columns[side]] for side in sides)]
    if len(rows) < 2:
        return NO_HEADER
    names = [[row.cells[columns[side]] for side in sides] for row in rows]
    later = [name.casefold() for pair in names[1:] for name in pair]
    others = [rows[0].cells[index] for role, index in columns.items() if role not in sides]
    if any(name.casefold() in later for name in names[0]):
        return NO_HEADER
    if others:
        in_words = all(is_name(v) and not is_unfinished(v) and v not in names[0] for v in others)
        return rows[0].number if in_words else NO_HEADER
    return rows[0].number if len(set(later)) < len(later) / 2 else NO_HEADER


def _only_names(columns: Columns, values: ColumnValues) -> bool:
    return (
        columns.keys() >= _PLAYERS
        and not _has_outcome(columns)
        and not values.unused(columns, bool)
        # "Lee, Anna" lines in a list of members would otherwise pass for games.
        and (Role.DATE in columns or values.shared(columns[Role.WHITE], columns[Role.BLACK]))
    )


def _has_players(columns: Mapping[Role, object]) -> bool:
    return any(columns.keys() >= roles for roles in _WAYS_TO_NAME_PLAYERS)


def _has_outcome(columns: Mapping[Role, object]) -> bool:
    return Role.RESULT in columns or Role.WINNER in columns or columns.keys() >= _SCORES


def _other_table(
    table: RawTable, header: tuple[str, ...], values: ColumnValues, named: Columns
) -> str:
    sides = (named[role] for role in (*_PLAYERS, *_WINNER_AND_LOSER) if role in named)
    has_two_names = sum(values.share(index, is_name) > 0.5 for index in sides) > 1
    if not has_two_names and other_tables.is_crosstable(table.sample):
        return _("This looks like a crosstable. List one game a row, or import a TRF or PGN file.")
    if other_tables.has_doubles_headings(header):
        return other_tables.doubles()
    roles = heading_roles(header)
    headings = [
        heading_key(header[i]) for role in (Role.BLACK, Role.LOSER) for i in roles.get(role, [])
    ]
    if len(set(headings)) < len(headings) and _has_outcome(roles):
        return _("There are several tables side by side. Put their games one under another.")
    if other_tables.has_four_players(values, named):
        return _("Each row has four players: doubles, or two tables side by side. Give each two.")
    return ""


def _what_is_missing(columns: Columns) -> str:
    if not _has_players(columns):
        return _(
            "The two columns of players were not found. The file needs one game a row, "
            "under headings such as White, Black, Result or Winner, Loser. If it is a list of "
            "players, import it as one."
        )
    if not _has_outcome(columns):
        return _("No column of results was found. Head one Result or Winner, or two Score.")
    return ""
