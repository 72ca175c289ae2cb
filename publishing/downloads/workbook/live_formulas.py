"""The arithmetic beside each game, as formulas that lead from one row to the next."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from xlsxwriter.utility import xl_col_to_name

from games.ledger.inputs import openings
from games.scoring import WHITE_SCORE
from pools.systems.base import State
from pools.systems.bookkeeping import rating_of
from pools.systems.casual import Casual
from pools.systems.elo import Elo
from pools.systems.periods import Played
from publishing.downloads.contents import (
    Contents,
    ExportedAdjustment,
    ExportedGame,
    ExportedItem,
    ExportedPlayer,
)

from . import formulas
from .games import ADJUSTMENT, DATE, RATED, RESULT, WORKING_STARTS, Worked
from .rules import RuleSet, RuleSets, not_played
from .sheets import CellFormula, Column, Content

Steps = dict[str, CellFormula]


class Figures(NamedTuple):
    """A formula for each thing that a player carries into their next game."""

    rating: str
    games: str
    best: str
    last_played: str = "0"


@dataclass
class PlayerCells:
    """Where one player's latest figures are, as the sheet of games is written."""

    # Their row on the sheet of players, where an empty rating is a newcomer's.
    opening: Figures
    # As the site's own arithmetic has it, which gives each formula's stored value.
    state: State
    # The address of each step of their latest row, and the rules that it was under.
    latest: dict[str, str] | None = None
    rules: RuleSet | None = None
    adjusted: bool = False

    def carried(self, rules: RuleSet, prefix: str = "") -> Figures:
        """`prefix` is that of the sheet of games, for a formula on another sheet."""
        opening, start = self.opening, rules.name("start")
        if self.latest is None:
            return opening._replace(rating=f'IF({opening.rating}="",{start},{opening.rating})')
        at = {step: prefix + cell for step, cell in self.latest.items()}
        rating, games = at["after"], f"{at['games']}+{at['counts']}"
        if rules is not self.rules and not self.adjusted:
            # Until a game of theirs counts, a newcomer has the starting rating of the day.
            rating = f'IF(AND({opening.rating}="",{games}={opening.games}),{start},{rating})'
        return Figures(rating, games, at.get("best", ""), at.get("last_played", ""))


class PlayerInRow(NamedTuple):
    """One player in one row."""

    player: PlayerCells
    rules: RuleSet
    # The address of each step in this row.
    at: dict[str, str]
    score: str
    carried: Figures
    before: State


