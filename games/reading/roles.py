"""What a column can hold."""

from itertools import takewhile

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Role(TextChoices):
    DATE = "date", _("Date")
    YEAR = "year", _("Year")
    MONTH = "month", _("Month")
    DAY = "day", _("Day of the month")
    TIME = "time", _("Time")
    PAIRING = "pairing", _("Both players, as “Ann - Bob”")
    WHITE = "white", _("White, or first player")
    BLACK = "black", _("Black, or second player")
    RESULT = "result", _("Result")
    SCORE = "score", _("Score, beside a result")
    WINNER = "winner", _("Winner")
    LOSER = "loser", _("Loser")
    WHITE_SCORE = "white_score", _("First player's score")
    BLACK_SCORE = "black_score", _("Second player's score")
    DRAWN = "drawn", _("Drawn (yes or no)")
    FORFEITED = "forfeited", _("Forfeit (yes or no)")
    COLOUR = "colour", _("First player's colour")
    REMARK = "remark", _("Remark, such as “forfeit”")
    RATED = "rated", _("Rated (yes or no)")
    EVENT = "event", _("Event")
    ROUND = "round", _("Round")
    WHITE_RATING = "white_rating", _("First player's rating")
    BLACK_RATING = "black_rating", _("Second player's rating")
    WHITE_ID = "white_id", _("First player's id")
    BLACK_ID = "black_id", _("Second player's id")
    WHITE_FIDE_ID = "white_fide_id", _("First player's FIDE id")
    BLACK_FIDE_ID = "black_fide_id", _("Second player's FIDE id")
    WHITE_FEDERATION_ID = "white_federation_id", _("First player's federation id")
    BLACK_FEDERATION_ID = "black_federation_id", _("Second player's federation id")
    ADJUSTMENT = "adjustment", _("Rating adjustment")
    REASON = "reason", _("Reason for the adjustment")

    # From here on, in a list of players.
    NAME = "name", _("Name")
    FIRST_NAME = "first_name", _("First name")
    PARTICLE = "particle", _("Particle, such as “van der”")
    LAST_NAME = "last_name", _("Last name")
    RATING = "rating", _("Rating")
    GAMES = "games", _("Games played")
    PEAK = "peak", _("Peak rating")
    FLOOR = "floor", _("Rating floor")
    DEVIATION = "deviation", _("Rating deviation")
    VOLATILITY = "volatility", _("Volatility")
    BIRTH_YEAR = "birth_year", _("Year of birth")
    PRIVATE = "private", _("Private (yes or no)")
    PROVISIONAL = "provisional", _("Provisional (yes or no)")
    FIDE_ID = "fide_id", _("FIDE id")
    FEDERATION_ID = "federation_id", _("Federation id")
    ID = "id", _("Id")


# The roles to offer for each kind of file, with their labels.
GAME_ROLES = {role: role.label for role in takewhile(lambda role: role != Role.NAME, Role)}
ROSTER_ROLES = {role: role.label for role in Role if role not in GAME_ROLES}
