"""A set number of rounds, paired by FIDE's Dutch rules."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from tournaments import pairing
from tournaments.arbiter import dutch, nearest
from tournaments.arbiter.crosstable import Pair
from tournaments.arbiter.tiebreaks import TieBreak
from tournaments.arbiter.trf_writer import Acceleration
from tournaments.format import Format
from tournaments.forms.pairing import RoundForm
from tournaments.forms.settings import POINTS_SETTINGS, ROUNDS, SideField, choice
from tournaments.models import Entry


class Swiss(Format):
    key = "swiss"
    title = _("Swiss")
    suits = _("The same people play a set number of rounds, against others on their score.")
    settings = {
        "planned_rounds": ROUNDS,
        "first_colour": SideField(_("In round 1, the top seed has")),
        **POINTS_SETTINGS,
        "acceleration": choice(_("Accelerated pairings"), no=_("No"), baku=_("Yes")),
    }
    usual_tie_breaks = (
        TieBreak.BUCHHOLZ_CUT1,
        TieBreak.BUCHHOLZ,
        TieBreak.SONNEBORN_BERGER,
        TieBreak.DIRECT_ENCOUNTER,
        TieBreak.WINS,
    )
    pairing_form = RoundForm
    takes_requests = has_trf = True
    folder = "swiss"

    @property
    def acceleration(self) -> Acceleration:
        """A file's own, or else FIDE's Baku method among those who were there from the start."""
        if self.setting("acceleration") == "no":
            return ()
        starters = [entry.number for entry in self.entries if entry.first_round == 1]
        usual = dutch.baku(starters, self.tournament.planned_rounds, self.points.win)
        return [tuple(boost) for boost in self.tournament.settings.get("boosts", usual)]

    def pair(self, present: Sequence[Entry], method: str) -> list[Pair]:
        ahead = pairing.situation(self, self.rounds_paired + 1, present)
        return nearest.nearest_pairing(ahead) if method == "nearest" else dutch.pair(ahead)

    def breaches(self) -> list[nearest.Breach]:
        number = self.rounds_paired
        pairs: list[Pair] = [(b.white.number, b.black.number) for b in self.boards_in(number)]
        pairs += [
            (bye.entry.number, None) for bye in self.byes_in(number) if bye.outcome == self.rest
        ]
        return nearest.breaches(pairing.situation(self, number, self.entries), pairs)

    def late_number(self, entries: Sequence[Entry], rating: int | None) -> int:
        """Ranked by rating like anyone else, unless the numbers are a file's."""
        last = super().late_number(entries, rating)
        below = (entry.number for entry in entries if (entry.rating or 0) < (rating or 0))
        return last if self.tournament.imported else next(below, last)
