"""How the FIDE preset works."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..base import State
from ..fide_first_rating import HIGHEST_FIRST_RATING, IMAGINARY_OPPONENT, MONTHS_KEPT
from ..fide_tables import expected_hundredths
from ..periods import Unit
from ..steps import fixed
from ..words import Block, Formula, Section, Table, Words, n_games
from ..words import say as _
from . import questions
from .trials import worked_period

if TYPE_CHECKING:
    from ..fide import Fide


def explain_fide(system: Fide, draws: bool) -> list[Section]:
    # Far enough above the lowest published rating that the examples stay rated.
    rating = max(1800, system.lowest + 400)
    games = [(100, 1), (-50, 0.5 if draws else 1), (200, 0)]
    results = [(system.regular(rating + gap), score) for gap, score in games]
    return [
        questions.short_version(*_short(system)),
        _formula(draws),
        _expected_scores(system),
        _k(system),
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


def _k(system: Fide) -> Section:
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
