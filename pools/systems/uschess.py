"""The US Chess system: each event is rated twice over, the second time against the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Self

from .base import MOST_PROVISIONAL_GAMES, State, System, round_half_away
from .elo import expected_score
from .explanations.uschess import explain_uschess
from .periods import Played, Unit
from .records import Outcome, outcomes_by_player, peak_of, rating_of, stop_fall, tallied
from .settings import Number, setting
from .steps import figure, steps_of
from .uschess_formulas import (
    Entry,
    History,
    effective_games,
    special,
    standard,
)
from .uschess_receipts import ESTIMATE, FIRST_PASS, SECOND_PASS, Receipts
from .words import Section, Step, Words, Working
from .words import say as _

EARNED_FLOOR = _("Earned by results and events. A floor stops a fall.")
PEAK_FLOOR = _("From this player's best established rating. A floor stops a fall.")
GIVEN_FLOOR = _("Set by an organizer. A floor stops a fall.")


class Memo(NamedTuple):
    # Events of three or more games, which a floor depends on.
    events: int = 0
    # Games credited to an opening rating that came without a count of them.
    assumed_games: int = 0

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(*map(int, state.memo.split()))


@dataclass(frozen=True)
class USChess(System):
    key = "uschess"
    title = _("US Chess")
    suits = _("Clubs that play in events and want US Chess rules, with bonus points and floors.")
    reads = frozenset({"peak", "floor", "birth_year"})
    ripples = True

    lowest = 100
    highest_earned_floor = 150
    lowest_peak_floor = 1200
    highest_peak_floor = 2100
    most_special_games = 8

    start: int = setting(
        1300,
        Number(
            label=_("First guess at a newcomer"),
            help=_("Only a starting point for the arithmetic: a first rating comes from results."),
            low=100,
            high=2700,
        ),
    )
    points_per_year: int | None = setting(
        50,
        Number(
            label=_("First guess for the young, per year of age"),
            help=_(
                "Used where it gives less. Visitors see less of the arithmetic around a newcomer "
                "with a birth year, so that it gives away no age. Leave it empty to ignore age."
            ),
            low=1,
            high=500,
            optional=True,
        ),
    )
    provisional_games: int = setting(
        25,
        Number(
            label=_("Provisional up to this many games"),
            help=_("A provisional rating earns no floor."),
            low=0,
            high=MOST_PROVISIONAL_GAMES - 1,
        ),
    )
    assumed_games: int = setting(
        10,
        Number(
            label=_("Games behind an opening rating, when none are given"),
            help=_("With 0, such a rating would count for nothing in the player's first event."),
            low=0,
            high=50,
        ),
    )
    bonus_threshold: int = setting(
        10,
        Number(
            label=_("Bonus threshold (B)"),
            help=_("Higher makes bonus points rarer. US Chess has used 10 since 2025, 12 before."),
            low=0,
            high=1000,
        ),
    )
    peak_floor: int | None = setting(
        200,
        Number(
            label=_("Floor under a player's best"),
            help=_("This many points down, then down to a round hundred. Empty for no such floor."),
            low=0,
            high=2000,
            optional=True,
        ),
    )

    @property
    def unit(self) -> Unit:
        return Unit.EVENT

    def prepare(self, state: State, day: date) -> State:
        return state

    def rate(
        self, games: Sequence[Played], before: Mapping[int, State], working: Working | None = None
    ) -> dict[int, State]:
        outcomes = outcomes_by_player(games)
        year = games[-1].day.year
        entries = {
            player: self._entry(before[player], outcomes[player], year) for player in outcomes
        }
        unrated = {player for player in entries if before[player].rating is None}
        receipts = None
        if working is not None:
            aged = self.points_per_year and any(before[player].birth_year for player in unrated)
            receipts = Receipts(working, veiled=unrated if aged else set())
            for player, entry in entries.items():
                receipts.open(player, before[player], entry, outcomes[player])

        ratings = {player: entry.prior for player, entry in entries.items()}
        guessed = {player: entries[player]._replace(weight=1) for player in unrated}
        for stage, entrants in [(ESTIMATE, guessed), (FIRST_PASS, entries), (SECOND_PASS, entries)]:
            steps: Working | None = {} if receipts else None
            ratings |= {
                player: self._pass(before[player], entry, ratings, steps_of(steps, player))
                for player, entry in entrants.items()
            }
            if receipts and steps:
                receipts.add_stage(stage, entrants, steps)

        after = {}
        for player, rating in ratings.items():
            after[player] = self._close(before[player], outcomes[player], rating)
            if receipts:
                floor = self.floor_for(after[player])
                receipts.close(player, rating, floor, rating_of(after[player]))
        return after

    def first_guess(self, birth_year: int | None, year: int) -> int:
        if birth_year is None or self.points_per_year is None:
            return self.start
        return max(self.lowest, min(self.points_per_year * (year - birth_year), self.start))

    def _entry(self, own: State, outcomes: Sequence[Outcome], year: int) -> Entry:
        opponents = [outcome.opponent for outcome in outcomes]
        score = sum(outcome.score for outcome in outcomes)
        if own.rating is None:
            return Entry(self.first_guess(own.birth_year, year), 0, History.MIXED, opponents, score)
        earlier, history = self._earlier_games(own), History.MIXED
        if earlier and own.wins == earlier:
            history = History.ALL_WINS
        elif earlier and own.losses == earlier:
            history = History.ALL_LOSSES
        return Entry(own.rating, effective_games(own.rating, earlier), history, opponents, score)

    def _earlier_games(self, own: State) -> int:
        """N, the games that the rating rests on."""
        if own.rating is None:
            return 0
        return own.games + Memo.of(own).assumed_games if own.games else self.assumed_games

    def _pass(
        self, own: State, entry: Entry, ratings: Mapping[int, float], steps: list[Step] | None
    ) -> float:
        strengths = [ratings[opponent] for opponent in entry.opponents]
        if self._earlier_games(own) > self.most_special_games and entry.history is History.MIXED:
            rating = standard(entry, strengths, self.bonus_threshold, steps)
        else:
            rating = special(entry, strengths, steps)
        limited = stop_fall(entry.prior, rating, self.lowest)
        if steps is not None and limited != rating:
            why = _("No rating falls under {lowest}.", lowest=self.lowest)
            steps.append(Step(_("Limited to"), figure(limited), why=why))
        return limited

    def _close(self, own: State, outcomes: Sequence[Outcome], rating: float) -> State:
        events = Memo.of(own).events + (len(outcomes) >= 3)
        assumed = 0 if own.rating is None else self._earlier_games(own) - own.games
        after = tallied(own, outcomes)._replace(peak=self._peak(own), memo=f"{events} {assumed}")
        floor, _why = self.floor_for(after)
        return self._moved(
            after, stop_fall(floor if own.rating is None else own.rating, rating, floor)
        )

    def _moved(self, state: State, rating: float) -> State:
        state = state._replace(rating=rating)
        return state._replace(peak=self._peak(state))

    def _peak(self, state: State) -> float | None:
        """The highest established rating, the present one included."""
        return state.peak if self.is_provisional(state) else peak_of(state)

    def floor_from_peak(self, peak: float | None) -> int | None:
        if peak is None or self.peak_floor is None:
            return None
        floor = (round_half_away(peak) - self.peak_floor) // 100 * 100
        return min(floor, self.highest_peak_floor) if floor >= self.lowest_peak_floor else None

    def floor_for(self, state: State) -> tuple[float, Words]:
        """The highest of a player's floors, and where it comes from."""
        earned = self.lowest + 4 * state.wins + 2 * state.draws + Memo.of(state).events
        floors = [
            (min(earned, self.highest_earned_floor), EARNED_FLOOR),
            (self.floor_from_peak(state.peak) or 0, PEAK_FLOOR),
            (state.floor or 0, GIVEN_FLOOR),
        ]
        return max(floors, key=lambda floor: floor[0])

    def adjust(self, state: State, points: int) -> State:
        rating = rating_of(state)
        state = state._replace(peak=self._peak(state))
        floor, _why = self.floor_for(state)
        return self._moved(state, stop_fall(rating, rating + points, floor))

    def expected(self, white: State, black: State) -> float:
        return expected_score(
            self.start if white.rating is None else white.rating,
            self.start if black.rating is None else black.rating,
        )

    def is_provisional(self, state: State) -> bool:
        return state.rating is None or state.games <= self.provisional_games

    def explain(self, draws: bool = True) -> list[Section]:
        return explain_uschess(self, draws)
