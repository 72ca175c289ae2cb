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
from .bookkeeping import (
    Encounter,
    Idleness,
    deviation_of,
    encounters_by_player,
    moved_to,
    peak_of,
    rating_of,
    tallied,
)
from .elo import START
from .periods import Played
from .settings import Number, SettingError, setting
from .steps import decimals_to_round, figure, fixed, score_step, signed, steps_of, worked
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
# Odds longer than e³⁰ to 1 would round to a certainty, which leaves no information to divide by.
LONGEST_ODDS = 30


class Evidence(NamedTuple):
    """What a period's games say about a player."""

    # Σ g² E (1 − E), which is 1/v in Glicko-2.
    information: float
    # Σ g (s − E)
    surprise: float


class Update(NamedTuple):
    rating: float
    deviation: float
    volatility: float | None = None


@dataclass(frozen=True)
class GlickoBase(System):
    # Rating points to one unit of log odds.
    scale: ClassVar[float]

    start: int = setting(1500, START)
    start_deviation: int = setting(350, START_DEVIATION)
    provisional_deviation: int = setting(110, PROVISIONAL_DEVIATION)

    # A preset may make a setting of either. The advantage is that of going first, in points.
    min_deviation = 0
    advantage = 0.0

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
        if self.min_deviation > self.start_deviation:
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
        return max(self.min_deviation, min(deviation, self.start_deviation))

    def rate(
        self, games: Sequence[Played], before: Mapping[int, State], working: Working | None = None
    ) -> dict[int, State]:
        after = {}
        for player, encounters in encounters_by_player(games).items():
            own, steps = before[player], steps_of(working, player)
            if steps is not None:
                steps += self._opening_steps(own)
            evidence = _weigh(own, encounters, before, self.scale, self.advantage, steps)
            new = self.update(own, evidence, steps)
            deviation = self.within_limits(new.deviation)
            if steps is not None:
                steps += self._closing_steps(new, deviation)
            after[player] = tallied(own, encounters)._replace(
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
        return _("A deviation is never under {least}.", least=self.min_deviation)

    def adjust(self, state: State, points: int) -> State:
        return moved_to(state, rating_of(state) + points)

    def expected(self, white: State, black: State) -> float:
        doubt = math.hypot(deviation_of(white), deviation_of(black))
        lead = rating_of(white) - rating_of(black) + self.advantage
        return _expected_from(lead, _weight_of(doubt, self.scale), self.scale)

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


def _weight_of(deviation: float, scale: float) -> float:
    """g: a result against an uncertain rating counts for less."""
    return 1 / math.sqrt(1 + 3 * (deviation / scale / math.pi) ** 2)


def _expected_from(lead: float, weight: float, scale: float) -> float:
    odds = max(-LONGEST_ODDS, min(weight * lead / scale, LONGEST_ODDS))
    return 1 / (1 + math.exp(-odds))


def _weigh(
    own: State,
    encounters: Sequence[Encounter],
    before: Mapping[int, State],
    scale: float,
    advantage: float,
    steps: list[Step] | None,
) -> Evidence:
    rating = rating_of(own)
    information = surprise = 0.0
    terms = []
    for opponent, score, game in encounters:
        theirs, deviation = rating_of(before[opponent]), deviation_of(before[opponent])
        edge = advantage if opponent == game.black else -advantage
        weight = _weight_of(deviation, scale)
        expected = _expected_from(rating - theirs + edge, weight, scale)
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
        if steps is not None:
            terms.append((weight, score, expected))
            lead = (rating, theirs, edge) if edge else (rating, theirs)
            steps += [
                _weight_step(weight, deviation, scale, opponent),
                _expected_step(expected, weight, lead, scale, opponent),
                score_step(score, opponent),
            ]
    evidence = Evidence(information, surprise)
    if steps is not None:
        steps += _evidence_steps(evidence, terms)
    return evidence


def _weight_step(weight: float, deviation: float, scale: float, opponent: int) -> Step:
    formula = "1 / √(1 + 3 × ({} / {})² / π²)"
    why = _("From the opponent's deviation.")
    value = fixed(weight, 4)
    return worked(_("Weight"), value, formula, deviation, scale, why=why, opponent=opponent)


def _expected_step(
    expected: float, weight: float, lead: Sequence[float], scale: float, opponent: int
) -> Step:
    formula, why = "1 / (1 + e^(−{} × ({} − {}) / {}))", None
    if len(lead) == 3:
        formula, why = "1 / (1 + e^(−{} × ({} − {} + {}) / {}))", _("Allowing for who went first.")
    label, value = _("Expected score"), fixed(expected, 4)
    return worked(label, value, formula, weight, *lead, scale, why=why, opponent=opponent)


def _evidence_steps(evidence: Evidence, terms: Sequence[tuple[float, float, float]]) -> list[Step]:
    return [
        worked(
            _("Information"),
            fixed(evidence.information, 4),
            " + ".join("{}² × {} × (1 − {})" for _term in terms),
            *(n for weight, _score, expected in terms for n in (weight, expected, expected)),
            why=_("Close games against well-known ratings tell us most."),
        ),
        worked(
            _("Surprise"),
            signed(evidence.surprise, 4),
            " + ".join("{} × ({} − {})" for _term in terms),
            *(number for term in terms for number in term),
            why=_("The score less the expected score, weighted."),
        ),
    ]
