"""Finding the header of a list of players, and the role of each column."""

import re

from django.utils.translation import gettext as _

from games.reading import federation_ids
from games.reading.cells import parse_rating
from games.reading.column_values import ColumnValues, first_as, is_name
from games.reading.errors import ColumnsUnclear
from games.reading.headings import PLAYER_WORDS, RATING_WORDS, heading_key, lookup
from games.reading.records import NO_HEADER, Options
from games.reading.roles import ROSTER_ROLES, Role
from games.reading.tables import HEADER_DEPTH, Columns, LabelledTable, RawTable
from games.reading.text import vocabulary, words
from players.names import is_telling_id

# These head ratings, or a kind of licence, as often as ids.
_MAYBE_IDS = "knsb, dsb, zps, ffe, ecf, uscf, licence"
# Where two columns could have a role, the heading that comes first here wins.
_HEADINGS = lookup(
    {
        Role.NAME: f"full name, player name, member name, name, {PLAYER_WORDS}, names, players, "
        "member, members, lid, membre, mitglied, spielername, nom prénom, "
        "nombre completo, 名前, 姓名",
        Role.FIRST_NAME: "first name, first, given name, forename, vorname, prénom, voornaam, "
        "roepnaam, förnamn, fornavn, etunimi, imię",
        Role.PARTICLE: "tussenvoegsel, tussenvoegsels, tussenv, voorvoegsel, voorvoegsels, tv",
        Role.LAST_NAME: "last name, last, surname, family name, nachname, familienname, "
        "nom de famille, apellido, apellidos, cognome, sobrenome, achternaam, efternamn, "
        "etternavn, efternavn, sukunimi, nazwisko, příjmení, фамилия",
        Role.RATING: "current rating, club rating, current elo, club elo, opening rating, "
        f"{RATING_WORDS}, elo rating, new rating, starting rating, start rating, initial rating, "
        "standard rating, fide rating, fide elo, national rating, uscf rating, ecf rating, "
        "knsb-rating, clubrating, startrating, beginrating, wertungszahl, elo ffe, cote",
        Role.GAMES: "games, rated games, games played, number of games, no of games, total games, "
        "played, gp, matches, matches played, partien, spiele, parties, partidas, partite, "
        "partijen, gespeeld, aantal partijen, anzahl partien, parties jouées, partier, партии",
        Role.PEAK: "peak, peak rating, peak elo, highest, highest rating, best rating, max rating, "
        "hoogste rating, höchstwertung, meilleur elo",
        Role.FLOOR: "floor, rating floor",
        Role.DEVIATION: "deviation, rating deviation, rd",
        Role.VOLATILITY: "volatility, vol",
        Role.BIRTH_YEAR: "birth year, year of birth, born, yob, date of birth, birth date, dob, "
        "birthday, b-year, geburtsjahr, jahrgang, geburtsdatum, année de naissance, "
        "date de naissance, año de nacimiento, fecha de nacimiento, anno di nascita, "
        "né le, né en, naissance, geboren, geb.-datum, geboortejaar, geboortedatum, "
        "födelseår, год рождения",
        Role.PRIVATE: "private, is private, hidden, privat, privé, privado",
        Role.PROVISIONAL: "provisional, prov, is provisional, voorlopig, vorläufig, provisoire",
        Role.FIDE_ID: "fide id, id fide, fide no, fide number, fide code, fide nr, fin, "
        "fide nummer, n° fide, numéro fide, code fide, identifiant fide",
        Role.FEDERATION_ID: f"{federation_ids.HEADINGS}, {_MAYBE_IDS}",
        Role.ID: "id, player id, club id, member id, member number, membership number",
    }
)
_PREFERENCE = {heading: rank for rank, heading in enumerate(_HEADINGS)}
_MORE_THAN_A_NAME = re.compile(r"\d{3}|,\S|[;|]")
_NAMES = {Role.NAME, Role.FIRST_NAME, Role.LAST_NAME}


