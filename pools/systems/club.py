"""The default: Elo with quick-moving newcomers and steadier ratings at the top."""

from dataclasses import dataclass

from .banded import PROVISIONAL_GAMES, BandedElo
from .elo import START
from .explanations import elo_page
from .settings import Number, setting
from .words import Section, Table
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
        rows = elo_page.band_rows(self)
        ks = {k for _lowest, k in self.k_bands}
        notes = []
        if self.provisional_games:
            first = _("In their first {games}", games=elo_page.first_games(self.provisional_games))
            rows.insert(0, [first, str(self.provisional_k)])
            ks.add(self.provisional_k)
            notes.append(elo_page.provisional_note(self))
        k_table = Table([_("Player"), _("K")], rows)
        return elo_page.sections(
            self, draws, notes, [elo_page.K_MEANS, k_table], elo_page.trade(ks)
        )
