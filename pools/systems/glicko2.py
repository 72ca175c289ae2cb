"""Glickman's Glicko-2, rated by calendar month."""

import math
from dataclasses import dataclass
from datetime import date

from .base import State
from .bookkeeping import Idleness, deviation_of, month_number
from .elo import START
from .explanations import glicko_page
from .glicko2_base import Glicko2Base
from .glicko_base import PROVISIONAL_DEVIATION, START_DEVIATION, Evidence, Update
from .periods import Unit
from .settings import setting
from .steps import figure, fixed, worked
from .words import Formula, Section, Step, n_months
from .words import say as _


@dataclass(frozen=True)
class Glicko2(Glicko2Base):
    key = "glicko2"
    title = _("Glicko-2")
    suits = _("Busy clubs that like statistics: Glicko, and it notices when form is changing.")

    start: int = setting(1500, START)
    start_deviation: int = setting(350, START_DEVIATION)
    provisional_deviation: int = setting(110, PROVISIONAL_DEVIATION)

    @property
    def unit(self) -> Unit:
        return Unit.MONTH

    def time_away(self, last_played: date, day: date) -> int:
        # Only the empty months between: a month with games has its widening in `update`.
        return month_number(day) - month_number(last_played) - 1

    def variance_per_spell(self, state: State) -> float:
        return (self.volatility_for(state) * self.scale) ** 2

    def idleness_step(self, idle: Idleness, state: State, widened: str) -> Step:
        why = _("Widened for {months} without a game.", months=n_months(idle.length))
        numbers = idle.was, idle.length, self.volatility_for(state), self.scale
        return worked(_("Deviation by now"), widened, "√({}² + {} × ({} × {})²)", *numbers, why=why)

    def update(self, own: State, evidence: Evidence, steps: list[Step] | None) -> Update:
        volatility = self.new_volatility(own, evidence, steps)
        widened = math.hypot(deviation_of(own), volatility * self.scale)
        if steps is not None:
            label = _("Deviation with this month's volatility")
            numbers = deviation_of(own), volatility, self.scale
            steps.append(worked(label, fixed(widened, 2), "√({}² + ({} × {})²)", *numbers))
        deviation = self.narrowed(widened, evidence, steps)
        rating = self.moved(own, self.change(deviation, evidence, steps), steps)
        return Update(rating, deviation, volatility)

    def explain(self, draws: bool = True) -> list[Section]:
        formula = [
            glicko_page.about_volatility(self),
            _("Every month, whether you play or not, it widens your deviation RD:"),
            Formula(f"√(RD² + (σ × {figure(self.scale, 4)})²)"),
            *glicko_page.update_formulas(self, draws),
            glicko_page.ROUNDED,
        ]
        limit = _(
            "We keep the volatility at {most} or less, so that freak results cannot run away.",
            most=figure(self.max_volatility),
        )
        return glicko_page.sections(
            self, draws, formula, glicko_page.NO_FLOOR, [limit, glicko_page.NO_BONUS]
        )
