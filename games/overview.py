"""Reads that cross pools, and so must leave out those that the viewer cannot see."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

from players.models import Player
from players.viewer import Viewer
from pools.models import Pool

from .changes import GameLine, with_changes
from .leaderboard import Leaderboard, ranked_in
from .models import Game, Standing


@dataclass(frozen=True)
class PoolRating:
    pool: Pool
    player: Player
    rating: int | None
    games: int


def standings_of(player_id: int, viewer: Viewer) -> list[PoolRating]:
    """A player's rating in each of their pools, the one where they last played first."""
    rows = (
        Standing.objects.filter(player=player_id, pool__in=Pool.objects.visible_to(viewer))
        .select_related("pool", "player")
        .prefetch_related("pool__rules")
        .order_by(F("last_played").desc(nulls_last=True), "pool")
    )
    today = timezone.localdate()
    return [
        PoolRating(row.pool, row.player, row.pool.system.shown_on(row.state, today), row.games)
        for row in rows
    ]


@dataclass(frozen=True)
class Leader:
    rank: int | None
    player: Player
    rating: int | None
    provisional: bool


def leaders(pools: list[Pool], viewer: Viewer, most: int) -> dict[Pool, list[Leader]]:
    """The top of each leaderboard, in two queries however many pools there are."""
    in_pools = Standing.objects.filter(pool__in=pools).exclude(last_played=None)
    latest = dict(in_pools.values_list("pool").annotate(Max("last_played")))
    tops = (
        pool.standings.filter(ranked_in(pool, latest.get(pool.pk))).order_by("-shown")[:most]
        for pool in pools
    )
    rows = Standing.objects.filter(_in_any(tops)).select_related("player")
    rows = rows.order_by("-shown", viewer.sort_key("player__"))
    return {
        pool: _reordered_by_idleness(pool, viewer, most)
        if pool.system.decays
        else _as_stored(pool, [row for row in rows if row.pool_id == pool.pk])
        for pool in pools
    }


def _as_stored(pool: Pool, rows: list[Standing]) -> list[Leader]:
    system, ratings = pool.system, [row.shown for row in rows]
    return [
        Leader(
            ratings.index(row.shown) + 1,
            row.player,
            row.shown,
            system.is_provisional(system.prepare(row.state, timezone.localdate())),
        )
        for row in rows
    ]


def _reordered_by_idleness(pool: Pool, viewer: Viewer, most: int) -> list[Leader]:
    board = Leaderboard(pool, viewer)
    places = board.places(board.rows()[:most])
    return [Leader(place.rank, place.player, place.rating, place.provisional) for place in places]


def latest_results(pools: list[Pool], most: int) -> list[GameLine]:
    """A few from each pool, so that a busy one does not crowd out the rest."""
    by_id = {pool.pk: pool for pool in pools}
    each = max(3, most // max(len(pools), 1))
    games = Game.objects.filter(_in_any(pool.games.not_void().reverse()[:each] for pool in pools))
    games = games.select_related("white", "black").order_by("-played_on", "pool", "-position")
    latest = list(games[:most])
    for game in latest:
        game.pool = by_id[game.pool_id]
    return with_changes(latest)


def _in_any(queries: Iterable[QuerySet[Any]]) -> Q:
    return reduce(or_, (Q(pk__in=query.values("pk")) for query in queries), Q(pk__in=[]))
