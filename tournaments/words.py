"""What columns, outcomes and broken rules are called on a page."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.results import Result

from .arbiter.crosstable import SCORES, Outcome
from .arbiter.nearest import Fault
from .arbiter.tiebreaks import TieBreak
from .table import TableColumn

POINTS = TableColumn("points", _("Points"), _("Points"))
GAMES = TableColumn("games", _("Games"), _("Games"))
PERCENT = TableColumn(
    "percent",
    "%",
    _("Percentage"),
    _("The points from games played, out of what winning them all would have paid."),
    decimals=1,
)
TIE_BREAKS = {
    TieBreak.BUCHHOLZ_CUT1: TableColumn(
        "buchholz_cut1",
        _("Cut-1"),
        _("Buchholz Cut-1"),
        _("Buchholz without its lowest term. A round that the player missed is cut first."),
        decimals=1,
    ),
    TieBreak.BUCHHOLZ: TableColumn(
        "buchholz", _("BH"), _("Buchholz"), _("The opponents' scores, added up."), decimals=1
    ),
    TieBreak.SONNEBORN_BERGER: TableColumn(
        "sonneborn_berger",
        _("SB"),
        _("Sonneborn-Berger"),
        _("Each opponent's score times the points scored against them, added up."),
        decimals=2,
    ),
    TieBreak.DIRECT_ENCOUNTER: TableColumn(
        "direct_encounter",
        _("DE"),
        _("Direct encounter"),
        _(
            "The player's place in a table of the games among those still tied. Where some have "
            "not met, it places only a player whom the missing games could not overtake."
        ),
    ),
    TieBreak.WINS: TableColumn(
        "wins", _("Wins"), _("Wins"), _("Rounds that paid as much as a win, played or not.")
    ),
    TieBreak.SCORE_DIFFERENCE: TableColumn(
        "score_difference",
        _("Diff."),
        _("Score difference"),
        _("Scored less conceded, over all games and sets. A win that has no score is by 1."),
    ),
}

UNPLAYED: dict[str, Any] = {
    Outcome.PAIRING_BYE: _("Bye"),
    Outcome.FULL_BYE: _("Full-point bye"),
    Outcome.HALF_BYE: _("Half-point bye"),
    Outcome.ZERO_BYE: _("Did not play"),
    Outcome.FORFEIT_WIN: _("Won by forfeit"),
    Outcome.FORFEIT_LOSS: _("Lost by forfeit"),
    Outcome.PENDING: _("Still to play"),
}

PLAYED = {1: _("Won"), 0.5: _("Drew"), 0: _("Lost")}
OUTCOMES = UNPLAYED | {outcome: PLAYED[score] for outcome, score in SCORES.items()}

# On a match card, from our side.
DEFAULTS: dict[str, Any] = {
    Result.WHITE_FORFEIT_WIN: _("Won by default"),
    Result.BLACK_FORFEIT_WIN: _("Lost by default"),
    Result.DOUBLE_FORFEIT: _("Double default"),
}

FAULTS = {
    Fault.REMATCH: _("%(first)s and %(last)s have met before."),
    Fault.KEPT_APART: _("%(first)s and %(last)s were to be kept apart."),
    Fault.SECOND_BYE: _("%(first)s has the bye, and has had a point without playing before."),
    Fault.COLOUR: _("%(first)s has one colour three times running, or three more than the other."),
}
