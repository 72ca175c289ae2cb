"""Textbook Elo: one K for everyone, so that what one player gains the other loses."""

from dataclasses import dataclass

from .base import State
from .elo import START, Elo
from .explanations import elo_page
from .settings import Number, setting
from .words import Section, Words
from .words import say as _


@dataclass(frozen=True)
class FixedK(Elo):
    key = "fixed-k"
    title = _("Plain Elo")
    suits = _("An office ladder or a group of friends who want the simplest rule there is.")

    start: int = setting(1500, START)
    k: int = setting(
        20,
        Number(
            label=_("K"),
            help=_("The most that one game can move a rating. Larger is livelier."),
            low=1,
            high=400,
        ),
    )

    def k_for(self, rating: float, games: int) -> int:
        return self.k

    def why_k(self, rating: float, games: int) -> Words:
        return _("The same for everyone.")

    def is_provisional(self, state: State) -> bool:
        return False

    def explain(self, draws: bool = True) -> list[Section]:
        same = _("Here K is {k} for everyone, from their first game on.", k=self.k)
        return elo_page.sections(
            self, draws, [], [elo_page.K_MEANS, same], elo_page.trade({self.k})
        )
