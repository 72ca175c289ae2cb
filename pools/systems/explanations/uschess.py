"""How the US Chess preset works."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..base import State
from ..steps import fixed
from ..uschess_formulas import (
    EFFECTIVE_GAMES,
    HIGHEST_SPECIAL,
    MOST_EFFECTIVE_GAMES,
    STEADIEST_FROM,
    effective_games,
)
from ..words import Block, Formula, Section, Table, Words, n_games, n_points
from ..words import say as _
from . import questions
from .trials import worked_period

if TYPE_CHECKING:
    from ..uschess import USChess


def explain_uschess(system: USChess, draws: bool) -> list[Section]:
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
        _k(),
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


def _k() -> Section:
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
