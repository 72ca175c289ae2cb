"""FIDE's standard ratings: the Rating Regulations of March 2024, as amended in October 2025."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from .base import MOST_PROVISIONAL_GAMES, State, System, round_half_away
from .bookkeeping import (
    Encounter,
    adjusted,
    encounters_by_player,
    moved_to,
    peak_of,
    rating_of,
    tallied,
)
from .explanations import questions
from .explanations.examples import worked_period
from .fide_first_rating import FELL, HIGHEST_FIRST_RATING, IMAGINARY_OPPONENT, MONTHS_KEPT, qualify
from .fide_tables import expected_hundredths
from .periods import Played, Unit
from .settings import Choice, Number, SettingError, setting
from .steps import figure, fixed, signed, steps_of, summed, worked
from .words import Block, Formula, Section, Step, Table, Words, Working, n_games
from .words import say as _

K_GROUP = _("K: how far games move a rating")


def _k(default: int, label: Words) -> int:
    return setting(default, Number(label=label, group=K_GROUP, low=1, high=100))


@dataclass(frozen=True)
class Fide(System):
    key = "fide"
    title = _("FIDE")
    suits = _("Chess clubs whose members have FIDE ratings and want the same rules at home.")
    reads = frozenset({"peak", "birth_year"})

    # 8.3.1: a gap counts as at most 400, for a player whose own rating is under 2650.
    widest_gap = 400
    uncapped_from = 2650
    # 8.3.3
    master_from = 2400
    junior_under = 2300
    most_k_times_games = 700

    period: str = setting(
        "month",
        Choice(
            label=_("Update ratings"),
            help=_("Games outside a named event count as one event a day."),
            whole_history=True,
            options={"month": _("Once a month, as FIDE does"), "event": _("After each event")},
        ),
    )
    start: int | None = setting(
        None,
        Number(
            label=_("Starting rating"),
            help=_(
                "FIDE has none: newcomers earn a rating against rated players. Fill this in if "
                "your members have no ratings yet, or nobody will ever get one."
            ),
            low=0,
            high=5000,
            optional=True,
        ),
    )
    first_rating_games: int = setting(
        5, Number(label=_("Games needed to earn a first rating"), low=1, high=50)
    )
    lowest: int = setting(
        1400,
        Number(
            label=_("Lowest published rating"),
            help=_("A player who falls under this is unrated again."),
            low=0,
            high=HIGHEST_FIRST_RATING,
        ),
    )
    k: int = _k(20, _("K for most players"))
    provisional_k: int = _k(40, _("K for new players"))
    provisional_games: int = setting(
        30,
        Number(
            label=_("Games for which a player is new"),
            group=K_GROUP,
            low=0,
            high=MOST_PROVISIONAL_GAMES,
        ),
    )
    junior_k: int = _k(40, _("K for juniors"))
    junior_age: int | None = setting(
        18,
        Number(
            label=_("A junior until the end of the year of turning"),
            help=_("Needs birth years. Leave it empty to treat all ages alike."),
            group=K_GROUP,
            low=1,
            high=30,
            optional=True,
        ),
    )
    master_k: int = _k(10, _("K once a player has reached 2400"))

    def check(self) -> None:
        if self.start is not None and self.start < self.lowest:
            problem = _("The starting rating cannot be under the lowest published one.")
            raise SettingError(problem, "start")

    @property
    def unit(self) -> Unit:
        return Unit(self.period)

    def prepare(self, state: State, day: date) -> State:
        # Someone with a memo has lost a rating or is earning one, so is no newcomer.
        if state.rating is None and self.start is not None and not state.memo:
            return state._replace(rating=self.start)
        return state

    def why_unrated(self, own: State, opponent: State) -> Words | None:
        if opponent.rating is None:
            return _("Only games against a rated opponent count.")
        return None

    def rate(
        self, games: Sequence[Played], before: Mapping[int, State], working: Working | None = None
    ) -> dict[int, State]:
        after = {}
        for player, encounters in encounters_by_player(games).items():
            counted = [each for each in encounters if before[each.opponent].rating is not None]
            if not counted:
                continue
            own, day, steps = before[player], games[-1].day, steps_of(working, player)
            if own.rating is None:
                needed = self.first_rating_games
                after[player] = qualify(own, counted, before, day, needed, self.lowest, steps)
            else:
                after[player] = self._rerate(own, counted, before, day.year, steps)
        return after

    def _rerate(
        self,
        own: State,
        encounters: Sequence[Encounter],
        before: Mapping[int, State],
        year: int,
        steps: list[Step] | None,
    ) -> State:
        rating = rating_of(own)
        if steps is not None:
            steps.append(Step(_("Rating before"), figure(rating)))
        margins = [self._margin(rating, each, before[each.opponent], steps) for each in encounters]
        if steps is not None and len(margins) > 1:
            total = signed(sum(margins) / 100, 2)
            steps.append(summed(_("In all"), total, [margin / 100 for margin in margins]))
        k = self._k_for_period(own, year, len(encounters), before.values(), steps)
        exact = k * sum(margins) / 100
        change = round_half_away(exact)
        if steps is not None:
            steps += [
                worked(_("Change"), signed(exact, 2), "{} × {}", k, sum(margins) / 100),
                Step(_("Rounded"), signed(change)),
                worked(_("New rating"), figure(rating + change), "{} + {}", rating, change),
            ]
        after = moved_to(tallied(own, encounters), rating + change)
        if rating + change >= self.lowest:
            return after
        if steps is not None:
            why = _("A rating under {lowest} is not published.", lowest=self.lowest)
            steps.append(Step(_("Unrated again"), "–", why=why))
        return after._replace(rating=None, memo=FELL)

    def counted_lead(self, rating: float, opponent: float) -> int:
        lead = round_half_away(rating - opponent)
        if rating >= self.uncapped_from:
            return lead
        return max(-self.widest_gap, min(lead, self.widest_gap))

    def _margin(
        self, rating: float, encounter: Encounter, opponent: State, steps: list[Step] | None
    ) -> int:
        """The score less the expected score, in hundredths."""
        theirs = rating_of(opponent)
        lead = self.counted_lead(rating, theirs)
        expected = expected_hundredths(lead)
        margin = int(100 * encounter.score) - expected
        if steps is not None:
            if lead == round_half_away(rating - theirs):
                gap = _("a gap of {gap}", gap=signed(lead))
            else:
                gap = _("a gap that counts as {gap}", gap=signed(lead))
            why = _(
                "Against {rating}, {gap}: FIDE's table 8.1.2 expects {expected}.",
                rating=figure(theirs),
                gap=gap,
                expected=fixed(expected / 100, 2),
            )
            label, value = _("Score less expected"), signed(margin / 100, 2)
            line = "{} − {}", encounter.score, expected / 100
            steps.append(worked(label, value, *line, why=why, opponent=encounter.opponent))
        return margin

    def _k_for_period(
        self, own: State, year: int, games: int, field: Iterable[State], steps: list[Step] | None
    ) -> int:
        k, why = self._k_and_why(own, year)
        if steps is not None:
            # Were only a junior's reason withheld, its absence would give them away.
            private = self.junior_age is not None and any(each.birth_year for each in field)
            steps.append(Step(_("K"), str(k), why=why, private_why=private))
        if k * games <= self.most_k_times_games:
            return k
        k = self.most_k_times_games // games
        if steps is not None:
            why = _(
                "K times {games} may not exceed {most}.",
                games=n_games(games),
                most=self.most_k_times_games,
            )
            steps.append(Step(_("K, reduced"), str(k), why=why))
        return k

    def _k_and_why(self, own: State, year: int) -> tuple[int, Words]:
        peak = peak_of(own)
        if peak >= self.master_from:
            return self.master_k, _("Has reached {rating}.", rating=self.master_from)
        young = self.junior_age and own.birth_year and year - own.birth_year <= self.junior_age
        if young and peak < self.junior_under:
            return self.junior_k, _("A junior who has yet to reach {n}.", n=self.junior_under)
        if own.games < self.provisional_games:
            return self.provisional_k, _(
                "Fewer than {n} so far.", n=n_games(self.provisional_games)
            )
        return self.k, _("The usual K.")

    def adjust(self, state: State, points: int) -> State:
        return adjusted(state, points, self.lowest)

    def expected(self, white: State, black: State) -> float:
        if white.rating is None or black.rating is None:
            return 0.5
        return expected_hundredths(self.counted_lead(white.rating, black.rating)) / 100

    def expectations(self, white: State, black: State) -> tuple[float, float]:
        # Whether the gap is capped depends on a player's own rating.
        return self.expected(white, black), self.expected(black, white)

    def is_provisional(self, state: State) -> bool:
        return state.rating is None or state.games < self.provisional_games

    def explain(self, draws: bool = True) -> list[Section]:
        return _page(self, draws)


# The page "How ratings work".


def _page(system: Fide, draws: bool) -> list[Section]:
    # Far enough above the lowest published rating that the examples stay rated.
    rating = max(1800, system.lowest + 400)
    games = [(100, 1), (-50, 0.5 if draws else 1), (200, 0)]
    results = [(system.regular(rating + gap), score) for gap, score in games]
    return [
        questions.short_version(*_short(system)),
        _formula(draws),
        _expected_scores(system),
        _about_k(system),
        _first_rating(system),
        questions.worked_example(
            _("An established player rated {rating} has a win, a draw and a loss.", rating=rating)
            if draws
            else _("An established player rated {rating} has two wins and a loss.", rating=rating),
            worked_period(system, _("All three games together"), system.regular(rating), results),
        ),
        questions.points_for_a_win(system, draws, rating),
        questions.barely_moved(
            _(
                "Gains and losses in one period are added up before rounding, so they can "
                "cancel out. And a game against an unrated player does not count at all."
            )
        ),
        questions.zero_sum(
            system,
            State(rating),
            system.regular(rating),
            _(
                "Not always. Each player has their own K, each total is rounded separately, and "
                "a first rating brings in points that came from nobody."
            ),
        ),
        questions.newcomer_rise(system, max(rating + 200, (system.start or 0) + 400)),
        questions.floors(
            _(
                "These rules have no floor. A player who falls under {lowest} is unrated again, "
                "and has to earn a first rating afresh.",
                lowest=system.lowest,
            )
        ),
        questions.separate_pools(),
        questions.other_ratings(_("The rules are modelled on FIDE's, but the games are our own.")),
        questions.small_print(
            _(
                "We count a game when it was played. FIDE counts it when it is reported, by "
                "deadlines that are not modelled here."
            ),
            _("There is no bonus, no decay while you are away and no floor tied to your peak."),
        ),
        questions.in_practice(_("Seek out rated opponents: only those games count for you.")),
    ]


def _short(system: Fide) -> Iterator[Words]:
    yield _(
        "The gap between two ratings says what score to expect. Score more than that and your "
        "rating rises; score less and it falls."
    )
    yield questions.MONTHLY if system.unit is Unit.MONTH else questions.BY_EVENT
    if system.start is None:
        yield _(
            "Newcomers are unrated until they have played at least {games} against rated "
            "opponents. So if nobody has a rating yet, an organizer has to enter some opening "
            "ratings, or the pool has to give newcomers a starting rating.",
            games=n_games(system.first_rating_games),
        )
    else:
        yield _(
            "Newcomers start at {start}. That is this pool's own rule: FIDE gives no starting "
            "rating.",
            start=system.start,
        )


def _formula(draws: bool) -> Section:
    return Section(
        "formula",
        _("The formula"),
        [
            _(
                "For each game against a rated opponent, take your score S ({scores}) less "
                "your expected score E. Add these up, multiply by K, and round once, halves "
                "away from zero. That is your change:",
                scores=_("1, 0.5 or 0") if draws else _("1 or 0"),
            ),
            Formula("K × Σ(S − E)"),
        ],
    )


def _expected_scores(system: Fide) -> Section:
    rows = [
        [str(gap), *(fixed(expected_hundredths(lead) / 100, 2) for lead in (gap, -gap))]
        for gap in (0, 50, 100, 200, 300, system.widest_gap)
    ]
    text = _(
        "E is looked up in FIDE's table, of which these are a few lines. A gap of more than "
        "{gap} counts as {gap}, unless your own rating is {rating} or more.",
        gap=system.widest_gap,
        rating=system.uncapped_from,
    )
    table = Table([_("Rating gap"), _("Higher-rated player"), _("Lower-rated player")], rows)
    return Section("expected", _("Expected scores"), [text, table])


def _about_k(system: Fide) -> Section:
    rows: list[list[Words | str]] = [
        [_("Has ever reached {rating}", rating=system.master_from), str(system.master_k)]
    ]
    if system.junior_age is not None:
        junior = _(
            "Up to the end of the year of turning {age}, and has never reached {rating}",
            age=system.junior_age,
            rating=system.junior_under,
        )
        rows.append([junior, str(system.junior_k)])
    if system.provisional_games:
        new = _("Has played fewer than {games}", games=n_games(system.provisional_games))
        rows.append([new, str(system.provisional_k)])
    rows.append([_("Everyone else"), str(system.k)])
    blocks: list[Block] = [
        _("Your K is the first of these that fits you when the period begins."),
        Table([_("Player"), _("K")], rows),
        _(
            "In a very busy period K is reduced, until K times your games is {most} or less.",
            most=system.most_k_times_games,
        ),
    ]
    if system.junior_age is not None:
        blocks.append(
            _(
                "K can depend on age. Where we know the birth year of anyone in a period, only "
                "organizers see the reasons for its players' K."
            )
        )
    return Section("k", _("K: how far games can move you"), blocks)


def _first_rating(system: Fide) -> Section:
    return Section(
        "first-rating",
        _("Earning a rating"),
        [
            _(
                "An unrated player needs at least {games} against rated opponents within "
                "{months} months. We add two imaginary games against {imaginary} at half a point "
                "each, take the average opponent, and move up or down by what FIDE's table says "
                "the score is worth. The result is at most {highest}, and is published if it is "
                "at least {lowest}.",
                games=n_games(system.first_rating_games),
                months=MONTHS_KEPT,
                imaginary=IMAGINARY_OPPONENT,
                highest=HIGHEST_FIRST_RATING,
                lowest=system.lowest,
            ),
            _(
                "A first event in which they score nothing is set aside. For games outside any "
                "named event, we treat each day as one."
            ),
        ],
    )
