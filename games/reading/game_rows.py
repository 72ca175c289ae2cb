"""Turning the rows of an understood table into games, problems and notes."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from django.utils.translation import gettext as _

from games.reading import outcomes
from games.reading.cells import (
    is_decoration,
    is_total,
    parse_club_id,
    parse_fide_id,
    parse_number,
    parse_rating,
    plain_text,
    read_name,
    read_yes_no,
)
from games.reading.contents import is_full_date
from games.reading.dates import parse_time
from games.reading.errors import BadCell, shorten
from games.reading.game_dates import Calendar, by_date, in_playing_order
from games.reading.headings import heading_roles, names_colours
from games.reading.records import (
    AdjustmentRow,
    GameRow,
    Note,
    NoteKind,
    Options,
    Person,
    Problem,
    Reading,
)
from games.reading.roles import Role
from games.reading.tables import Plan, check_not_shifted
from games.reading.verdicts import Referee, Said
from games.reading.words import fold, phrase, tidy, words

_ROUND = re.compile(r"(?:r[a-z]*\.? ?)?(\d{1,4})(?:[.,](\d{1,4}))?(?:[.e(/ ].*|st|nd|rd|th)?")
_HOLDS_A_GAME = re.compile(
    r"(?<![\d/.-])[\d½]{1,2} ?[-–:] ?[\d½]{1,2}(?![\d.-])|1/2\b|[;\t].*[;\t]"
)
_remember = lru_cache(maxsize=50_000)


def read_rows(plan: Plan, options: Options) -> Reading:
    return _RowReader(plan, options).read()


class _RowReader:
    def __init__(self, plan: Plan, options: Options) -> None:
        self.plan = plan
        self.layout = plan.layout
        self.header = plan.table.header(plan.header_row)
        self.widest = plan.table.widest_allowed(plan.header_row)
        self.padding = [""] * (plan.table.width + 1)
        by_colour = plan.columns.keys() >= {Role.WHITE, Role.BLACK}
        self.sides = (Role.WHITE, Role.BLACK) if by_colour else (Role.WINNER, Role.LOSER)

        self.names = self._getter(*self.sides)
        self.white = self._getter(self.sides[0], Role.WHITE_ID, Role.WHITE_FIDE_ID)
        self.black = self._getter(self.sides[1], Role.BLACK_ID, Role.BLACK_FIDE_ID)
        said_roles = [Role(field) for field in Said._fields]
        self.said = self._getter(*(None if role in self.sides else role for role in said_roles))
        self.date = self._getter(Role.DATE)
        self.adjustment = self._getter(Role.ADJUSTMENT)
        self.details = self._getter(
            *(Role.TIME, Role.ROUND, Role.EVENT, Role.RATED, Role.COLOUR),
            *(Role.WHITE_RATING, Role.BLACK_RATING),
        )
        # A file repeats its values, so each is read, and kept in memory, once.
        self.person = _remember(_person)
        self.text = _remember(plain_text)
        self.rating = _remember(lambda cell: parse_rating(cell) or None)
        self.time = _remember(parse_time)
        self.stage = _remember(_round_and_board)
        self.yes_no = _remember(read_yes_no)

        self.calendar, self.referee = self._survey(options)
        self.date_above = self.round_above = ""
        self.games: list[GameRow] = []
        self.adjustments: list[AdjustmentRow] = []
        self.problems: list[Problem] = []
        self.notes: list[Note] = []

    def _getter(self, *roles: Role | None) -> itemgetter:
        """Roles that the table lacks read the last cell of the padding."""
        return itemgetter(*(self.plan.columns.get(role, -1) if role else -1 for role in roles))

    def _survey(self, options: Options) -> tuple[Calendar, Referee]:
        """A first pass, for what only the whole file can tell."""
        dates: dict[str, None] = {}
        said: Counter[tuple[str, ...]] = Counter()
        players: set[str] = set()
        for _number, cells in self.plan.body():
            cells = cells + self.padding
            names = self.names(cells)
            if all(names):
                dates[self.date(cells)] = None
                said[self.said(cells)] += 1
                players.update(names)
            else:
                dates[self.date(cells) or _date_heading(cells)] = None
        referee = Referee(
            self.plan.columns,
            Counter({Said(*cells): count for cells, count in said.items()}),
            players,
            colours=names_colours(self.header),
            mend_winners=options.mend_winners,
        )
        return Calendar(dates, options, self.layout), referee

    def read(self) -> Reading:
        for number, cells in self.plan.body():
            padded = cells + self.padding
            try:
                check_not_shifted(cells, self.widest)
                if self.adjustment(padded).strip() and not self.names(padded)[1].strip("? "):
                    self._read_adjustment(number, padded)
                else:
                    self._read_game(number, padded)
            except BadCell as fault:
                if kind := self._other_than_a_game(padded):
                    self._note(number, kind, cells)
                else:
                    self.problems.append(fault.problem(number, self.layout))
        # Our own export is in the pool's order, which an organizer may have set against the rounds.
        exported = self.plan.columns.keys() >= {Role.WHITE_ID, Role.BLACK_ID, Role.RATED}
        return Reading(
            layout=replace(self.layout, date_order=self.calendar.order),
            games=by_date(self.games) if exported else in_playing_order(self.games),
            adjustments=tuple(self.adjustments),
            problems=tuple(self.problems),
            notes=tuple(self.notes),
            warnings=self.plan.warnings,
        )

    def _read_game(self, number: int, cells: list[str]) -> None:
        white = self.person(self.sides[0], *self.white(cells))
        black = self.person(self.sides[1], *self.black(cells))
        if _same_person(white, black):
            raise BadCell(self.sides[1], black.name, _("%(value)s is on both sides of the game."))
        if self.referee.winner_is_first and self._repeats_header(cells):
            return self._note(number, NoteKind.TEXT, cells)
        said = Said._make(self.said(cells))
        result, mended_to = self.referee.verdict(said, white.name, black.name)
        if result is None:
            return self._note(number, NoteKind.UNFINISHED, cells)
        when = self.calendar.read(self.date(cells) or self.date_above)
        time, stage, event, rated, colour, white_rating, black_rating = self.details(cells)
        if colour and phrase(colour) in outcomes.BLACK_WORDS:
            white, black, white_rating, black_rating = black, white, black_rating, white_rating
            if not _is_from_whites_side(said):
                result = outcomes.reverse(result)
        self.games.append(
            GameRow(
                number,
                white,
                black,
                result,
                self.yes_no(rated, Role.RATED) is not False and result.played,
                when.date,
                when.original,
                self.time(time) or when.time,
                *self.stage(stage or self.round_above),
                self.text(event),
                self.rating(white_rating),
                self.rating(black_rating),
            )
        )
        if mended_to:
            text = _("“%(value)s” was read as %(name)s.")
            text %= {"value": shorten(said.winner or said.result), "name": mended_to}
            self.notes.append(Note(number, NoteKind.MENDED, text))
        return None

    def _read_adjustment(self, number: int, cells: list[str]) -> None:
        points = parse_number(self.adjustment(cells))
        if points is None:
            cause = _("“%(value)s” is not a number of points.")
            raise BadCell(Role.ADJUSTMENT, self.adjustment(cells), cause)
        player = self.person(self.sides[0], *self.white(cells))
        date = self.calendar.read(self.date(cells)).date
        reason = plain_text(self._getter(Role.REASON)(cells))
        self.adjustments.append(AdjustmentRow(number, player, date, points, reason))

    def _other_than_a_game(self, cells: list[str]) -> NoteKind | None:
        """What a row that gave no game is, if it was never meant as one."""
        said = Said._make(self.said(cells))
        names = [tidy(name) for name in self.names(cells)]
        remarks = () if all(names) else (said.remark,)
        labels = {phrase(text) for text in (*names, said.result, said.winner, *remarks)}
        if labels & outcomes.BYE_WORDS:
            return NoteKind.BYE
        if labels & outcomes.ABSENCE_WORDS:
            return NoteKind.ABSENCE
        if is_decoration(cells) or self._repeats_header(cells):
            return NoteKind.TEXT
        if is_total(cells) and not all(any(map(str.isalpha, name)) for name in names):
            return NoteKind.TEXT
        filled = [text for cell in cells if (text := tidy(cell))]
        if len(filled) == 1:
            return self._read_heading(filled[0], cells)
        if said.result.strip() == "*":
            return NoteKind.UNFINISHED
        if not any(names) and not any(map(phrase, said)):  # dates or formulas filled in ahead
            return NoteKind.TEXT
        return None

    def _read_heading(self, text: str, cells: list[str]) -> NoteKind | None:
        """A date or "Round 3" on a row of its own holds for the games under it."""
        if _date_heading(cells):
            self.date_above = text
        elif Role.ROUND in heading_roles(tuple(words(text)[:1])):
            self.round_above = "".join(words(text)[1:2])
        elif _HOLDS_A_GAME.search(text):
            return None
        return NoteKind.TEXT

    def _repeats_header(self, cells: list[str]) -> bool:
        return bool(self.header) and all(
            cells[index].strip() == self.header[index]
            for index in map(self.plan.columns.__getitem__, self.sides)
        )

    def _note(self, number: int, kind: NoteKind, cells: list[str]) -> None:
        self.notes.append(Note(number, kind, shorten(" · ".join(filter(str.strip, cells)))))


def _person(role: Role, name: str, club_id: str, fide_id: str) -> Person:
    if phrase(name) in outcomes.BYE_WORDS | outcomes.ABSENCE_WORDS:
        name = ""
    return Person(read_name(name, role), parse_club_id(club_id), parse_fide_id(fide_id))


def _same_person(one: Person, other: Person) -> bool:
    if one.club_id and other.club_id:
        return one == other
    if one.fide_id and other.fide_id:
        return one.fide_id == other.fide_id
    return one.name.casefold() == other.name.casefold()


def _round_and_board(cell: str) -> tuple[int | None, int | None]:
    match = _ROUND.fullmatch(fold(tidy(cell)))
    return (int(match[1]) or None, int(match[2] or 0) or None) if match else (None, None)


def _date_heading(cells: list[str]) -> str:
    filled = [text for cell in cells if (text := tidy(cell))]
    return filled[0] if len(filled) == 1 and is_full_date(filled[0]) else ""


def _is_from_whites_side(said: Said) -> bool:
    """Beside a Colour column, 0-1 and "Black" speak of the colours; "won" and 1 of the player."""
    text = said.winner or said.result
    colours = (outcomes.WHITE_WORDS | outcomes.BLACK_WORDS) - {"w"}
    return outcomes.names_both_sides(text) or phrase(text).partition(" ")[0] in colours
