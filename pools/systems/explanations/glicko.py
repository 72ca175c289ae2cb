"""How the three Glicko presets work."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from ..base import State
from ..periods import Unit
from ..records import deviation_of, rating_of
from ..steps import figure
from ..uncertain import Uncertain
from ..words import Block, Formula, Section, Table, Words, n_months, n_points
from ..words import say as _
from . import questions
from .trials import DAY, worked_period, worked_win

if TYPE_CHECKING:
    from ..glicko import Glicko
    from ..glicko2 import Glicko2
    from ..lichess import Lichess
    from ..volatility import Volatile

NO_FLOOR = _("This pool has no floor.")
ROUNDED = _("Ratings keep their decimals, and are shown rounded.")
NO_BONUS = _("There is no bonus for a winning streak, and no floor tied to your peak.")


def explain_glicko(system: Glicko, draws: bool) -> list[Section]:
    formula = [
        _("First your deviation RD widens for the t months since it was last updated:"),
        Formula(f"√(RD² + {figure(system.c, 6)}² × t)"),
        *_update(system, draws),
        ROUNDED,
    ]
    left_out = [
        _(
            "Keeping the deviation at {least} or more is our choice.",
            least=system.min_deviation,
        ),
        _("Chess.com says that it uses Glicko, but we do not know its constants."),
        NO_BONUS,
    ]
    return _page(system, draws, formula, NO_FLOOR, left_out)


def explain_glicko2(system: Glicko2, draws: bool) -> list[Section]:
    formula = [
        _volatility(system),
        _("Every month, whether you play or not, it widens your deviation RD:"),
        Formula(f"√(RD² + (σ × {figure(system.scale, 4)})²)"),
        *_update(system, draws),
        ROUNDED,
    ]
    limit = _(
        "We keep the volatility at {most} or less, so that freak results cannot run away.",
        most=figure(system.most_volatility),
    )
    return _page(system, draws, formula, NO_FLOOR, [limit, NO_BONUS])


def explain_lichess(system: Lichess, draws: bool) -> list[Section]:
    growth = figure(system.periods_per_day, 6)
    formula = [
        _volatility(system),
        _("Before a game, your deviation RD widens for the t days since your last one:"),
        Formula(f"√(RD² + t × {growth} × (σ × {figure(system.scale, 4)})²)"),
        *_update(system, draws),
    ]
    notes = []
    if system.advantage:
        points = figure(system.advantage, 6)
        formula.append(
            _(
                "Going first is worth {points} points. In E, they are added to R − Ro for the "
                "player who went first, and taken off for the other.",
                points=points,
            )
        )
        notes.append(_("The figures are for the player who goes first."))
    if system.gain_factor != 1:
        factor = figure(system.gain_factor, 6)
        formula.append(_("A gain, but never a loss, is multiplied by {factor}.", factor=factor))
    formula += [
        _(
            "One game moves a rating by at most {change}. The deviation stays from {least} to "
            "{most}, and the volatility at {volatility} or less.",
            change=n_points(system.max_change),
            least=system.min_deviation,
            most=system.start_deviation,
            volatility=figure(system.max_volatility, 6),
        ),
        _(
            "Ratings keep their decimals, but are shown with the decimals cut off. The change "
            "that you see is the difference between two shown ratings."
        ),
    ]
    floor = NO_FLOOR
    if system.floor is not None:
        floor = _("Here no rating falls under {floor}.", floor=system.floor)
    left_out = [
        _("Lichess varies its gain factor with the speed of the game; a pool has just one."),
        _("Time away is counted in whole days."),
        NO_BONUS,
    ]
    return _page(system, draws, formula, floor, left_out, notes)


def _page(
    system: Uncertain,
    draws: bool,
    formula: Sequence[Block],
    floor: Words,
    left_out: Sequence[Words],
    table_notes: Sequence[Words] = (),
) -> list[Section]:
    rating = max(1500, system.start)
    regular = system.regular(rating)
    assumed = _("Both players have a deviation of {rd} here.", rd=figure(deviation_of(regular)))
    monthly = system.unit is Unit.MONTH
    return [
        questions.short_version(
            _(
                "Your rating comes with a deviation, which says how sure it is: your true "
                "strength is very likely within two deviations of it. Beat expectations and "
                "your rating rises. The wider your deviation, the further it moves."
            ),
            _(
                "New players start at {start} with a deviation of {deviation}. A rating is "
                "marked provisional while its deviation is {provisional} or more.",
                start=system.start,
                deviation=system.start_deviation,
                provisional=system.provisional_deviation,
            ),
            questions.MONTHLY if monthly else _("Ratings are updated after every game."),
        ),
        Section("formula", _("The formula"), formula),
        _month_example(system) if monthly else _game_example(system),
        questions.points_for_a_win(system, draws, rating, assumed, *table_notes),
        questions.barely_moved(
            _(
                "A narrow deviation also means small moves, because there is already plenty of "
                "evidence about you. And a result against a newcomer counts for less, because "
                "their rating is still a guess."
            )
        ),
        questions.zero_sum(
            system,
            system.prepare(State(), DAY),
            system.regular(system.start),
            _(
                "Seldom. Each player moves according to their own deviation, so an uncertain "
                "rating can leap while a well-known one hardly stirs."
            ),
        ),
        questions.newcomer_rise(system, system.start + 400),
        _idleness(system, regular),
        questions.floors(floor),
        questions.separate_pools(),
        questions.other_ratings(),
        questions.small_print(*left_out),
        questions.in_practice(
            _("Read a rating together with its deviation. The way to narrow yours is to play.")
        ),
    ]


def _volatility(system: Volatile) -> Words:
    return _(
        "You also have a volatility σ, which starts at {start}. It rises after results that "
        "are far from what was expected, and eases after ordinary ones. Each new value is found "
        "by repeated approximation, following Mark Glickman's Glicko-2 with τ = {tau}.",
        start=figure(system.start_volatility, 6),
        tau=figure(system.tau, 6),
    )


def _update(system: Uncertain, draws: bool) -> list[Block]:
    scale = figure(system.scale, 4)
    return [
        _("Each game gets a weight g, which is smaller when the opponent's deviation RDo is wide:"),
        Formula(f"g = 1 / √(1 + 3 × (RDo / {scale})² / π²)"),
        _("Your expected score E comes from your rating R and the opponent's rating Ro:"),
        Formula(f"E = 1 / (1 + e^(−g × (R − Ro) / {scale}))"),
        _("The information in your games narrows your deviation:"),
        Formula(f"RD′ = 1 / √(1 / RD² + Σ(g² × E × (1 − E)) / {scale}²)"),
        _("With a score S of 1, 0.5 or 0 in each game, your rating changes by:")
        if draws
        else _("With a score S of 1 or 0 in each game, your rating changes by:"),
        Formula(f"RD′² / {scale} × Σ(g × (S − E))"),
    ]


def _player(system: Uncertain, rating: int, deviation: int) -> State:
    return system.prepare(State(rating, deviation=deviation), DAY)


def _month_example(system: Uncertain) -> Section:
    own = _player(system, 1500, 200)
    games = [(1400, 30, 1), (1550, 100, 0), (1700, 300, 0)]
    results = [(_player(system, rating, deviation), score) for rating, deviation, score in games]
    return questions.worked_example(
        _(
            "In one month, a player rated {rating} with a deviation of {deviation} beats a "
            "1400, and loses to a 1550 and a 1700. The example is from Mark Glickman's papers.",
            rating=figure(rating_of(own)),
            deviation=figure(deviation_of(own)),
        ),
        worked_period(system, _("All three games together"), own, results),
    )


def _game_example(system: Uncertain) -> Section:
    return questions.worked_example(
        _("A fairly new player rated 1500 goes first, and beats a regular rated 1700."),
        worked_win(system, _player(system, 1500, 120), system.regular(1700)),
    )


def _idleness(system: Uncertain, regular: State) -> Section:
    away = regular._replace(last_played=DAY + timedelta(days=14))
    rows: list[list[Words | str]] = []
    for months in (0, 3, 12, 60):
        day = DAY.replace(year=DAY.year + months // 12, month=1 + months % 12, day=15)
        rows.append([n_months(months), figure(deviation_of(system.prepare(away, day)), 0)])
    text = _(
        "Your rating waits for you: there is no decay. Only the deviation can change, and never "
        "beyond a new player's. The wider it has grown, the more your first games back count."
    )
    table = Table([_("Time away"), _("Deviation")], rows)
    return Section("idleness", _("What if I stay away?"), [text, table])
