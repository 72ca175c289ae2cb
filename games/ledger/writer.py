"""Replays a pool from a boundary, and stores the rows that differ."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db import models
from django.db.models import QuerySet

from games import bulk
from games.models.derived import STATE_COLUMNS
from players.lock import writing
from pools.models import Membership, Pool
from pools.systems.periods import StandIn
from pools.systems.replay import replay

from . import inputs

LINE_COLUMNS = (
    *("pool_id", "player_id", "number", "day", "kind", "game_id", "adjustment_id", "period"),
    *("before", *STATE_COLUMNS),
)
STANDING_COLUMNS = ("pool_id", "player_id", "number", "shown", *STATE_COLUMNS)
STORED = len(STATE_COLUMNS)

# Past this many players it is quicker to read everyone than to name them in a query.
MANY_PLAYERS = 400


@dataclass
class Difference:
    """Between the rows that a table has and those that it should have."""

    model: type[models.Model]
    columns: Sequence[str]
    stale: list[int]
    missing: list[bulk.Row]

    @classmethod
    def between(
        cls, stored: QuerySet[Any], columns: Sequence[str], fresh: Iterable[bulk.Row]
    ) -> "Difference":
        ids = {row[1:]: row[0] for row in bulk.select(stored, "pk", *columns)}
        missing = [row for row in fresh if ids.pop(row, None) is None]
        return cls(stored.model, columns, list(ids.values()), missing)

    def __len__(self) -> int:
        return max(len(self.stale), len(self.missing))

    def mend(self) -> None:
        # Deleting and inserting is some fifteen times quicker than updating row by row.
        bulk.delete(self.model, self.stale)
        if self.missing:
            bulk.insert(self.model, self.columns, self.missing)


class Replay:
    """One pass over a pool from `since`, a boundary, to `until`. It runs once."""

    def __init__(
        self,
        pool: Pool,
        since: date,
        players: Collection[int] | None = None,
        until: date = date.max,
    ) -> None:
        """`players` are those affected besides the ones in its games; None takes in everyone."""
        self.pool = pool
        self.since = since
        self.has_run = False
        self.periods = inputs.periods_between(pool, since, until)
        self.adjustments = inputs.adjustments_between(pool, since, until)
        self.involved = {adjustment.player for adjustment in self.adjustments}
        for period in self.periods:
            for game in period:
                self.involved.add(game.white)
                self.involved.add(game.black)
        self.involved = {player for player in self.involved if not isinstance(player, StandIn)}
        self.players = self._everyone_affected(players)
        self.states = inputs.openings(pool, self.players)
        # A game puts its players in the pool, even one that the admin moved there.
        self.outsiders = self.involved - self.states.keys()
        if self.outsiders:
            self.states |= inputs.newcomers(self.outsiders)
        self.numbers = inputs.resume(
            self.states, inputs.last_lines_before(pool, since, self.players)
        )

    def lines(self) -> Iterator[bulk.Row]:
        pool_id, numbers, self.has_run = self.pool.pk, self.numbers, True
        lines = replay(self.pool.rulebook, self.periods, self.adjustments, self.states)
        for player, day, kind, game, adjustment, period, before, state in lines:
            numbers[player] = number = numbers[player] + 1
            line = pool_id, player, number, day, kind, game, adjustment, period, before
            yield line + state[:STORED]

    def finish(self) -> "Replay":
        """Run it for the final `states` alone."""
        for _ in () if self.has_run else self.lines():
            pass
        return self

    def differences(self) -> list[Difference]:
        stored_lines = self.pool.rating_changes.filter(day__gte=self.since)
        lines = Difference.between(stored_lines, LINE_COLUMNS, self.lines())
        stored_standings = inputs.only(self.pool.standings.all(), self.players)
        return [lines, Difference.between(stored_standings, STANDING_COLUMNS, self._standings())]

    def store(self) -> int:
        """Returns how many rows were wrong."""
        Membership.objects.bulk_create(
            Membership(pool=self.pool, player_id=player) for player in sorted(self.outsiders)
        )
        differences = self.differences()
        for difference in differences:
            difference.mend()
        return sum(map(len, differences))

    def _standings(self) -> Iterator[bulk.Row]:
        system = self.pool.rulebook.first
        for player, state in self.states.items():
            shown = None if state.rating is None else system.shown(state.rating)
            yield (self.pool.pk, player, self.numbers[player], shown, *state[:STORED])

    def _everyone_affected(self, named: Collection[int] | None) -> set[int] | None:
        if named is None or len(self.involved) > MANY_PLAYERS:
            return None
        stored = self.pool.rating_changes.filter(day__gte=self.since)
        players = {*named, *self.involved, *stored.values_list("player", flat=True).distinct()}
        return players if len(players) <= MANY_PLAYERS else None


@writing()
def rebuild(pool: Pool) -> int:
    """Replace the stored ratings by a fresh replay. Returns how many rows were wrong."""
    return Replay(Pool.objects.get(pk=pool.pk), date.min).store()


@writing()
def verify(pool: Pool) -> int:
    """How many stored rows differ from a fresh replay."""
    return sum(map(len, Replay(Pool.objects.get(pk=pool.pk), date.min).differences()))
