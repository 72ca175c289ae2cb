"""What the Glicko presets share: a rating that comes with a deviation, which says how sure it is.

After Mark Glickman, "The Glicko system" and "Example of the Glicko-2 system".
"""

import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, NamedTuple

from .base import MOST_PROVISIONAL_GAMES, State, System
from .elo import START
from .evidence import Evidence, expected_from, weigh, weight_of
from .idleness import Idleness
from .periods import Played
from .records import deviation_of, moved_to, outcomes_by_player, peak_of, rating_of, tallied
from .settings import Number, SettingError, setting
from .steps import decimals_to_round, figure, fixed, signed, steps_of, worked
from .words import Step, Words, Working
from .words import say as _

CERTAINTY = _("How sure a rating is")
START_DEVIATION = Number(
    label=_("A new player's deviation"),
    help=_("Roughly how far out a first rating may be. Time away never widens one beyond this."),
    group=CERTAINTY,
    low=1,
    high=1000,
)
MIN_DEVIATION = Number(
    label=_("Smallest deviation"),
    help=_("Keeps the ratings of very active players from seizing up."),
    group=CERTAINTY,
    low=1,
    high=1000,
)
PROVISIONAL_DEVIATION = Number(
    label=_("Provisional while the deviation is at least"),
    help=_("This only decides the mark beside a rating, not the arithmetic."),
    group=CERTAINTY,
    low=1,
    high=1000,
)
REGULAR_DEVIATION = 60


class Update(NamedTuple):
    rating: float
    deviation: float
    volatility: float | None = None


@dataclass(frozen=True)
class Uncertain(System):
    # Rating points to one unit of log odds.
    scale: ClassVar[float]

    start: int = setting(1500, START)
    start_deviation: int = setting(350, START_DEVIATION)
    provisional_deviation: int = setting(110, PROVISIONAL_DEVIATION)

    @property
    def least_deviation(self) -> int:
        return 0

    @property
    def head_start(self) -> float:
        """What going first is worth, in rating points."""
        return 0

    @abstractmethod
    def time_away(self, last_played: date, day: date) -> int:
        """How many spells of idleness widen the deviation by `day`."""

    @abstractmethod
    def variance_per_spell(self, state: State) -> float: ...

    @abstractmethod
    def idleness_step(self, idle: Idleness, state: State, widened: str) -> Step:
        """How time away made the deviation `widened`."""

    @abstractmethod
    def update(self, own: State, evidence: Evidence, steps: list[Step] | None) -> Update: ...

    def check(self) -> None:
        if self.least_deviation > self.start_deviation:
            problem = _("The smallest deviation cannot be larger than a new player's.")
            raise SettingError(problem, "min_deviation")

    def volatility_for(self, state: State) -> float | None:
        return None

    def prepare(self, state: State, day: date) -> State:
        deviation = self.start_deviation if state.deviation is None else state.deviation
        memo = ""
        if state.last_played and (away := self.time_away(state.last_played, day)) > 0:
            memo = Idleness(deviation, away).memo
            deviation = math.sqrt(deviation**2 + away * self.variance_per_spell(state))
        return state._replace(
            rating=self.start if state.rating is None else state.rating,
            deviation=self.within_limits(deviation),
            volatility=self.volatility_for(state),
            memo=memo,
        )

    def within_limits(self, deviation: float) -> float:
        return max(self.least_deviation, min(deviation, self.start_deviation))

    def rate(
        self, games: Sequence[Played], before: Mapping[int, State], working: Working | None = None
    ) -> dict[int, State]:
        after = {}
        for player, outcomes in outcomes_by_player(games).items():
            own, steps = before[player], steps_of(working, player)
            if steps is not None:
                steps += self._opening_steps(own)
            evidence = weigh(own, outcomes, before, self.scale, self.head_start, steps)
            new = self.update(own, evidence, steps)
            deviation = self.within_limits(new.deviation)
            if steps is not None:
                steps += self._closing_steps(new, deviation)
            after[player] = tallied(own, outcomes)._replace(
                rating=new.rating,
                peak=max(peak_of(own), new.rating),
                deviation=deviation,
                volatility=new.volatility,
                memo="",
            )
        return after

    def narrowed(self, deviation: float, evidence: Evidence, steps: list[Step] | None) -> float:
        new = 1 / math.sqrt(1 / deviation**2 + evidence.information / self.scale**2)
        if steps is not None:
            numbers = deviation, evidence.information, self.scale
            formula = "1 / √(1 / {}² + {} / {}²)"
            steps.append(worked(_("New deviation"), fixed(new, 2), formula, *numbers))
        return new

    def change(self, deviation: float, evidence: Evidence, steps: list[Step] | None) -> float:
        change = deviation**2 / self.scale * evidence.surprise
        if steps is not None:
            numbers = deviation, self.scale, evidence.surprise
            steps.append(worked(_("Change"), signed(change, 2), "{}² / {} × {}", *numbers))
        return change

    def moved(self, own: State, change: float, steps: list[Step] | None) -> float:
        rating = rating_of(own)
        if steps is not None:
            value = fixed(rating + change, decimals_to_round(rating + change, self.shown, least=2))
            steps.append(worked(_("New rating"), value, "{} + {}", rating, change, least=2))
        return rating + change

    def _opening_steps(self, own: State) -> list[Step]:
        deviation = Step(_("Deviation before"), figure(deviation_of(own)))
        steps = [Step(_("Rating before"), figure(rating_of(own)))]
        if idle := Idleness.of(own):
            widened = math.sqrt(idle.was**2 + idle.length * self.variance_per_spell(own))
            steps.append(self.idleness_step(idle, own, fixed(widened, 2)))
            if widened != own.deviation:
                steps.append(Step(deviation.label, deviation.value, why=self._why_limited(widened)))
            return steps
        return [*steps, deviation]

    def _closing_steps(self, new: Update, deviation: float) -> list[Step]:
        shown = Step(_("Shown as"), figure(self.shown(new.rating)))
        if deviation == new.deviation:
            return [shown]
        why = self._why_limited(new.deviation)
        return [Step(_("Deviation kept"), figure(deviation), why=why), shown]

    def _why_limited(self, deviation: float) -> Words:
        if deviation > self.start_deviation:
            return _("A deviation is never wider than a new player's.")
        return _("A deviation is never under {least}.", least=self.least_deviation)

    def adjust(self, state: State, points: int) -> State:
        return moved_to(state, rating_of(state) + points)

    def expected(self, white: State, black: State) -> float:
        doubt = math.hypot(deviation_of(white), deviation_of(black))
        lead = rating_of(white) - rating_of(black) + self.head_start
        return expected_from(lead, weight_of(doubt, self.scale), self.scale)

    def expectations(self, white: State, black: State) -> tuple[float, float]:
        # A player's own deviation has no part in theirs.
        return (
            self.expected(white._replace(deviation=0), black),
            1 - self.expected(white, black._replace(deviation=0)),
        )

    def is_provisional(self, state: State) -> bool:
        return (state.deviation or self.start_deviation) >= self.provisional_deviation

    def regular(self, rating: float) -> State:
        state = State(rating, MOST_PROVISIONAL_GAMES, peak=rating, deviation=REGULAR_DEVIATION)
        return self.prepare(state, date.min)