class LiveFormulas:
    def __init__(self, contents: Contents, rule_sets: RuleSets, roster: dict[int, Figures]) -> None:
        self.contents = contents
        self.rule_sets = rule_sets
        self.shared = {"score": Column(_("White scored")), "counts": Column(_("Counts"), width=8)}
        self.steps = _step_columns(rule_sets)
        self.shared_columns = list(self.shared.values())
        self.side_columns = list(self.steps.values())
        self._letters = [
            {
                **_lettered(self.shared, WORKING_STARTS),
                **_lettered(self.steps, WORKING_STARTS + len(self.shared) + side * len(self.steps)),
            }
            for side in (0, 1)
        ]
        working_width = len(self.shared) + 2 * len(self.steps)
        self._adjustment_letter = xl_col_to_name(ADJUSTMENT + working_width)
        states = openings(contents.pool, None)
        self._players = {
            player: PlayerCells(cells, states.get(player, State()))
            for player, cells in roster.items()
        }

    def rows(self, first_row: int) -> Iterator[Worked]:
        for row, item in enumerate(self.contents.items(), first_row):
            yield item, self._cells(item, row)

    def closing(self, player: int, day: date, games_prefix: str) -> tuple[CellFormula, CellFormula]:
        """Their rating and number of games on `day`, once every row is written."""
        own, rules = self._player(player), self.rule_sets.on(day)
        carried = own.carried(rules, games_prefix)
        rating = carried.rating
        if self.rule_sets.decay and own.latest:
            floor = formulas.common_floor(rules)
            if self.rule_sets.peak_floor:
                floor = formulas.personal_floor(rules, carried.best, rating)
            today = f"DATE({day.year},{day.month},{day.day})"
            rating = formulas.decayed(rules, rating, carried.last_played, today, floor)
        shown = self.rating(player, day)
        return CellFormula(f"ROUND({rating},0)", shown), CellFormula(carried.games, own.state.games)

    def rating(self, player: int, day: date) -> int:
        system = self.rule_sets.on(day).system
        return system.shown(rating_of(system.prepare(self._player(player).state, day)))

    def _cells(self, item: ExportedItem, row: int) -> list[Content]:
        if isinstance(item, ExportedAdjustment):
            steps = self._adjustment(item, row)
            return [None, 0, *map(steps.get, self.steps), *[None] * len(self.steps)]
        return self._game(item, row)

    def _game(self, game: ExportedGame, row: int) -> list[Content]:
        white = self._side(game.white, game.day, row, 0)
        black = self._side(game.black, game.day, row, 1)
        rules, at, score = white.rules, white.at, WHITE_SCORE.get(game.result)
        after: dict[int, State] = {}
        if game.rated and score is not None:
            played = Played(game.day, 0, game.id, 0, 1, score)
            after = rules.system.rate([played], {0: white.before, 1: black.before})
        counts = formulas.counts(
            rules, f"{RATED}{row}", at["score"], at["before"], black.at["before"]
        )
        scored = score or 0
        sides: list[Mapping[str, Content]] = [
            {"before": game.white.rating}
            if game.white.is_guest
            else self._played(white, black, scored, after.get(0), row),
            {"before": game.black.rating}
            if game.black.is_guest
            else self._played(black, white, 1 - scored, after.get(1), row),
        ]
        return [
            CellFormula(formulas.score(f"{RESULT}{row}"), not_played() if score is None else score),
            CellFormula(counts, int(bool(after))),
            *(steps.get(step) for steps in sides for step in self.steps),
        ]

    def _played(
        self, own: PlayerInRow, opponent: PlayerInRow, score: float, after: State | None, row: int
    ) -> Steps:
        """`after` is None if the game does not count."""
        rules, at, carried, system = own.rules, own.at, own.carried, _elo(own.rules)
        rating, games, theirs = rating_of(own.before), own.before.games, opponent.at["before"]
        steps, floor = self._opening_steps(own)
        state = after or own.player.state

        def if_it_counts(then: str, otherwise: str) -> str:
            return f"IF({at['counts']}=1,{then},{otherwise})"

        moved = formulas.stop_fall(at["before"], f"{at['before']}+{at['change']}", floor)
        if self.rule_sets.decay:
            day = f"{DATE}{row}"
            idle = formulas.decayed(rules, at["carried"], carried.last_played, day, floor)
            steps["before"] = CellFormula(idle, rating)
            moved = if_it_counts(moved, at["carried"])
            last_played = if_it_counts(day, carried.last_played)
            steps["last_played"] = CellFormula(last_played, state.last_played or 0)
        if self.rule_sets.peak_floor:
            best = if_it_counts(f"MAX({carried.best},{at['before']},{at['after']})", carried.best)
            steps["best"] = CellFormula(best, state.peak or 0)

        lead = f"{at['before']}-{theirs}"
        change = formulas.change(rules, at["k"], own.score, at["expected"], lead)
        points = system.change(rating, games, rating_of(opponent.before), score, None)
        fixed_step = isinstance(system, Casual) and system.is_provisional(own.before)
        k = None if fixed_step else system.k_for(rating, games)
        expected = system.expected(own.before, opponent.before)
        steps["expected"] = CellFormula(formulas.expected(at["before"], theirs), expected)
        steps["k"] = CellFormula(formulas.k(rules, at["before"], at["games"]), k)
        steps["change"] = CellFormula(if_it_counts(change, "0"), points if after else 0)
        steps["after"] = CellFormula(moved, rating_of(after) if after else steps["carried"].value)
        _move_on(own, state)
        return steps

    def _adjustment(self, adjustment: ExportedAdjustment, row: int) -> Steps:
        """Idleness plays no part: it is taken off when the player next plays."""
        own = self._side(adjustment.player, adjustment.day, row, 0)
        at, carried, stored = own.at, own.carried, own.player.state
        steps, floor = self._opening_steps(own)
        before = own.before if stored.rating is None else stored
        state = own.rules.system.adjust(before, adjustment.points)
        moved = formulas.stop_fall(at["before"], f"{at['before']}+{at['change']}", floor)
        steps["change"] = CellFormula(f"{self._adjustment_letter}{row}", adjustment.points)
        steps["after"] = CellFormula(moved, state.rating)
        steps["best"] = CellFormula(f"MAX({carried.best},{at['before']},{at['after']})", state.peak)
        steps["last_played"] = CellFormula(carried.last_played, state.last_played or 0)
        own.player.adjusted = True
        _move_on(own, state)
        return steps

    def _opening_steps(self, own: PlayerInRow) -> tuple[Steps, str | None]:
        """What the player brings to the row, and where their floor is."""
        stored = own.player.state.rating
        rating = CellFormula(own.carried.rating, own.before.rating if stored is None else stored)
        steps = {
            "carried": rating,
            "before": rating,
            "games": CellFormula(own.carried.games, own.before.games),
        }
        if not self.rule_sets.peak_floor:
            return steps, formulas.common_floor(own.rules)
        held = own.at.get("carried", own.at["before"])
        floor = formulas.personal_floor(own.rules, own.carried.best, held)
        steps["floor"] = CellFormula(floor, _elo(own.rules).floor_for(own.before))
        return steps, own.at["floor"]

    def _side(self, player: ExportedPlayer, day: date, row: int, side: int) -> PlayerInRow:
        rules = self.rule_sets.on(day)
        if player.is_guest:
            own = PlayerCells(Figures('""', "0", "0"), rules.system.regular(player.rating or 0))
        else:
            own = self._player(player.id)
        at = {step: f"{letter}{row}" for step, letter in self._letters[side].items()}
        score = f"(1-{at['score']})" if side else at["score"]
        before = rules.system.prepare(own.state, day)
        return PlayerInRow(own, rules, at, score, own.carried(rules), before)

    def _player(self, player: int) -> PlayerCells:
        if player not in self._players:
            # They joined while the workbook was being written.
            self._players[player] = PlayerCells(Figures('""', "0", "0"), State())
        return self._players[player]


def _move_on(side: PlayerInRow, state: State) -> None:
    side.player.state, side.player.latest, side.player.rules = state, side.at, side.rules


def _elo(rules: RuleSet) -> Elo:
    assert isinstance(rules.system, Elo)
    return rules.system


def _lettered(columns: dict[str, Column], first: int) -> dict[str, str]:
    return {step: xl_col_to_name(index) for index, step in enumerate(columns, first)}


def _step_columns(rule_sets: RuleSets) -> dict[str, Column]:
    columns = {
        "carried": rule_sets.decay and Column(_("Before time away")),
        "before": Column(_("Before")),
        "games": Column(_("Earlier games"), "quiet", 8),
        "expected": Column(_("Expected"), "fraction", 10),
        "k": Column(_("K"), width=5),
        "change": Column(_("Change"), "change"),
        "floor": rule_sets.peak_floor and Column(_("Cannot fall under"), "quiet", 11),
        "after": Column(_("After"), "rating"),
        "best": rule_sets.peak_floor and Column(_("Best so far"), "quiet"),
        "last_played": rule_sets.decay and Column(_("Last rated game"), "quiet_date", 12),
    }
    return {step: column for step, column in columns.items() if isinstance(column, Column)}
