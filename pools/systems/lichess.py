"""Glicko-2 as Lichess uses it: game by game, with a deviation that widens by the day."""

import math
from dataclasses import dataclass
from datetime import date

from .banded import FLOOR, check_floor
from .base import State
from .bookkeeping import Idleness, adjusted, deviation_of, rating_of, stop_fall
from .elo import START
from .explanations import glicko_page
from .glicko2_base import FORM, START_VOLATILITY, TAU, Glicko2Base
from .glicko_base import (
    CERTAINTY,
    MIN_DEVIATION,
    PROVISIONAL_DEVIATION,
    START_DEVIATION,
    Evidence,
    Update,
)
from .settings import Number, SettingError, setting
from .steps import figure, limited, signed, worked
from .words import Formula, Section, Step, n_days, n_points
from .words import say as _


@dataclass(frozen=True)
class Lichess(Glicko2Base):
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
        rating = self.moved(own, limited(change, self.max_change, steps), steps)
        return Update(self._floored(own, rating, steps), deviation, volatility)

    def _boosted(self, change: float, steps: list[Step] | None) -> float:
        if change <= 0 or self.gain_factor == 1:
            return change
        gain = change * self.gain_factor
        if steps is not None:
            label = _("With the gain factor")
            steps.append(worked(label, signed(gain, 2), "{} × {}", change, self.gain_factor))
        return gain

    def _floored(self, own: State, rating: float, steps: list[Step] | None) -> float:
        stopped = stop_fall(rating_of(own), rating, self.floor)
        if steps is not None and stopped != rating:
            why = _("The floor, {floor}, stops the fall.", floor=self.floor)
            steps.append(Step(_("Held at"), figure(stopped), why=why))
        return stopped

    def adjust(self, state: State, points: int) -> State:
        return adjusted(state, points, self.floor)

    def shown(self, rating: float) -> int:
        return math.floor(rating)

    def explain(self, draws: bool = True) -> list[Section]:
        growth = figure(self.periods_per_day, 6)
        formula = [
            glicko_page.about_volatility(self),
            _("Before a game, your deviation RD widens for the t days since your last one:"),
            Formula(f"√(RD² + t × {growth} × (σ × {figure(self.scale, 4)})²)"),
            *glicko_page.update_formulas(self, draws),
        ]
        notes = []
        if self.advantage:
            points = figure(self.advantage, 6)
            formula.append(
                _(
                    "Going first is worth {points} points. In E, they are added to R − Ro for the "
                    "player who went first, and taken off for the other.",
                    points=points,
                )
            )
            notes.append(_("The figures are for the player who goes first."))
        if self.gain_factor != 1:
            factor = figure(self.gain_factor, 6)
            formula.append(_("A gain, but never a loss, is multiplied by {factor}.", factor=factor))
        formula += [
            _(
                "One game moves a rating by at most {change}. The deviation stays from {least} to "
                "{most}, and the volatility at {volatility} or less.",
                change=n_points(self.max_change),
                least=self.min_deviation,
                most=self.start_deviation,
                volatility=figure(self.max_volatility, 6),
            ),
            _(
                "Ratings keep their decimals, but are shown with the decimals cut off. The change "
                "that you see is the difference between two shown ratings."
            ),
        ]
        floor = glicko_page.NO_FLOOR
        if self.floor is not None:
            floor = _("Here no rating falls under {floor}.", floor=self.floor)
        left_out = [
            _("Lichess varies its gain factor with the speed of the game; a pool has just one."),
            _("Time away is counted in whole days."),
            glicko_page.NO_BONUS,
        ]
        return glicko_page.sections(self, draws, formula, floor, left_out, notes)
