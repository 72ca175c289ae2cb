"""What a column can hold."""

from enum import StrEnum, auto

from django.utils.translation import gettext_lazy as _


class Role(StrEnum):
    DATE = auto()
    YEAR = auto()
    MONTH = auto()
    DAY = auto()
    TIME = auto()
    PAIRING = auto()
    WHITE = auto()
    BLACK = auto()
    RESULT = auto()
    WINNER = auto()
    LOSER = auto()
    WHITE_SCORE = auto()
    BLACK_SCORE = auto()
    DRAWN = auto()
    FORFEITED = auto()
    COLOUR = auto()
    REMARK = auto()
    RATED = auto()
    EVENT = auto()
    ROUND = auto()
    WHITE_RATING = auto()
    BLACK_RATING = auto()
    WHITE_ID = auto()
    BLACK_ID = auto()
    WHITE_FIDE_ID = auto()
    BLACK_FIDE_ID = auto()
    ADJUSTMENT = auto()
    REASON = auto()

    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    RATING = auto()
    GAMES = auto()
    PEAK = auto()
    FLOOR = auto()
    DEVIATION = auto()
    VOLATILITY = auto()
    BIRTH_YEAR = auto()
    PRIVATE = auto()
    PROVISIONAL = auto()
    FIDE_ID = auto()
    ID = auto()


# The roles to offer for each kind of file, with their labels.
GAME_ROLES = {
    Role.DATE: _("Date"),
    Role.YEAR: _("Year"),
    Role.MONTH: _("Month"),
    Role.DAY: _("Day of the month"),
    Role.TIME: _("Time"),
    Role.PAIRING: _("Both players, as “Ann - Bob”"),
    Role.WHITE: _("White, or first player"),
    Role.BLACK: _("Black, or second player"),
    Role.RESULT: _("Result"),
    Role.WINNER: _("Winner"),
    Role.LOSER: _("Loser"),
    Role.WHITE_SCORE: _("First player's score"),
    Role.BLACK_SCORE: _("Second player's score"),
    Role.DRAWN: _("Drawn (yes or no)"),
    Role.FORFEITED: _("Forfeit (yes or no)"),
    Role.COLOUR: _("First player's colour"),
    Role.REMARK: _("Remark, such as “forfeit”"),
    Role.RATED: _("Rated (yes or no)"),
    Role.EVENT: _("Event"),
    Role.ROUND: _("Round"),
    Role.WHITE_RATING: _("First player's rating"),
    Role.BLACK_RATING: _("Second player's rating"),
    Role.WHITE_ID: _("First player's id"),
    Role.BLACK_ID: _("Second player's id"),
    Role.WHITE_FIDE_ID: _("First player's FIDE id"),
    Role.BLACK_FIDE_ID: _("Second player's FIDE id"),
    Role.ADJUSTMENT: _("Rating adjustment"),
    Role.REASON: _("Reason for the adjustment"),
}
ROSTER_ROLES = {
    Role.NAME: _("Name"),
    Role.FIRST_NAME: _("First name"),
    Role.LAST_NAME: _("Last name"),
    Role.RATING: _("Rating"),
    Role.GAMES: _("Games played"),
    Role.PEAK: _("Peak rating"),
    Role.FLOOR: _("Rating floor"),
    Role.DEVIATION: _("Rating deviation"),
    Role.VOLATILITY: _("Volatility"),
    Role.BIRTH_YEAR: _("Year of birth"),
    Role.PRIVATE: _("Private (yes or no)"),
    Role.PROVISIONAL: _("Provisional (yes or no)"),
    Role.FIDE_ID: _("FIDE id"),
    Role.ID: _("Id"),
}
