"""Collects what a transaction has touched, so that each pool is replayed once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from games import bulk, news
from players.lock import writing
from players.models import Player
from pools.models import Pool
from pools.systems.base import State, System

from . import inputs
from .writer import MANY_PLAYERS, Replay


class Cause(StrEnum):
    """How a game came to change ratings that were already worked out."""

    CORRECTED = auto()
    LATE = auto()
    DELETED = auto()


@dataclass
class Touched:
    since: date = date.max
    events: set[int] = field(default_factory=set)
    # Those whose opening values changed, which matters from their first line on.
    players: set[int] = field(default_factory=set)
    # By game: its date, and what happened to it.
    corrected: dict[int, tuple[date, Cause]] = field(default_factory=dict)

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


@dataclass
class Effects:
    """What a change does besides itself."""

    moves: list[Move] = field(default_factory=list)
    # Sentences from the apps above.
    remarks: list[str] = field(default_factory=list)
    # What `compare` found to differ: competitions' tables.
    tables: list[Any] = field(default_factory=list)


_pending: ContextVar[defaultdict[int, Touched] | None] = ContextVar("pending", default=None)
Afterwards = Callable[[], object]
_comparisons: ContextVar[dict[object, Afterwards] | None] = ContextVar("comparisons", default=None)


def is_watched() -> bool:
    return _comparisons.get() is not None


def compare(subject: object, look: Callable[[], Afterwards]) -> None:
    """While a change is watched, `look` once. What that returns is called at the end."""
    if (comparisons := _comparisons.get()) is not None and subject not in comparisons:
        comparisons[subject] = look()


def touch(pool_id: int, since: date = date.min, event: int | None = None) -> None:
    """Say that something dated `since` has changed. Signals do; so must a bulk write."""
    with _batch() as pending:
        touched = pending[pool_id]
        touched.since = min(touched.since, since)
        if event is not None:
            touched.events.add(event)


def touch_game(pool_id: int, game_id: int, day: date, cause: Cause, event: int | None) -> None:
    """`touch`, for a change of which the members whom it moves are told."""
    with _batch() as pending:
        touch(pool_id, day, event)
        pending[pool_id].corrected[game_id] = day, cause


def touch_player(pool_id: int, player_id: int) -> None:
    with _batch() as pending:
        pending[pool_id].players.add(player_id)


@contextmanager
def batch(*pools: Pool) -> Iterator[None]:
    """One transaction under the write lock, with one replay of each pool touched at its end.

    These pools are read again once it has the lock.
    """
    with writing():
        for pool in pools if _pending.get() is None else ():
            pool.refresh_from_db()
            vars(pool).pop("rulebook", None)
        with _batch():
            yield


@contextmanager
def watched(*pools: Pool) -> Iterator[Effects]:
    """A batch that afterwards says what it did. Name any pool whose rules it may change."""
    with _watching(pools, _store) as effects:
        yield effects


@contextmanager
def preview(*pools: Pool) -> Iterator[Effects]:
    """The same, rolled back."""
    with writing():
        with _watching(pools, _rehearse) as effects:
            yield effects
        transaction.set_rollback(True)


@contextmanager
def _watching(
    pools: Iterable[Pool], run: Callable[[Replay, Touched], list[str]]
) -> Iterator[Effects]:
    effects = Effects()
    with writing():
        old_rules = {pool.pk: Pool.objects.get(pk=pool.pk).system for pool in pools}
        comparisons: dict[object, Afterwards] = {}
        with _collecting() as pending, _set(_comparisons, comparisons):
            yield effects
        for pool, touched in _touched_pools(pending):
            replay = touched.replay(pool)
            standings = inputs.only(pool.standings.all(), replay.players)
            old_states = {row.player_id: row.state for row in standings}
            effects.remarks += run(replay, touched)
            effects.moves += _moves(replay, old_states, old_rules.get(pool.pk, pool.system))
        effects.tables += filter(None, (afterwards() for afterwards in comparisons.values()))
    effects.moves.sort(key=lambda move: (-abs(move.change or 0), -(move.new or 0), move.player.pk))


def _moves(replay: Replay, old_states: dict[int, State], old_system: System) -> Iterator[Move]:
    pool = replay.pool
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
    with writing():
        with _collecting() as pending:
            yield pending
        for pool, touched in _touched_pools(pending):
            _store(touched.replay(pool), touched)


def _store(replay: Replay, touched: Touched) -> list[str]:
    pool = replay.pool
    shown = inputs.only(pool.standings.all(), replay.players).values_list("player", "shown")
    old = dict(shown) if touched.corrected else {}
    replay.store()
    new = dict(shown.all()) if touched.corrected else {}
    moved = {pk: (old.get(pk), rating) for pk, rating in new.items() if old.get(pk) != rating}
    return news.sentences(
        news.changed, pool=pool, since=replay.since, corrected=touched.corrected, moved=moved
    )


def _rehearse(replay: Replay, touched: Touched) -> list[str]:
    """Storing takes as long again as replaying, so it is left to any listener who needs it."""
    store = cache(replay.store)
    remarks = news.sentences(news.previewing, pool=replay.pool, since=replay.since, store=store)
    replay.finish()
    return remarks


def _collecting() -> AbstractContextManager[defaultdict[int, Touched]]:
    return _set(_pending, defaultdict(Touched))


@contextmanager
def _set(variable: ContextVar[Any], value: Any) -> Iterator[Any]:
    token = variable.set(value)
    try:
        yield value
    finally:
        variable.reset(token)


def _touched_pools(pending: dict[int, Touched]) -> list[tuple[Pool, Touched]]:
    # A pool can be gone: deleting one touches it on the way.
    return [(pool, pending[pool.pk]) for pool in Pool.objects.filter(pk__in=pending).order_by("pk")]
