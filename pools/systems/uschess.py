"""The US Chess system: each event is rated twice over, the second time against the first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Self

from .base import MOST_PROVISIONAL_GAMES, State, System, round_half_away
from .bookkeeping import Encounter, encounters_by_player, peak_of, rating_of, stop_fall, tallied
from .elo import expected_score
from .explanations import questions
from .explanations.examples import worked_period
from .periods import Played, Unit
from .settings import Number, setting
from .steps import figure, fixed, steps_of
from .uschess_formulas import (
    EFFECTIVE_GAMES,
    HIGHEST_SPECIAL,
    MOST_EFFECTIVE_GAMES,
    STEADIEST_FROM,
    PastResults,
    PlayerEvent,
    effective_games,
    special,
    standard,
)
from .uschess_steps import ESTIMATE, FIRST_PASS, SECOND_PASS, EventSteps
from .words import Block, Formula, Section, Step, Table, Words, Working, n_games, n_points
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
        encounters = encounters_by_player(games)
        year = games[-1].day.year
        events = {
            player: self._player_event(before[player], encounters[player], year)
            for player in encounters
        }
        unrated = {player for player in events if before[player].rating is None}
        event_steps = None
        if working is not None:
            aged = self.points_per_year and any(before[player].birth_year for player in unrated)
            event_steps = EventSteps(working, withheld=unrated if aged else set())
            for player, event in events.items():
                event_steps.open(player, before[player], event, encounters[player])

        ratings = {player: event.prior for player, event in events.items()}
        guessed = {player: events[player]._replace(weight=1) for player in unrated}
        for stage, entrants in [(ESTIMATE, guessed), (FIRST_PASS, events), (SECOND_PASS, events)]:
            steps: Working | None = {} if event_steps else None
            ratings |= {
                player: self._pass(before[player], event, ratings, steps_of(steps, player))
                for player, event in entrants.items()
            }
            if event_steps and steps:
                event_steps.add_stage(stage, entrants, steps)

        after = {}
        for player, rating in ratings.items():
            after[player] = self._close(before[player], encounters[player], rating)
            if event_steps:
                floor = self.floor_for(after[player])
                event_steps.close(player, rating, floor, rating_of(after[player]))
        return after

    def first_guess(self, birth_year: int | None, year: int) -> int:
        if birth_year is None or self.points_per_year is None:
            return self.start
        return max(self.lowest, min(self.points_per_year * (year - birth_year), self.start))

    def _player_event(self, own: State, encounters: Sequence[Encounter], year: int) -> PlayerEvent:
        opponents = [encounter.opponent for encounter in encounters]
        score = sum(encounter.score for encounter in encounters)
        if own.rating is None:
            return PlayerEvent(
                self.first_guess(own.birth_year, year), 0, PastResults.MIXED, opponents, score
            )
        earlier, past = self._earlier_games(own), PastResults.MIXED
        if earlier and own.wins == earlier:
            past = PastResults.ALL_WINS
        elif earlier and own.losses == earlier:
            past = PastResults.ALL_LOSSES
        return PlayerEvent(own.rating, effective_games(own.rating, earlier), past, opponents, score)

    def _earlier_games(self, own: State) -> int:
        """N, the games that the rating rests on."""
        if own.rating is None:
            return 0
        return own.games + Memo.of(own).assumed_games if own.games else self.assumed_games

    def _pass(
        self, own: State, event: PlayerEvent, ratings: Mapping[int, float], steps: list[Step] | None
    ) -> float:
        strengths = [ratings[opponent] for opponent in event.opponents]
        if self._earlier_games(own) > self.most_special_games and event.past is PastResults.MIXED:
            rating = standard(event, strengths, self.bonus_threshold, steps)
        else:
            rating = special(event, strengths, steps)
        limited = stop_fall(event.prior, rating, self.lowest)
        if steps is not None and limited != rating:
            why = _("No rating falls under {lowest}.", lowest=self.lowest)
            steps.append(Step(_("Limited to"), figure(limited), why=why))
        return limited

    def _close(self, own: State, encounters: Sequence[Encounter], rating: float) -> State:
        events = Memo.of(own).events + (len(encounters) >= 3)
        assumed = 0 if own.rating is None else self._earlier_games(own) - own.games
        after = tallied(own, encounters)._replace(peak=self._peak(own), memo=f"{events} {assumed}")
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
        return _page(self, draws)


# The page "How ratings work".


def _page(system: USChess, draws: bool) -> list[Section]:
    games = [(1450, 1), (1600, 1), (1700, 0.5 if draws else 0)]
    results = [(system.regular(rating), score) for rating, score in games]
    return [
        questions.short_version(
            _(
                "Your rating rises when you score more than it predicted, and falls when you "
                "score less. An outstanding event can earn bonus points on top."
            ),
            questions.BY_EVENT,
            _(
                "Your first event gives you your first rating. It is provisional until you "
                "have played {games}.",
                games=n_games(system.provisional_games + 1),
            ),
        ),
        _formula(system),
        _about_k(),
        _first_games(system),
        Section(
            "passes",
            _("Why everything is worked out twice"),
            [
                _(
                    "An opponent may be much better than their rating says. So everyone is "
                    "first rated against the ratings from before the event. Then everyone is "
                    "rated again, from their own old rating but against the results of that "
                    "first pass. The second answer is the one that counts. Ratings keep their "
                    "decimals, and are shown rounded."
                )
            ],
        ),
        questions.worked_example(
            _("An established 1500 beats a 1450 and a 1600, and draws with a 1700.")
            if draws
            else _("An established 1500 beats a 1450 and a 1600, and loses to a 1700."),
            worked_period(system, _("All three games together"), system.regular(1500), results),
        ),
        questions.points_for_a_win(system, draws, 1500),
        questions.barely_moved(
            _(
                "Wins and losses in one event can cancel out. Higher ratings have a smaller K, "
                "and someone on their floor cannot move down at all."
            )
        ),
        questions.zero_sum(
            system,
            State(1500, games=10),
            system.regular(1500),
            _(
                "No. Each player has their own K, and bonus points, floors and first ratings "
                "all bring in points that came from nobody."
            ),
        ),
        questions.newcomer_rise(system, system.start + 400),
        questions.floors(*_floors(system, draws)),
        questions.separate_pools(),
        questions.other_ratings(_("The rules are modelled on US Chess's, but the games are ours.")),
        questions.small_print(
            _(
                "US Chess also blends in ratings from other systems, has a different K for "
                "dual-rated games, and limits what a match can change. None of that is done here."
            ),
            _(
                "We keep every pass from falling under {lowest}, a detail that we have not "
                "confirmed against US Chess's own text.",
                lowest=system.lowest,
            ),
            _("There is no decay: however long you stay away, your rating waits for you."),
        ),
        questions.in_practice(
            _("Expect large swings over your first few events. They settle as your games add up.")
        ),
    ]


def _formula(system: USChess) -> Section:
    return Section(
        "formula",
        _("The formula"),
        [
            _("Each game has an expected score E, from your rating R and your opponent's Ro:"),
            Formula("E = 1 / (1 + 10^((Ro − R) / 400))"),
            _("With S points from m games, and N effective games behind you, your change is:"),
            Formula("d = 800 / (N + m) × (S − ΣE)"),
            _(
                "If you played at least three games and met nobody more than twice, you also get "
                "this bonus, when it is above zero. Here m counts as at least 4."
            ),
            Formula(f"d − {system.bonus_threshold} × √m"),
        ],
    )


def _about_k() -> Section:
    weights = {rating: effective_games(rating, 100) for rating in (800, 1200, 1600, 2000, 2400)}
    rows = [[str(rating), fixed(n, 1), fixed(800 / (n + 4), 1)] for rating, n in weights.items()]
    return Section(
        "k",
        _("K: how far an event can move you"),
        [
            _(
                "K is 800 / (N + m). N is the number of games that you have played, but no more "
                "than {most} if you are rated over {rating}, and otherwise no more than:",
                most=MOST_EFFECTIVE_GAMES,
                rating=STEADIEST_FROM,
            ),
            Formula(EFFECTIVE_GAMES.format("R")),
            Table([_("Rating"), _("N at most"), _("K for four games")], rows),
        ],
    )


def _first_games(system: USChess) -> Section:
    blocks: list[Block] = [
        _(
            "With {games} or fewer behind you, or nothing but wins or nothing but losses, a "
            "special formula takes over. It looks for the rating, up to {highest}, at which "
            "you would have been expected to score just what you did. For this it uses a "
            "simpler expected score, kept between 0 and 1:",
            games=n_games(system.most_special_games),
            highest=HIGHEST_SPECIAL,
        ),
        Formula("0.5 + (R − Ro) / 800"),
        _(
            "A newcomer's opponents need a rating to be measured against, so the arithmetic "
            "begins from a first guess of {start} and refines it with the newcomer's results.",
            start=system.start,
        ),
    ]
    if system.assumed_games:
        blocks.append(
            _(
                "If you were given an opening rating but no count of earlier games, we take it "
                "to rest on {games}. That is our choice.",
                games=n_games(system.assumed_games),
            )
        )
    if system.points_per_year is not None:
        blocks.append(
            _(
                "Where we know a birth year, the guess is {points} for each year of age, from "
                "{lowest} up to {start}; using {start} for an unknown age is our choice. Ages "
                "are private, so in an event with such a newcomer only organizers see the steps "
                "that a guess feeds.",
                points=n_points(system.points_per_year),
                lowest=system.lowest,
                start=system.start,
            )
        )
    return Section("first-rating", _("Your first games"), blocks)


def _floors(system: USChess, draws: bool) -> Iterator[Words]:
    limits = {"lowest": system.lowest, "highest": system.highest_earned_floor}
    yield (
        _(
            "Everyone has a floor of {lowest}, plus 4 for each win, 2 for each draw and 1 for each "
            "event of three games or more, up to {highest}.",
            **limits,
        )
        if draws
        else _(
            "Everyone has a floor of {lowest}, plus 4 for each win and 1 for each event of three "
            "games or more, up to {highest}.",
            **limits,
        )
    )
    if system.peak_floor is not None:
        peak = system.peak_floor + 1741
        yield _(
            "Your best established rating gives another: take off {points} and go down to a "
            "round hundred, so that {peak} gives {floor}. These floors run from {low} to {high}.",
            points=n_points(system.peak_floor),
            peak=peak,
            floor=system.floor_from_peak(peak),
            low=system.lowest_peak_floor,
            high=system.highest_peak_floor,
        )
    yield _(
        "An organizer can also set a floor for you. The highest of your floors applies. It only "
        "stops a fall, and does not lift someone who is already under it."
    )
