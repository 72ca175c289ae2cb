"""Reads that cross pools, and so must leave out those that the viewer cannot see."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from players.models import Player
from players.viewer import Viewer
from pools.models import Pool

from .changes import GameLine, with_changes
from .leaderboard import Leaderboard, Place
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


def leaders(pool: Pool, viewer: Viewer, most: int) -> list[Place]:
    if not pool.shows_ratings_to(viewer):
        return []
    board = Leaderboard(pool, viewer)
    return board.places(board.rows()[:most])


def latest_results(pools: list[Pool], most: int) -> list[GameLine]:
    """A few from each pool, so that a busy one does not crowd out the rest."""
    each = max(3, most // max(len(pools), 1))
    tops = (Q(pk__in=pool.games.not_void().reverse().values("pk")[:each]) for pool in pools)
    return latest_of(Game.objects.filter(reduce(or_, tops, Q(pk__in=[]))), pools, most)


def latest_of(games: QuerySet[Game], pools: Iterable[Pool], most: int) -> list[GameLine]:
    """`pools` are those of the games, with their rules fetched."""
    by_id = {pool.pk: pool for pool in pools}
    latest = games.select_related("white", "black").order_by("-played_on", "pool", "-position")[
        :most
    ]
    for game in latest:
        game.pool = by_id[game.pool_id]
    return with_changes(latest)
