"""Glickman's Glicko, rated by calendar month."""

import math
from dataclasses import dataclass
from datetime import date

from .base import State
from .bookkeeping import Idleness, deviation_of, month_number
from .elo import START
from .explanations import glicko_page
from .glicko_base import CERTAINTY, MIN_DEVIATION, START_DEVIATION, Evidence, GlickoBase, Update
from .periods import Unit
from .settings import Number, setting
from .steps import figure, worked
from .words import Formula, Section, Step, n_months
from .words import say as _


@dataclass(frozen=True)
class Glicko(GlickoBase):
    key = "glicko"
    title = _("Glicko")
    suits = _("Clubs where some play weekly and others rarely: it knows how sure each rating is.")
    reads = frozenset({"deviation"})
    scale = 400 / math.log(10)

    start: int = setting(1500, START)
    start_deviation: int = setting(350, START_DEVIATION)
    min_deviation: int = setting(30, MIN_DEVIATION)
    c: float = setting(
        34.6,
        Number(
            label=_("How fast doubt grows (c)"),
            help=_("At 34.6, a deviation of 50 grows back to 350 in about 100 months away."),
            group=CERTAINTY,
            low=0,
            high=350,
            whole=False,
        ),
    )

    @property
    def unit(self) -> Unit:
        return Unit.MONTH

    def time_away(self, last_played: date, day: date) -> int:
        return month_number(day) - month_number(last_played)

    def variance_per_spell(self, state: State) -> float:
        return self.c**2

    def idleness_step(self, idle: Idleness, state: State, widened: str) -> Step:
        why = _("Widened for {months} since it was last updated.", months=n_months(idle.length))
        numbers = idle.was, self.c, idle.length
        return worked(_("Deviation by now"), widened, "√({}² + {}² × {})", *numbers, why=why)

    def update(self, own: State, evidence: Evidence, steps: list[Step] | None) -> Update:
        deviation = self.narrowed(deviation_of(own), evidence, steps)
        return Update(self.moved(own, self.change(deviation, evidence, steps), steps), deviation)

    def explain(self, draws: bool = True) -> list[Section]:
        formula = [
            _("First your deviation RD widens for the t months since it was last updated:"),
            Formula(f"√(RD² + {figure(self.c, 6)}² × t)"),
            *glicko_page.update_formulas(self, draws),
            glicko_page.ROUNDED,
        ]
        left_out = [
            _(
                "Keeping the deviation at {least} or more is our choice.",
                least=self.min_deviation,
            ),
            _("Chess.com says that it uses Glicko, but we do not know its constants."),
            glicko_page.NO_BONUS,
        ]
        return glicko_page.sections(self, draws, formula, glicko_page.NO_FLOOR, left_out)
