"""The default: Elo with quick-moving newcomers and steadier ratings at the top."""

from dataclasses import dataclass

from .banded import PROVISIONAL_GAMES, BandedElo
from .elo import START
from .explanations.elo import explain_club
from .settings import Number, setting
from .words import Section
from .words import say as _


@dataclass(frozen=True)
class ClubElo(BandedElo):
    key = "club"
    title = _("Club Elo")
    suits = _("Most clubs: ratings move after every game, and anyone can check them by hand.")

    start: int = setting(1200, START)
    provisional_games: int = setting(25, PROVISIONAL_GAMES)
    provisional_k: int = setting(
        40,
        Number(
            label=_("K for provisional games"),
            help=_("A larger K lets a new player find their level sooner."),
            low=1,
            high=400,
        ),
    )

    def k_for(self, rating: float, games: int) -> int:
        return self.provisional_k if games < self.provisional_games else self.band_k(rating)

    def explain(self, draws: bool = True) -> list[Section]:
        return explain_club(self, draws)
