"""Reading a list of players with their opening ratings."""

import datetime as dt
from dataclasses import replace

from django.utils.translation import gettext as _

from games.reading import limits
from games.reading.cells import (
    is_decoration,
    is_total,
    parse_club_id,
    parse_fide_id,
    parse_number,
    parse_rating,
    plain_text,
    provisional_games,
    read_name,
    read_yes_no,
    says_nothing,
)
from games.reading.dates import EARLIEST_YEAR, LATEST_YEAR, DateOrder, parse_date
from games.reading.decoding import decode
from games.reading.errors import BadCell, ReadError, shorten
from games.reading.federation_ids import parse_federation_id, shared_ids
from games.reading.records import Note, NoteKind, Options, Person, Roster, RosterRow
from games.reading.roles import Role
from games.reading.roster_columns import label_roster
from games.reading.tables import best_table, check_not_shifted, text_tables, workbook_tables
from games.reading.text import clean_text, phrase
from games.reading.workbooks import is_workbook

_MOST_GAMES = 10_000_000


def read_roster(data: bytes, options: Options | None = None) -> Roster:
    """Raises ReadError if no row can be read."""
    options = options or Options()
    limits.check_size(data)
    if is_workbook(data):
        tables = workbook_tables(data, options)
    else:
        tables = text_tables(*decode(data, options), options)
    table = best_table(tables, lambda raw: label_roster(raw, options))
    layout = table.layout
    header = table.raw.header(table.header_row)
    widest = table.raw.widest_allowed(table.header_row)
    players, problems, notes = [], [], []
    for number, cells in table.body():
        if widest == 1:  # a lone column of "Lee, Anna"
            cells = [", ".join(filter(str.strip, cells))]
        row = {role: clean_text(cells[i]) for role, i in table.columns.items() if i < len(cells)}
        repeats_header = header and all(
            row.get(role) == header[index] for role, index in table.columns.items()
        )
        if repeats_header or is_decoration(cells) or _is_total(row, cells):
            notes.append(Note(number, NoteKind.TEXT, shorten(" ".join(cells))))
            continue
        try:
            check_not_shifted(cells, widest)
            players.append(_player(number, row))
        except BadCell as fault:
            problems.append(fault.problem(number, layout))
    if not players and not problems:
        raise ReadError(_("The file has no players."), layout)
    shared = shared_ids((row.player.name, row.player.federation_id) for row in players)
    players = [_without_id(row) if row.player.federation_id in shared else row for row in players]
    warnings = (*table.warnings, *shared.values())
    return Roster(layout, tuple(players), tuple(problems), tuple(notes), warnings)


def _without_id(row: RosterRow) -> RosterRow:
    return replace(row, player=row.player._replace(federation_id=""))


def _is_total(row: dict[Role, str], cells: list[str]) -> bool:
    """Total or Grand total, but not Sum Wai Lee."""
    name = phrase(_name(row)).split()
    return is_total(cells) and all(word.isdigit() or is_total([word]) for word in name)


def _name(row: dict[Role, str]) -> str:
    first, last = (plain_text(row.get(role, "")) for role in (Role.FIRST_NAME, Role.LAST_NAME))
    if f" {first} " in f" {last} ".replace(",", " ") and first != last:  # Name was the full name
        return last
    if f" {last} " in f" {first} ".replace(",", " ") and first != last:
        return first
    particle = row.get(Role.PARTICLE, "")
    if says_nothing(particle) or f"{last} ".casefold().startswith(f"{particle} ".casefold()):
        particle = ""
    return row.get(Role.NAME) or f"{first} {particle} {last}"


def _player(number: int, row: dict[Role, str]) -> RosterRow:
    name = read_name(row.get(Role.NAME) or _name(row), Role.NAME)
    given = {role: cell for role, cell in row.items() if not says_nothing(cell)}
    fide_id = given.get(Role.FIDE_ID, "0")
    if not parse_fide_id(fide_id) and parse_number(fide_id) != 0:
        raise BadCell(Role.FIDE_ID, fide_id, _("“%(value)s” is not a FIDE id."))
    marked = provisional_games(given.get(Role.RATING, ""))
    provisional = read_yes_no(row.get(Role.PROVISIONAL, ""), Role.PROVISIONAL)
    games = _amount(given, Role.GAMES, _MOST_GAMES)
    return RosterRow(
        row=number,
        player=Person(
            name,
            parse_club_id(given.get(Role.ID, "")),
            parse_fide_id(fide_id),
            federation_id=_federation_id(given.get(Role.FEDERATION_ID, "")),
        ),
        rating=_rating(given, Role.RATING),
        games=(marked or None) if games is None else int(games),
        peak=_rating(given, Role.PEAK),
        floor=_rating(given, Role.FLOOR),
        deviation=_amount(given, Role.DEVIATION, limits.MAX_RATING) or None,
        volatility=_amount(given, Role.VOLATILITY, 1) or None,
        birth_year=_birth_year(given.get(Role.BIRTH_YEAR, "0")),
        private=read_yes_no(row.get(Role.PRIVATE, ""), Role.PRIVATE),
        provisional=provisional if marked is None else True,
    )


def _federation_id(cell: str) -> str:
    if (text := parse_federation_id(cell)) is None:
        raise BadCell(Role.FEDERATION_ID, cell, _("“%(value)s” is not a federation id."))
    return text


def _rating(given: dict[Role, str], role: Role) -> float | None:
    rating = parse_rating(given.get(role, "0"))
    if rating is None:
        raise BadCell(role, given[role], _("“%(value)s” is not a rating."))
    return rating or None


def _amount(given: dict[Role, str], role: Role, most: int) -> float | None:
    if role not in given:
        return None
    number = parse_number(given[role], whole=role is Role.GAMES)
    if number is None or not 0 <= number <= most:
        causes = {
            Role.GAMES: _("“%(value)s” is not a number of games."),
            Role.DEVIATION: _("“%(value)s” is not a rating deviation."),
            Role.VOLATILITY: _("“%(value)s” is not a volatility, which lies between 0 and 1."),
        }
        raise BadCell(role, given[role], causes[role])
    return number


def _birth_year(cell: str) -> int | None:
    number = parse_number(cell, whole=True)
    if number == 0:
        return None
    if number and EARLIEST_YEAR <= number <= LATEST_YEAR:
        return int(number)
    parsed = parse_date(cell) or parse_date(cell, DateOrder.MDY)
    if not parsed:
        raise BadCell(Role.BIRTH_YEAR, cell, _("“%(value)s” is not a year or date of birth."))
    year = parsed.date.year
    in_future = year > dt.datetime.now(dt.UTC).year
    return year - 100 if in_future and str(year) not in cell else year  # 3/4/55 is in 1955
