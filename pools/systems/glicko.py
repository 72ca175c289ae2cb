"""Glickman's Glicko, rated by calendar month."""

import math
from dataclasses import dataclass
from datetime import date

from .base import State
from .elo import START
from .evidence import Evidence
from .explanations.glicko import explain_glicko
from .idleness import Idleness
from .periods import Unit
from .records import deviation_of, month_number
from .settings import Number, setting
from .steps import worked
from .uncertain import CERTAINTY, MIN_DEVIATION, START_DEVIATION, Uncertain, Update
from .words import Section, Step, n_months
from .words import say as _


@dataclass(frozen=True)
class Glicko(Uncertain):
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

    @property
    def least_deviation(self) -> int:
        return self.min_deviation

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
        return explain_glicko(self, draws)