def label_roster(table: RawTable, options: Options) -> LabelledTable:
    header_row = _find_header(table) if options.header_row is None else options.header_row
    warnings: tuple[str, ...] = ()
    if options.roles is not None:
        chosen = table.chosen_columns(options.roles)
        columns = {role: index for role, index in chosen.items() if role in ROSTER_ROLES}
    elif header_row:
        columns = _from_headings(table.header(header_row))
        if _only_looks_like_ids(table, header_row, columns):
            del columns[Role.FEDERATION_ID]
        unread = _other_ratings(table, header_row, columns)
        labelled = [i for i, text in unread.items() if vocabulary(RATING_WORDS) & set(words(text))]
        # Take a heading such as "Rating May 2024", if there is just one.
        if len(labelled) == 1:
            columns, unread = {Role.RATING: labelled[0]} | columns, {}
        if not columns.keys() & _NAMES and (names := _unheaded_names(table, header_row, columns)):
            return LabelledTable(table, header_row, columns | names, headings_known=1)
        warning = _("The column “%(heading)s” was not read. If it holds ratings, head it Rating.")
        warnings = tuple(warning % {"heading": heading} for heading in unread.values())
    else:
        columns = _from_values(table)
        warnings = (_("There is no header, so the columns were told by what they hold."),)
    if not columns.keys() & _NAMES:
        message = _("No column of names was found. Head it Name, or First name and Last name.")
        raise ColumnsUnclear(message, table.layout(header_row, columns))
    return LabelledTable(table, header_row, columns, len(columns) if header_row else 0, warnings)


def _find_header(table: RawTable) -> int:
    rows = table.sample[:HEADER_DEPTH]
    known = {row.number: len(_from_headings(row.cells)) for row in rows}
    for row in rows:  # "Player, 1500" is somebody's row
        if known[row.number] < 2 and any(map(_is_rating, row.cells)):
            known[row.number] = 0
    return max(known, key=known.__getitem__) if any(known.values()) else NO_HEADER


def _from_headings(header: tuple[str, ...]) -> Columns:
    found = sorted(
        (_PREFERENCE[heading], index, _HEADINGS[heading])
        for index, heading in enumerate(map(heading_key, header))
        if heading in _HEADINGS
    )
    columns = {role: index for _rank, index, role in reversed(found)}
    # "Name" beside "Vorname" is the last name, and "Nombre" beside "Apellidos" the first.
    parts = {Role.FIRST_NAME, Role.LAST_NAME}
    if Role.NAME in columns:
        name = columns.pop(Role.NAME)
        missing = parts - columns.keys()
        if not missing:
            return {r: i for r, i in columns.items() if r not in parts} | {Role.NAME: name}
        columns[missing.pop() if len(missing) == 1 else Role.NAME] = name
    return columns


def _only_looks_like_ids(table: RawTable, header_row: int, columns: Columns) -> bool:
    index = columns.get(Role.FEDERATION_ID)
    if index is None or heading_key(table.header(header_row)[index]) not in vocabulary(_MAYBE_IDS):
        return False
    cells = [cell for row in table.below(header_row) for cell in row.cells[index : index + 1]]
    return not any(is_telling_id(cell) and parse_rating(cell) is None for cell in cells)


def _other_ratings(table: RawTable, header_row: int, columns: Columns) -> dict[int, str]:
    """The heading of each column that looks like ratings, where none is headed Rating."""
    header = table.header(header_row)
    if Role.RATING in columns or not header:
        return {}
    values = ColumnValues(table.below(header_row))
    return {index: header[index] for index in values.unused(columns, _is_rating)}


def _unheaded_names(table: RawTable, header_row: int, columns: Columns) -> Columns:
    """Names under an empty or unknown heading, if no other column could hold them."""
    names = ColumnValues(table.below(header_row)).unused(columns, is_name)
    header = table.header(header_row)
    names = [index for index in names if header and not header[index]] or names
    return {Role.NAME: names[0]} if len(names) == 1 else {}


def _from_values(table: RawTable) -> Columns:
    values = ColumnValues(table.sample)
    if not values.columns:
        filled = {index for row in table.sample for index, cell in enumerate(row.cells) if cell}
        texts = ["".join(row.cells) for row in table.sample]
        plain = all(is_name(text) and not _MORE_THAN_A_NAME.search(text) for text in texts)
        return {Role.NAME: filled.pop()} if plain and len(filled) == 1 else {}
    names, ratings = values.unused({}, is_name), values.unused({}, _is_rating)
    if len(names) != 1 or len(ratings) > 1:
        return {}
    return {Role.NAME: names[0]} | first_as(Role.RATING, ratings)


def _is_rating(text: str) -> bool:
    return 300 <= (parse_rating(text) or 0) <= 3500
