"""The imaginary season as templates/pools/season.html shows it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from .charts import Axis, Chart, Point, Series, number_axis
from .effect import Effect
from .simulation import START, Moment, draw_results, moments
from .simulation_form import (
    AMONG_BEGINNERS,
    LAST_SEED,
    NAMES,
    OWN_RULES,
    USUAL,
    ImaginarySeasonForm,
)
from .systems.base import State, System
from .systems.fixed_k import FixedK
from .systems.periods import Played, Unit
from .templatetags.figures import words
from .turns import give_way

RESULTS = {1: "1–0", 0.5: "½–½", 0: "0–1"}
FAR_SHORT = 200


class SeasonLink(NamedTuple):
    key: str
    label: str
    query: str
    current: bool


class Run:
    """The season's results under one set of rules."""

    def __init__(self, system: System, games: Sequence[Played]) -> None:
        self.system = system
        self.moments = list(moments(system, games))
        # Everyone's shown rating after no games, after one, and so on.
        self.ratings: list[list[int | None]] = [[START] * len(NAMES)]
        self.ratings += [self._shown(moment.after) for moment in self.moments]

    @property
    def title(self) -> str:
        if isinstance(self.system, FixedK):
            return f"{words(FixedK.title)}, K\u00a0{self.system.k}"
        return words(self.system.title)

    def _shown(self, states: Mapping[int, State]) -> list[int | None]:
        ratings = (states[player].rating for player in range(len(NAMES)))
        return [None if rating is None else self.system.shown(rating) for rating in ratings]


class SeasonGame(NamedTuple):
    number: int
    query: str
    result: str
    expected: float
    white: Effect
    black: Effect


class ImaginarySeason:
    def __init__(self, form: ImaginarySeasonForm) -> None:
        self.form, self.position, self.length = form, form.position, form.values["games"]
        games = draw_results(form.strengths, self.length, form.values["seed"], form.pool.draws)
        self.run = Run(form.system, games)
        self.runs = [self.run, Run(FixedK(k=form.values["beside"]), games)]
        self.in_periods = self.run.system.unit is not Unit.GAME
        # The latest first.
        self.rows = [self._row(moment) for moment in self.run.moments[: self.position]][::-1]

    @property
    def master_falls_short(self) -> bool:
        """A huge K, or a system that hurries newcomers along, can get there after all."""
        rating = self.run.ratings[-1][0] or 0
        return self._has(AMONG_BEGINNERS) and rating < self.form.strengths[0] - FAR_SHORT

    def scenes(self) -> list[SeasonLink]:
        scenes: list[tuple[str, str, dict[str, Any]]] = [
            ("usual", _("K 40 beside K 10"), {}),
            ("own", _("This pool's rules"), {"rules": OWN_RULES}),
            ("beginners", _("A 2400 among beginners"), AMONG_BEGINNERS),
        ]
        usual = {key: value for key, value in USUAL.items() if key not in ("seed", "step")}
        return [
            SeasonLink(
                key, label, self.form.query(**usual | scene, step=None), self._has(usual | scene)
            )
            for key, label, scene in scenes
        ]

    def moves(self) -> list[SeasonLink]:
        moves = [
            ("chevrons-left", _("To the start"), 0),
            ("chevron-left", _("Previous game"), max(self.position - 1, 0)),
            (
                "chevron-right",
                pgettext("step forward", "Next game"),
                min(self.position + 1, self.length),
            ),
            ("chevrons-right", _("To the end"), self.length),
        ]
        return [
            SeasonLink(icon, label, self.form.query(step=step), step == self.position)
            for icon, label, step in moves
        ]

    def redraw(self) -> str:
        return self.form.query(seed=(self.form.values["seed"] + 1) % (LAST_SEED + 1))

    def standings(self) -> Iterator[tuple[str, int, list[int | None]]]:
        for player, (name, strength) in enumerate(zip(NAMES, self.form.strengths, strict=True)):
            yield name, strength, [run.ratings[self.position][player] for run in self.runs]

    def charts(self) -> list[tuple[str, Chart]]:
        # One scale for both charts and the whole season, so that nothing jumps between steps.
        ratings = [rating for run in self.runs for row in run.ratings for rating in row]
        heights = number_axis([*filter(None, ratings), *self.form.strengths], least_span=100)
        ticks = number_axis([0, self.length], least_span=1).ticks
        whole = [(tick, label) for tick, label in ticks if tick <= self.length and tick % 1 == 0]
        games = Axis(0, self.length, whole, _("Games played"))
        description = _("Ratings against true strengths under %(rules)s")
        return [
            (run.title, Chart(description % {"rules": run.title}, games, heights, self._lines(run)))
            for run in self.runs
        ]

    def _lines(self, run: Run) -> list[Series]:
        lines = []
        for player, (name, strength) in enumerate(zip(NAMES, self.form.strengths, strict=True)):
            style = f"series-{player + 1}"
            lines.append(
                Series([Point(0, strength), Point(self.length, strength)], f"{style} dashed")
            )
            history = enumerate(row[player] for row in run.ratings[: self.position + 1])
            # The line breaks while a player has no rating.
            for _unrated, stretch in groupby(history, lambda entry: entry[1] is None):
                points = [
                    Point(game, rating, f"{name} {rating}" if game == self.position else "")
                    for game, rating in stretch
                    if rating is not None
                ]
                lines.append(Series(points, style))
        return lines

    def _row(self, moment: Moment) -> SeasonGame:
        give_way()
        game, system = moment.game, moment.system
        # A period's steps are about all its games, so only the latest game's are shown.
        working = moment.working() if game.id == self.position or not self.in_periods else {}

        def side(own: int, other: int) -> Effect:
            steps = [
                (
                    step,
                    NAMES[step.opponent] if self.in_periods and step.opponent is not None else "",
                )
                for step in working.get(own, [])
            ]
            before, after = (self.run.ratings[games][own] for games in (game.id - 1, game.id))
            why = system.why_unrated(moment.opened[own], moment.opened[other])
            return Effect(NAMES[own], before, after, steps, why)

        return SeasonGame(
            game.id,
            self.form.query(step=game.id),
            RESULTS[game.score or 0],
            moment.expected,
            side(game.white, game.black),
            side(game.black, game.white),
        )

    def _has(self, values: Mapping[str, Any]) -> bool:
        return all(self.form.values[key] == value for key, value in values.items())
