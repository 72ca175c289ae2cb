"""Reads that cross pools, and so must leave out those that the viewer cannot see."""

from dataclasses import dataclass

from django.db.models import F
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
    ratings = []
    for row in rows:
        system = row.pool.system
        rating = system.prepare(row.state, timezone.localdate()).rating
        shown = None if rating is None else system.shown(rating)
        ratings.append(PoolRating(row.pool, row.player, shown, row.games))
    return ratings


@dataclass(frozen=True)
class PoolCard:
    pool: Pool
    board: Leaderboard
    leaders: list[Place]
    organized: bool


def pool_cards(pools: list[Pool], viewer: Viewer) -> list[PoolCard]:
    boards = [Leaderboard(pool, viewer) for pool in pools]
    return [
        PoolCard(board.pool, board, board.places(board.rows()[:3]), viewer.organizes(board.pool.pk))
        for board in boards
    ]


def latest_results(pools: list[Pool], most: int) -> list[GameLine]:
    by_id = {pool.pk: pool for pool in pools}
    games = Game.objects.standing().filter(pool__in=by_id).order_by("-played_on", "-pk")
    latest = list(games.prefetch_related("white", "black")[:most])
    for game in latest:
        game.pool = by_id[game.pool_id]
    return with_changes(latest)
