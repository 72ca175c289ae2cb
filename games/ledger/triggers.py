"""Collects what a transaction has touched, so that each pool is replayed once."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from games import bulk, news
from players.models import Player
from pools.models import Pool, lock_pool
from pools.systems.base import System

from . import inputs
from .writer import MANY_PLAYERS, Replay


@dataclass
class Touched:
    since: date = date.max
    events: set[int] = field(default_factory=set)
    # Those whose opening values changed, which matters from their first line on.
    players: set[int] = field(default_factory=set)
    # Games that were there already, and have been changed.
    corrected: set[int] = field(default_factory=set)

    def replay(self, pool: Pool) -> Replay:
        since = self.since
        if since == date.min or len(self.players) + len(self.events) > MANY_PLAYERS:
            return Replay(pool, date.min)
        if self.players:
            first_lines = pool.rating_changes.filter(player__in=self.players, number=1)
            since = min(since, first_lines.aggregate(day=Min("day"))["day"] or since)
        return Replay(pool, inputs.boundary(pool, since, self.events), self.players)


@dataclass(frozen=True)
class Move:
    """What a change would do to one player's rating, as shown today."""

    pool: Pool
    player: Player
    old: int | None
    new: int | None

    @property
    def change(self) -> int | None:
        return None if self.old is None or self.new is None else self.new - self.old


_pending: ContextVar[defaultdict[int, Touched] | None] = ContextVar("pending", default=None)


def touch(pool_id: int, since: date = date.min, event: int | None = None) -> None:
    """Say that something dated `since` has changed. Signals do; so must a bulk write."""
    with _batch() as pending:
        touched = pending[pool_id]
        touched.since = min(touched.since, since)
        if event is not None:
            touched.events.add(event)


def note_correction(pool_id: int, game_id: int) -> None:
    with _batch() as pending:
        pending[pool_id].corrected.add(game_id)


def touch_player(pool_id: int, player_id: int) -> None:
    with _batch() as pending:
        pending[pool_id].players.add(player_id)


@contextmanager
def batch(*pools: Pool) -> Iterator[None]:
    """One transaction that holds these pools' locks, with one replay a pool at its end."""
    with transaction.atomic(), _batch():
        for pool_id in sorted(pool.pk for pool in pools):
            lock_pool(pool_id)
        yield


@contextmanager
def preview(*pools: Pool) -> Iterator[list[Move]]:
    """Make a change and roll it back. The list then holds the ratings that it would move."""
    moves: list[Move] = []
    with transaction.atomic():
        before = {pool.pk: lock_pool(pool.pk) for pool in sorted(pools, key=lambda pool: pool.pk)}
        old_rules = {pool_id: pool.system for pool_id, pool in before.items() if pool}
        with _collecting() as pending:
            yield moves
        for pool, touched in _locked(pending):
            old_system = old_rules.get(pool.pk, pool.system)
            moves += _moves(touched.replay(pool).finish(), old_system)
        transaction.set_rollback(True)
    moves.sort(key=lambda move: (-abs(move.change or 0), -(move.new or 0), move.player.pk))


def _moves(replay: Replay, old_system: System) -> Iterator[Move]:
    pool = replay.pool
    old_states = {
        row.player_id: row.state for row in inputs.only(pool.standings.all(), replay.players)
    }
    system, today = pool.system, timezone.localdate()
    ratings = {}
    for player, state in replay.states.items():
        was = old_states.get(player)
        old = old_system.shown_on(was._replace(floor=state.floor), today) if was else None
        new = system.shown_on(state, today)
        if old != new:
            ratings[player] = old, new
    for chunk in bulk.chunks(list(ratings)):
        for person in Player.objects.filter(pk__in=chunk):
            yield Move(pool, person, *ratings[person.pk])


@contextmanager
def _batch() -> Iterator[defaultdict[int, Touched]]:
    if (pending := _pending.get()) is not None:
        yield pending
        return
    with transaction.atomic(savepoint=False):
        with _collecting() as pending:
            yield pending
        for pool, touched in _locked(pending):
            replay = touched.replay(pool)
            _store(replay, touched.corrected)
            news.replayed.send(Pool, pool=pool, since=replay.since)


def _store(replay: Replay, corrected: set[int]) -> None:
    if not corrected:
        replay.store()
        return
    standings = inputs.only(replay.pool.standings.all(), replay.players)
    old = dict(standings.values_list("player", "shown"))
    replay.store()
    moved = {
        player: (old.get(player), new)
        for player, new in standings.values_list("player", "shown")
        if old.get(player) != new
    }
    news.corrected.send(Pool, pool=replay.pool, games=corrected, moved=moved)


@contextmanager
def _collecting() -> Iterator[defaultdict[int, Touched]]:
    pending: defaultdict[int, Touched] = defaultdict(Touched)
    token = _pending.set(pending)
    try:
        yield pending
    finally:
        _pending.reset(token)


def _locked(pending: dict[int, Touched]) -> Iterator[tuple[Pool, Touched]]:
    for pool_id in sorted(pending):
        # A pool can be gone: deleting one touches it on the way.
        if pool := lock_pool(pool_id):
            yield pool, pending[pool_id]
