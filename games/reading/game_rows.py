"""Turning the rows of an understood table into games, problems and notes."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.reading import limits, outcomes
from games.reading.absences import find_absence
from games.reading.cells import (
    parse_club_id,
    parse_fide_id,
    parse_number,
    parse_rating,
    plain_text,
    read_name,
    read_yes_no,
    says_nothing,
)
from games.reading.dates import parse_time
from games.reading.delimited import SPACES
from games.reading.errors import BadCell, NilNilUnclear, WinnerUnclear, shorten
from games.reading.federation_ids import parse_federation_id, shared_ids
from games.reading.game_dates import DateReader, by_date, in_playing_order
from games.reading.headings import names_colours
from games.reading.other_rows import date_heading, other_than_a_game, round_heading
from games.reading.other_tables import DoublesPairs, doubles
from games.reading.records import (
    AbsenceRow,
    AdjustmentRow,
    FileFormat,
    GameRow,
    Note,
    NoteKind,
    Options,
    Person,
    Problem,
    Reading,
)
from games.reading.roles import GAME_ROLES, Role
from games.reading.row_cells import RowCells
from games.reading.row_results import ResultCells, ResultReader
from games.reading.tables import Columns, LabelledTable, check_not_shifted
from games.reading.text import clean_text, phrase
from games.results import Result, mirrored
from games.scores import fitted
from players.names import fold, ids_differ

_ROUND = re.compile(
    r"(?!.*final)(?:r[a-z]*\.? ?)?(\d{1,4})(?:[.,](\d{1,4}))?(?:[.e(/ ].*|st|nd|rd|th)?"
)
_NOT_PLAYERS = outcomes.BYE_WORDS | outcomes.ABSENCE_WORDS
_DETAIL_READERS: dict[Role, Callable[[str], object]] = {
    Role.TIME: parse_time,
    Role.WHITE_RATING: parse_rating,
    Role.BLACK_RATING: parse_rating,
    Role.WHITE_FIDE_ID: parse_fide_id,
    Role.BLACK_FIDE_ID: parse_fide_id,
    Role.WHITE_FEDERATION_ID: parse_federation_id,
    Role.BLACK_FEDERATION_ID: parse_federation_id,
}
_MOST_LISTED = 50
_remember = lru_cache(maxsize=50_000)


def read_rows(table: LabelledTable, options: Options) -> Reading:
    return _RowReader(table, options).read()


class _RowReader:
    def __init__(self, table: LabelledTable, options: Options) -> None:
        self.table = table
        self.options = options
        self.layout = table.layout
        self.pick = RowCells(table)
        self.shared_ids = shared_ids(_federation_ids(self.pick))
        # A file repeats its values, so each is read, and kept in memory, once.
        self.person = _remember(partial(_person, self.shared_ids))
        self.text = _remember(plain_text)
        self.rating = _remember(lambda cell: parse_rating(cell) or None)
        self.stage = _remember(_round_and_board)
        self.score = _remember(lambda text, result: fitted(outcomes.parse_score(text), result))
        self.yes_no = _remember(read_yes_no)

        self.date_above = self.round_above = ""
        self.dates, self.results, self.pairs = self._survey()
        self.left_out = _LeftOut(self.pick.columns)
        self.games: list[GameRow] = []
        self.adjustments: list[AdjustmentRow] = []
        self.absences: list[AbsenceRow] = []
        self.problems: list[Problem] = []
        self.notes: list[Note] = []

    def _survey(self) -> tuple[DateReader, ResultReader, DoublesPairs]:
        """A first pass, for what only the whole file can tell."""
        pick = self.pick
        dates: dict[int, str] = {}
        last_date = ""
        counts: Counter[tuple[str, ...]] = Counter()
        players: set[str] = set()
        for number, cells, row in pick.rows():
            names = pick.names(row)
            date = pick.date(row)
            if all(names):
                counts[pick.result_cells(row)] += 1
                players.update(names)
            else:
                date = date or date_heading(cells)
            if date and date != last_date:
                dates[number] = last_date = date
        for above in self.table.raw.above(self.table.header_row):
            self.round_above = round_heading(above.cells) or self.round_above
            # Unless dates head later games too, one above the header may be the day of printing.
            if Role.DATE not in pick.columns and dates:
                self.date_above = date_heading(above.cells) or self.date_above
        results = ResultReader(
            pick.columns,
            Counter({ResultCells(*cells): count for cells, count in counts.items()}),
            players,
            self.options,
            colours=names_colours(pick.header),
        )
        headed = bool(pick.header) or self.layout.format is FileFormat.PGN
        if not self.options.no_result and results.winner_is_unclear(headed=headed):
            raise WinnerUnclear(self.layout)
        if not self.options.nil_nil and results.nil_nil_is_unclear:
            raise NilNilUnclear(self.layout)
        dates = {0: self.date_above} | dates
        date_reader = DateReader(dates, self.options, self.layout, in_utc=pick.in_utc)
        return date_reader, results, DoublesPairs(players)

    def read(self) -> Reading:
        pick = self.pick
        widest = self.table.raw.widest_allowed(self.table.header_row)
        for number, cells, row in pick.rows():
            try:
                check_not_shifted(cells, widest)
                if pick.adjustment(row).strip() and not pick.names(row)[1].strip("? "):
                    self._read_adjustment(number, row)
                elif self.results.winner_is_first and pick.repeats_header(row):
                    self._note(number, NoteKind.TEXT, cells)
                elif self.options.absences is None or not self._read_absence(number, row):
                    self._read_game(number, cells, row)
            except BadCell as fault:
                self._set_aside(number, cells, row, fault)
        # Our own export is in the pool's order, which an organizer may have set against the rounds.
        in_order = by_date if self.layout.is_own_export else in_playing_order
        return Reading(
            layout=replace(self.layout, date_order=self.dates.order),
            games=in_order(self.games),
            adjustments=tuple(self.adjustments),
            absences=tuple(self.absences),
            problems=tuple(self.problems),
            notes=tuple(self.notes),
            warnings=(*self.table.warnings, *self.shared_ids.values(), *self.left_out.warnings()),
        )

    def _read_game(self, number: int, cells: list[str], row: list[str]) -> None:
        pick = self.pick
        date = pick.date(row).strip() or self.date_above
        if self.options.fill_dates_down and not pick.repeats_header(row):
            self.date_above = date
        white = self.person(pick.sides[0], *pick.white(row))
        black = self.person(pick.sides[1], *pick.black(row))
        if _same_person(white, black):
            raise BadCell(pick.sides[1], black.name, _("%(value)s is on both sides of the game."))
        if self.pairs.joined and self.pairs.play_in(pick.names(row)) and not white.club_id:
            raise BadCell(pick.sides[0], white.name, doubles())
        outcome = ResultCells._make(pick.result_cells(row))
        result, mended_to = self.results.read(outcome, white.name, black.name)
        if result is None:
            self._note(number, NoteKind.UNFINISHED, cells)
            return
        time, stage, event, rated, colour, white_rating, black_rating = pick.details(row)
        when = self.dates.read(number, date, time)
        if colour and phrase(colour) in outcomes.BLACK_WORDS:
            white, black, white_rating, black_rating = black, white, black_rating, white_rating
            if not _is_from_whites_side(outcome):
                result = Result(mirrored(result))
        round_number, board, round_name = self.stage(stage or self.round_above)
        score = pick.score(row) or (self.results.scoring.has_scores and outcome.score)
        self.games.append(
            GameRow(
                row=number,
                white=white,
                black=black,
                result=result,
                rated=self.yes_no(rated, Role.RATED) is not False and result.played,
                date=when.date,
                original_date=when.original,
                time=when.time,
                round=round_number,
                board=board,
                event=self.text(event),
                white_rating=self.rating(white_rating),
                black_rating=self.rating(black_rating),
                round_name=round_name,
                score=self.score(score, result) if score else "",
            )
        )
        self.left_out.check(number, row)
        if mended_to:
            text = _("“%(value)s” was read as %(name)s.")
            text %= {"value": shorten(outcome.winner or outcome.result), "name": mended_to}
            self.notes.append(Note(number, NoteKind.MENDED, text))

    def _read_absence(self, number: int, row: list[str]) -> bool:
        """Whether the row is one."""
        pick = self.pick
        outcome = ResultCells._make(pick.result_cells(row))
        if not (found := find_absence(pick.names(row), outcome, self.options.absences or ())):
            return False
        side, reason = found
        date = pick.date(row).strip() or self.date_above
        if self.options.fill_dates_down:
            self.date_above = date
        player = self.person(pick.sides[side], *(pick.white, pick.black)[side](row))
        time, stage, *_others = pick.details(row)
        day, round_ = (
            self.dates.read(number, date, time).date,
            self.stage(stage or self.round_above)[0],
        )
        self.absences.append(AbsenceRow(number, player, day, round_, reason))
        return True

    def _read_adjustment(self, number: int, row: list[str]) -> None:
        pick = self.pick
        points = parse_number(pick.adjustment(row))
        if points is None:
            cause = _("“%(value)s” is not a number of points.")
            raise BadCell(Role.ADJUSTMENT, pick.adjustment(row), cause)
        player = self.person(pick.sides[0], *pick.white(row))
        date = self.dates.read(number, pick.date(row)).date
        reason = plain_text(pick.reason(row))
        self.adjustments.append(AdjustmentRow(number, player, date, points, reason))

    def _set_aside(self, number: int, cells: list[str], row: list[str], fault: BadCell) -> None:
        kind = other_than_a_game(
            cells, self.pick.names(row), ResultCells._make(self.pick.result_cells(row))
        )
        if kind or self.pick.repeats_header(row):
            self._note(number, kind or NoteKind.TEXT, cells)
            self.date_above = date_heading(cells) or self.date_above
            self.round_above = round_heading(cells) or self.round_above
        elif self.layout.separator == SPACES and len(cells) == 1:
            cause = _("“%(value)s” cannot be read as a game. Write it like “Ann - Bob 1-0”.")
            self.problems.append(BadCell(None, cells[0], cause).problem(number, self.layout))
        else:
            self.problems.append(fault.problem(number, self.layout))

    def _note(self, number: int, kind: NoteKind, cells: list[str]) -> None:
        self.notes.append(Note(number, kind, shorten(" · ".join(filter(str.strip, cells)))))


class _LeftOut:
    """Details of a game that cannot be read. The game is kept, and they are listed."""

    def __init__(self, columns: Columns) -> None:
        # Each with the cells that are known to be sound.
        self._columns = [(role, columns[role], {""}) for role in _DETAIL_READERS if role in columns]
        self._found: defaultdict[Role, list[tuple[int, str]]] = defaultdict(list)

    def check(self, number: int, row: list[str]) -> None:
        for role, index, sound in self._columns:
            if (cell := row[index]) in sound:
                continue
            if (
                _DETAIL_READERS[role](cell) is not None
                or says_nothing(cell)
                or parse_number(cell) == 0
            ):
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


def _federation_ids(pick: RowCells) -> Iterator[tuple[str, str | None]]:
    if pick.columns.keys() & {Role.WHITE_FEDERATION_ID, Role.BLACK_FEDERATION_ID}:
        rows = (row for _number, _cells, row in pick.rows() if not pick.repeats_header(row))
        for name, *_ids, cell in {side(row) for row in rows for side in (pick.white, pick.black)}:
            yield plain_text(name), parse_federation_id(cell)


def _person(
    shared: Container[str], role: Role, name: str, club_id: str, fide_id: str, federation_cell: str
) -> Person:
    own_id = parse_club_id(club_id)
    # Bye is a surname too, which an id shows it to be.
    if phrase(name) in _NOT_PLAYERS and not (own_id and own_id.isdecimal()):
        name = ""
    federation_id = parse_federation_id(federation_cell) or ""
    person = Person(read_name(name, role), own_id, parse_fide_id(fide_id))
    return person if federation_id in shared else person._replace(federation_id=federation_id)


def _same_person(one: Person, other: Person) -> bool:
    if one.club_id and other.club_id:
        return one == other
    if one.fide_id and other.fide_id:
        return one.fide_id == other.fide_id
    is_namesake = one.name.casefold() == other.name.casefold()
    return is_namesake and not ids_differ(one.federation_id, other.federation_id)


def _round_and_board(cell: str) -> tuple[int | None, int | None, str]:
    """Last comes the round's name, if it has no number."""
    if match := _ROUND.fullmatch(fold(clean_text(cell))):
        return int(match[1]) or None, int(match[2] or 0) or None, ""
    name = "" if says_nothing(cell) else plain_text(cell)
    return None, None, name[: limits.MAX_ROUND_LENGTH].strip()


def _is_from_whites_side(outcome: ResultCells) -> bool:
    """Beside a Colour column, 0-1 and "Black" speak of the colours; "won" and 1 of the player."""
    text = outcome.winner or outcome.result
    colours = (outcomes.WHITE_WORDS | outcomes.BLACK_WORDS) - {"w"}
    return outcomes.names_both_sides(text) or phrase(text).partition(" ")[0] in colours
