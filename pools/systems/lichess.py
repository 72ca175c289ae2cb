"""Glicko-2 as Lichess uses it: game by game, with a deviation that widens by the day."""

import math
from dataclasses import dataclass
from datetime import date

from .banded import FLOOR, check_floor
from .base import State
from .elo import START
from .evidence import Evidence
from .explanations.glicko import explain_lichess
from .idleness import Idleness
from .records import deviation_of, moved_to, rating_of, stop_fall
from .settings import Number, SettingError, setting
from .steps import figure, signed, worked
from .uncertain import CERTAINTY, MIN_DEVIATION, PROVISIONAL_DEVIATION, START_DEVIATION, Update
from .volatility import FORM, START_VOLATILITY, TAU, Volatile
from .words import Section, Step, n_days, n_points
from .words import say as _


@dataclass(frozen=True)
class Lichess(Volatile):
    key = "lichess"
    title = _("Lichess style")
    suits = _("Players used to online ratings: newcomers find their level within a few games.")

    start: int = setting(1500, START)
    floor: int | None = setting(400, FLOOR)
    max_change: int = setting(
        700, Number(label=_("Most that one game can move a rating"), low=1, high=2000)
    )
    advantage: float = setting(
        11.782457,
        Number(
            label=_("What going first is worth"),
            help=_("In rating points, for the player entered first. 0 if sides do not matter."),
            low=0,
            high=200,
            whole=False,
        ),
    )
    gain_factor: float = setting(
        1.01,
        Number(
            label=_("Multiply gains by"),
            help=_("A little over 1 offsets the slow sinking of ratings. 1 turns this off."),
            low=1,
            high=1.5,
            whole=False,
        ),
    )
    start_deviation: int = setting(500, START_DEVIATION)
    min_deviation: int = setting(45, MIN_DEVIATION)
    periods_per_day: float = setting(
        0.21436,
        Number(
            label=_("How fast doubt grows"),
            help=_("In rating periods a day. Higher loosens a rating sooner during time away."),
            group=CERTAINTY,
            low=0,
            high=10,
            whole=False,
        ),
    )
    provisional_deviation: int = setting(110, PROVISIONAL_DEVIATION)
    start_volatility: float = setting(0.09, START_VOLATILITY)
    max_volatility: float = setting(
        0.1, Number(label=_("Highest volatility"), group=FORM, low=0.001, high=1, whole=False)
    )
    tau: float = setting(0.75, TAU)

    def check(self) -> None:
        super().check()
        check_floor(self.floor, self.start)
        if self.start_volatility > self.max_volatility:
            problem = _("A new player's volatility cannot be above the highest.")
            raise SettingError(problem, "start_volatility")

    @property
    def least_deviation(self) -> int:
        return self.min_deviation

    @property
    def most_volatility(self) -> float:
        return self.max_volatility

    @property
    def head_start(self) -> float:
        return self.advantage

    def time_away(self, last_played: date, day: date) -> int:
        return (day - last_played).days

    def variance_per_spell(self, state: State) -> float:
        return self.periods_per_day * (self.volatility_for(state) * self.scale) ** 2

    def idleness_step(self, idle: Idleness, state: State, widened: str) -> Step:
        why = _("Widened for {days} since the last game.", days=n_days(idle.length))
        formula = "√({}² + {} × {} × ({} × {})²)"
        growth = self.periods_per_day, self.volatility_for(state), self.scale
        label = _("Deviation by now")
        return worked(label, widened, formula, idle.was, idle.length, *growth, why=why, least=5)

    def update(self, own: State, evidence: Evidence, steps: list[Step] | None) -> Update:
        volatility = self.new_volatility(own, evidence, steps)
        deviation = self.narrowed(deviation_of(own), evidence, steps)
        change = self._boosted(self.change(deviation, evidence, steps), steps)
        rating = self.moved(own, self._limited(change, steps), steps)
        return Update(self._floored(own, rating, steps), deviation, volatility)

    def _boosted(self, change: float, steps: list[Step] | None) -> float:
        if change <= 0 or self.gain_factor == 1:
            return change
        gain = change * self.gain_factor
        if steps is not None:
            label = _("With the gain factor")
            steps.append(worked(label, signed(gain, 2), "{} × {}", change, self.gain_factor))
        return gain

    def _limited(self, change: float, steps: list[Step] | None) -> float:
        limited = max(-self.max_change, min(change, self.max_change))
        if steps is not None and limited != change:
            why = _("No game moves a rating by more than {most}.", most=n_points(self.max_change))
            steps.append(Step(_("Limited to"), signed(limited), why=why))
        return limited

    def _floored(self, own: State, rating: float, steps: list[Step] | None) -> float:
        stopped = stop_fall(rating_of(own), rating, self.floor)
        if steps is not None and stopped != rating:
            why = _("The floor, {floor}, stops the fall.", floor=self.floor)
            steps.append(Step(_("Held at"), figure(stopped), why=why))
        return stopped

    def adjust(self, state: State, points: int) -> State:
        rating = rating_of(state)
        return moved_to(state, stop_fall(rating, rating + points, self.floor))

    def shown(self, rating: float) -> int:
        return math.floor(rating)

    def explain(self, draws: bool = True) -> list[Section]:
        return explain_lichess(self, draws)
