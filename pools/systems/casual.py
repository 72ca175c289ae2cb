"""A game site's scheme: fixed steps for newcomers, then Elo, and no rating for mismatches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .banded import FLOOR, K_BANDS, PROVISIONAL_GAMES, BandedElo
from .base import State
from .elo import START
from .explanations.elo import explain_casual
from .periods import Played
from .records import rating_of
from .settings import KBands, Number, setting
from .steps import score_step, signed
from .words import Section, Step, Words, Working, n_points
from .words import say as _


def _step(default: int, label: Words) -> int:
    group = _("Points for a provisional game")
    return setting(default, Number(label=label, group=group, low=-400, high=400))


@dataclass(frozen=True)
class Casual(BandedElo):
    key = "casual"
    title = _("Casual ladder")
    suits = _("Friendly groups: newcomers move in round steps, and mismatches are not rated.")

    start: int = setting(1500, START)
    provisional_games: int = setting(20, PROVISIONAL_GAMES)
    k_bands: KBands = setting(((0, 32), (2100, 24), (2400, 16)), K_BANDS)  # noqa: RUF009
    floor: int | None = setting(100, FLOOR)
    max_gap: int | None = setting(
        400,
        Number(
            label=_("Widest gap that is rated"),
            help=_("A game between players further apart is not rated. Empty rates every game."),
            low=1,
            high=5000,
            optional=True,
        ),
    )
    max_change: int = setting(
        50, Number(label=_("Most that one game can move a rating"), low=1, high=400)
    )
    higher_win: int = _step(30, _("Beating a lower-rated player"))
    higher_draw: int = _step(-20, _("Drawing with a lower-rated player"))
    higher_loss: int = _step(-50, _("Losing to a lower-rated player"))
    equal_win: int = _step(40, _("Beating an equal"))
    equal_draw: int = _step(0, _("Drawing with an equal"))
    equal_loss: int = _step(-40, _("Losing to an equal"))
    lower_win: int = _step(50, _("Beating a higher-rated player"))
    lower_draw: int = _step(20, _("Drawing with a higher-rated player"))
    lower_loss: int = _step(-50, _("Losing to a higher-rated player"))

    def why_unrated(self, own: State, opponent: State) -> Words | None:
        if self.max_gap is None or abs(rating_of(own) - rating_of(opponent)) <= self.max_gap:
            return None
        return _("The players were more than {gap} apart.", gap=n_points(self.max_gap))

    def rate(
        self, games: Sequence[Played], before: Mapping[int, State], working: Working | None = None
    ) -> dict[int, State]:
        (game,) = games
        if self.why_unrated(before[game.white], before[game.black]):
            return {}
        return super().rate(games, before, working)

    def k_for(self, rating: float, games: int) -> int:
        return self.band_k(rating)

    def fixed_step(self, lead: float, score: float) -> int:
        """The points for a provisional player who is rated `lead` above the opponent."""
        if lead > 0:
            row = self.higher_loss, self.higher_draw, self.higher_win
        elif lead < 0:
            row = self.lower_loss, self.lower_draw, self.lower_win
        else:
            row = self.equal_loss, self.equal_draw, self.equal_win
        return row[int(2 * score)]

    def change(
        self, rating: float, games: int, opponent: float, score: float, steps: list[Step] | None
    ) -> int:
        if games >= self.provisional_games:
            change = super().change(rating, games, opponent, score, steps)
        else:
            change = self.fixed_step(rating - opponent, score)
            if steps is not None:
                why = self.why_k(rating, games)
                steps += [score_step(score), Step(_("Fixed step"), signed(change), why=why)]
        limited = max(-self.max_change, min(change, self.max_change))
        if steps is not None and limited != change:
            why = _("No game moves a rating by more than {most}.", most=n_points(self.max_change))
            steps.append(Step(_("Limited to"), signed(limited), why=why))
        return limited

    def explain(self, draws: bool = True) -> list[Section]:
        return explain_casual(self, draws)
