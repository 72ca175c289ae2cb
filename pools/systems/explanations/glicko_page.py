"""What the Glicko presets' pages have in common."""

from collections.abc import Sequence
from datetime import timedelta

from ..base import State
from ..bookkeeping import deviation_of, rating_of
from ..glicko2_base import Glicko2Base
from ..glicko_base import GlickoBase
from ..periods import Unit
from ..steps import figure
from ..words import Block, Formula, Section, Table, Words, n_months
from ..words import say as _
from . import questions
from .examples import DAY, worked_period, worked_win

NO_FLOOR = _("This pool has no floor.")
ROUNDED = _("Ratings keep their decimals, and are shown rounded.")
NO_BONUS = _("There is no bonus for a winning streak, and no floor tied to your peak.")


def sections(
    system: GlickoBase,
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


def about_volatility(system: Glicko2Base) -> Words:
    return _(
        "You also have a volatility σ, which starts at {start}. It rises after results that "
        "are far from what was expected, and eases after ordinary ones. Each new value is found "
        "by repeated approximation, following Mark Glickman's Glicko-2 with τ = {tau}.",
        start=figure(system.start_volatility, 6),
        tau=figure(system.tau, 6),
    )


def update_formulas(system: GlickoBase, draws: bool) -> list[Block]:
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


def _player(system: GlickoBase, rating: int, deviation: int) -> State:
    return system.prepare(State(rating, deviation=deviation), DAY)


def _month_example(system: GlickoBase) -> Section:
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


def _game_example(system: GlickoBase) -> Section:
    return questions.worked_example(
        _("A fairly new player rated 1500 goes first, and beats a regular rated 1700."),
        worked_win(system, _player(system, 1500, 120), system.regular(1700)),
    )


def _idleness(system: GlickoBase, regular: State) -> Section:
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
