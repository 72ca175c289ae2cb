"""What tie-breaks, byes and broken rules are called on a page."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from .arbiter.crosstable import Outcome
from .arbiter.nearest import Fault
from .arbiter.tiebreaks import TieBreak


class TieBreakWords(NamedTuple):
    short: Any
    name: Any
    meaning: Any


TIE_BREAKS = {
    TieBreak.BUCHHOLZ_CUT1: TieBreakWords(
        _("Cut-1"),
        _("Buchholz Cut-1"),
        _("Buchholz without its lowest term. A round that the player missed is cut first."),
    ),
    TieBreak.BUCHHOLZ: TieBreakWords(_("BH"), _("Buchholz"), _("The opponents' scores, added up.")),
    TieBreak.SONNEBORN_BERGER: TieBreakWords(
        _("SB"),
        _("Sonneborn-Berger"),
        _("Each opponent's score times the points scored against them, added up."),
    ),
    TieBreak.DIRECT_ENCOUNTER: TieBreakWords(
        _("DE"),
        _("Direct encounter"),
        _(
            "The player's place in a table of the games among those still tied. Where some have "
            "not met, it places only a player whom the missing games could not overtake."
        ),
    ),
    TieBreak.WINS: TieBreakWords(
        _("Wins"), _("Wins"), _("Rounds worth a full point, played or not.")
    ),
}

UNPLAYED: dict[str, Any] = {
    Outcome.PAIRING_BYE: _("Bye, one point"),
    Outcome.FULL_BYE: _("Full-point bye"),
    Outcome.HALF_BYE: _("Half-point bye"),
    Outcome.ZERO_BYE: _("Did not play"),
    Outcome.FORFEIT_WIN: _("Won by forfeit"),
    Outcome.FORFEIT_LOSS: _("Lost by forfeit"),
    Outcome.PENDING: _("Still to play"),
}

FAULTS = {
    Fault.REMATCH: _("%(first)s and %(last)s have met before."),
    Fault.KEPT_APART: _("%(first)s and %(last)s were to be kept apart."),
    Fault.SECOND_BYE: _("%(first)s has the bye, and has had a point without playing before."),
    Fault.COLOUR: _("%(first)s has one colour three times running, or three more than the other."),
}
