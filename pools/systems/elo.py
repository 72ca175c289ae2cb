"""What the Elo presets share: game-by-game rating in whole points, and two optional layers."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from .base import State, System, round_half_away
from .bookkeeping import Idleness, adjusted, peak_of, rating_of, stop_fall
from .periods import Played
from .settings import Number, setting
from .steps import (
    decimals_to_add_up,
    decimals_to_round,
    figure,
    fixed,
    score_step,
    signed,
    worked,
)
from .words import Step, Words, Working, n_days, n_points
from .words import say as _

START = Number(label=_("Starting rating"), help=_("Where a new player begins."), low=0, high=5000)
EXTRAS = _("Optional extras")
EXPECTED = "1 / (1 + 10^(({} − {}) / 400))"
DECAY_DAYS = 30


def expected_score(own: float, opponent: float) -> float:
    try:
        return 1 / (1 + 10 ** ((opponent - own) / 400))
    except OverflowError:
        return 0.0


@dataclass(frozen=True)
class Elo(System):
    reads = frozenset({"peak"})

    start: int = setting(1500, START)
    peak_floor: int | None = setting(
        None,
        Number(
            label=_("Furthest fall from a player's best"),
            help=_(
                "With 200 here, someone who has reached 1750 never falls under 1550. "
                "Leave it empty for no such floor."
            ),
            group=EXTRAS,
            low=1,
            high=2000,
            optional=True,
        ),
    )
    decay_points: int = setting(
        0,
        Number(
            label=_("Points lost for staying away"),
            help=_("Taken for every 30 days away, once the grace is over. 0 turns this off."),
            group=EXTRAS,
            low=0,
            high=200,
        ),
    )
    decay_grace_days: int = setting(
        180,
        Number(
            label=_("Days of grace"),
            help=_("How long a player can stay away before those days begin to count."),
            group=EXTRAS,
            low=0,
            high=3650,
        ),
    )
    decay_limit: int = setting(
        100,
        Number(label=_("Most points lost in one absence"), group=EXTRAS, low=1, high=2000),
    )

    @abstractmethod
    def k_for(self, rating: float, games: int) -> int: ...

    @abstractmethod
    def why_k(self, rating: float, games: int) -> Words: ...

    @property
    def common_floor(self) -> int | None:
        """The floor that is the same for everyone."""
        return None

    def floor_for(self, state: State) -> float | None:
        if self.peak_floor is None:
            return self.common_floor
        personal = peak_of(state) - self.peak_floor
        return personal if self.common_floor is None else max(personal, self.common_floor)

    @property
    def decays(self) -> bool:
        return self.decay_points > 0

    def prepare(self, state: State, day: date) -> State:
        if state.rating is None:
            return state._replace(rating=self.start)
        if not self.decay_points or state.last_played is None:
            return state
        away = (day - state.last_played).days
        rating = stop_fall(state.rating, state.rating - self.decay(away), self.floor_for(state))
        if rating == state.rating:
            return state
        return state._replace(rating=rating, memo=Idleness(state.rating, away).memo)

    def decay(self, days_away: int) -> int:
        spells = max(0, days_away - self.decay_grace_days) // DECAY_DAYS
        return min(spells * self.decay_points, self.decay_limit)

    def rate(
        self, games: Sequence[Played], before: Mapping[int, State], working: Working | None = None
    ) -> dict[int, State]:
        ((day, _position, _id, white_id, black_id, score, _event),) = games
        assert score is not None
        white, black = before[white_id], before[black_id]
        white_steps = black_steps = None
        if working is not None:
            white_steps = working[white_id] = self._opening_steps(white, black)
            black_steps = working[black_id] = self._opening_steps(black, white)
        return {
            white_id: self._after(white, black.rating, score, day, white_steps),
            black_id: self._after(black, white.rating, 1 - score, day, black_steps),
        }

    def _after(
        self, own: State, opponent: float | None, score: float, day: date, steps: list[Step] | None
    ) -> State:
        # Every game of every replay passes here twice, hence no helpers and no `_replace`.
        rating, games, wins, draws, losses, peak, _rd, _vol, _last, _memo, floor, born = own
        assert rating is not None
        assert opponent is not None
        change = self.change(rating, games, opponent, score, steps)
        new = rating + change
        if peak is None or peak < rating:
            peak = rating
        if change < 0:
            new = stop_fall(rating, new, self.floor_for(own))
        elif new > peak:
            peak = new
        if score == 1:
            wins += 1
        elif score == 0:
            losses += 1
        else:
            draws += 1
        if steps is not None:
            steps += self._closing_steps(own, change, new)
        return State(new, games + 1, wins, draws, losses, peak, None, None, day, "", floor, born)

    def change(
        self, rating: float, games: int, opponent: float, score: float, steps: list[Step] | None
    ) -> int:
        """What one game is worth to one player, before any floor."""
        expected = expected_score(rating, opponent)
        k = self.k_for(rating, games)
        exact = k * (score - expected)
        change = round_half_away(exact)
        if steps is not None:
            unrounded = signed(exact, decimals_to_round(exact, round_half_away, least=1))
            formula, numbers = "{} × ({} − {})", (k, score, expected)
            decimals = decimals_to_add_up(unrounded, formula, numbers, least=2)
            steps += [
                worked(_("Expected score"), fixed(expected, decimals), EXPECTED, opponent, rating),
                score_step(score),
                Step(_("K"), str(k), why=self.why_k(rating, games)),
                worked(_("Change"), unrounded, formula, *numbers, least=decimals),
                Step(_("Rounded"), signed(change)),
            ]
        return change

    def _opening_steps(self, own: State, opponent: State) -> list[Step]:
        rating = rating_of(own)
        before = Step(_("Rating before"), figure(rating))
        if idle := Idleness.of(own):
            why = _("Lowered after {days} without a game.", days=n_days(idle.length))
            before = worked(
                before.label, before.value, "{} − {}", idle.was, idle.was - rating, why=why
            )
        return [before, Step(_("Opponent's rating"), figure(rating_of(opponent)))]

    def _closing_steps(self, own: State, change: int, new: float) -> list[Step]:
        rating = rating_of(own)
        if new == rating + change:
            return [worked(_("New rating"), figure(new), "{} + {}", rating, change)]
        floor = self.floor_for(own)
        assert floor is not None
        why = _("A rating cannot fall while it is at or under the floor, {n}.", n=figure(floor))
        if self.peak_floor and floor != self.common_floor:
            why = _(
                "The floor is {floor}: {points} under this player's best of {peak}.",
                floor=figure(floor),
                points=n_points(self.peak_floor),
                peak=figure(peak_of(own)),
            )
        elif rating > floor:
            why = _("The fall stops at the floor, {floor}.", floor=figure(floor))
        return [
            worked(_("Before the floor"), figure(rating + change), "{} + {}", rating, change),
            Step(_("New rating"), figure(new), why=why),
        ]

    def adjust(self, state: State, points: int) -> State:
        return adjusted(state, points, self.floor_for(state))

    def expected(self, white: State, black: State) -> float:
        return expected_score(rating_of(white), rating_of(black))
