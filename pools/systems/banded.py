"""Elo with a provisional spell, a K for each band of ratings, and a floor."""

from dataclasses import dataclass

from .base import MOST_PROVISIONAL_GAMES, State
from .elo import Elo
from .settings import Bands, KBands, Number, SettingError, setting
from .words import Words
from .words import say as _

PROVISIONAL_GAMES = Number(
    label=_("Provisional games"),
    help=_("How many games a new player has before the ordinary rules apply. 0 for none."),
    low=0,
    high=MOST_PROVISIONAL_GAMES,
)
K_BANDS = Bands(
    label=_("K for established players"),
    help=_("K is the most that one game can move a rating. Each band runs up to the next one."),
)
FLOOR = Number(
    label=_("Lowest rating"),
    help=_("No one falls under this. Leave it empty for no floor."),
    low=0,
    high=5000,
    optional=True,
)


def check_floor(floor: int | None, start: int) -> None:
    if floor is not None and floor > start:
        raise SettingError(_("The lowest rating cannot be above the starting one."), "floor")


@dataclass(frozen=True)
class BandedElo(Elo):
    provisional_games: int = setting(25, PROVISIONAL_GAMES)
    k_bands: KBands = setting(((0, 32), (1600, 24), (2000, 16)), K_BANDS)  # noqa: RUF009
    floor: int | None = setting(100, FLOOR)

    def check(self) -> None:
        check_floor(self.floor, self.start)

    @property
    def common_floor(self) -> int | None:
        return self.floor

    def is_provisional(self, state: State) -> bool:
        return state.games < self.provisional_games

    def band_k(self, rating: float) -> int:
        for lowest, k in reversed(self.k_bands):
            if rating >= lowest:
                return k
        return self.k_bands[0][1]

    def band_name(self, rating: float) -> Words:
        edges = [lowest for lowest, _k in self.k_bands[1:]]
        low = max((edge for edge in edges if edge <= rating), default=None)
        high = min((edge for edge in edges if edge > rating), default=None)
        if high is None:
            return _("at any rating") if low is None else _("rated {low} or more", low=low)
        if low is None:
            return _("rated under {high}", high=high)
        return _("rated {low} to {high}", low=low, high=high - 1)

    def why_k(self, rating: float, games: int) -> Words:
        if games < self.provisional_games:
            return _(
                "Provisional: game {number} of {total}.",
                number=games + 1,
                total=self.provisional_games,
            )
        return _("For an established player {band}.", band=self.band_name(rating))
