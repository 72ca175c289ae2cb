"""What the readers take and give."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from games.reading.dates import DateOrder
from games.reading.roles import Role
from games.reading.trf import TournamentFile
from games.results import Result

NO_HEADER = 0
# A club id that starts with this is a guest's.
GUEST_ID = "guest-"


class FileFormat(StrEnum):
    TEXT = auto()
    WORKBOOK = auto()
    PGN = auto()
    TRF = auto()


class NoResult(StrEnum):
    """What two names mean where no row of the file names a winner."""

    FIRST_WINS = "first-wins"
    UNPLAYED = "unplayed"


class NilNil(StrEnum):
    """What 0-0 means among wins and losses alone."""

    DRAW = auto()
    FORFEIT = auto()


@dataclass(frozen=True, slots=True)
class Options:
    """The user's corrections. Whatever is None is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None  # one of delimited.SEPARATORS
    sheet: str | None = None
    header_row: int | None = None  # a row number, or NO_HEADER
    roles: tuple[Role | None, ...] | None = None  # one for each column
    date_order: DateOrder | None = None
    default_date: dt.date | None = None  # for rows without one
    fill_dates_down: bool = False  # an empty date means the one above
    mend_winners: bool = False  # accept every Problem.suggestion
    code_page: str | None = None  # for text that is not Unicode, if not Windows-1252
    first_year: int | None = None  # of the earliest date, where none has a year
    no_result: NoResult | None = None
    nil_nil: NilNil | None = None
    # To read absences, and not only note them: the reasons to know besides the usual ones.
    absences: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class RawRow:
    number: int
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    """How a file was read, in the terms of Options, with its first rows to judge that by."""

    format: FileFormat
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    header_row: int = NO_HEADER
    roles: tuple[Role | None, ...] = ()
    date_order: DateOrder | None = None  # None where it makes no difference
    sample: tuple[RawRow, ...] = ()  # each as wide as `roles`

    @property
    def is_own_export(self) -> bool:
        """Whether it has the columns that this program's files of games have."""
        return {Role.WHITE_ID, Role.BLACK_ID, Role.RATED} <= set(self.roles)


class Person(NamedTuple):
    """A player as the file identifies them. A tuple, since it is looked up for every row."""

    name: str
    club_id: str | None = None  # the id in the pool or list that the file came from
    fide_id: int | None = None
    number: int | None = None  # the starting number in a TRF file
    federation_id: str = ""


@dataclass(frozen=True, slots=True)
class GameRow:
    row: int  # in PGN and TRF, the line
    white: Person
    black: Person
    result: Result
    rated: bool
    date: dt.date | None
    original_date: str  # 2024-03-05, 1953.??.?? or empty, whatever the default date or time zone
    time: dt.time | None = None
    round: int | None = None
    board: int | None = None  # the 2 of round "5.2"
    event: str = ""
    white_rating: float | None = None
    black_rating: float | None = None
    round_name: str = ""  # Final, where the round is no number
    score: str = ""


@dataclass(frozen=True, slots=True)
class AdjustmentRow:
    row: int
    player: Person
    date: dt.date | None
    points: float
    reason: str


@dataclass(frozen=True, slots=True)
class AbsenceRow:
    row: int
    player: Person
    date: dt.date | None
    round: int | None
    reason: str


@dataclass(frozen=True, slots=True)
class Problem:
    """A row that could not be read."""

    row: int
    cause: str
    value: str = ""
    cell: str = ""  # "C7", where the file has columns
    suggestion: str | None = None  # the player whom a misspelt winner clearly means


class NoteKind(StrEnum):
    BYE = auto()
    ABSENCE = auto()
    UNFINISHED = auto()
    TEXT = auto()  # a heading, a total or a remark
    MENDED = auto()


@dataclass(frozen=True, slots=True)
class Note:
    """A row that rightly gave no game, or was mended on request."""

    row: int
    kind: NoteKind
    text: str


@dataclass(frozen=True, slots=True)
class Reading:
    layout: Layout
    games: tuple[GameRow, ...]  # in playing order, those without a date first
    adjustments: tuple[AdjustmentRow, ...] = ()
    problems: tuple[Problem, ...] = ()
    notes: tuple[Note, ...] = ()
    warnings: tuple[str, ...] = ()  # about the file as a whole
    tournament: TournamentFile | None = None
    absences: tuple[AbsenceRow, ...] = ()


@dataclass(frozen=True, slots=True)
class RosterRow:
    row: int
    player: Person
    rating: float | None = None
    games: int | None = None
    peak: float | None = None
    floor: float | None = None
    deviation: float | None = None
    volatility: float | None = None
    birth_year: int | None = None
    private: bool | None = None
    provisional: bool | None = None


@dataclass(frozen=True, slots=True)
class Roster:
    layout: Layout
    players: tuple[RosterRow, ...]
    problems: tuple[Problem, ...] = ()
    notes: tuple[Note, ...] = ()
    warnings: tuple[str, ...] = ()
