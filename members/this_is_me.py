"""Whose week a device shows first. Anyone can say that they are anyone, so it grants nothing."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from games.changes import GameLine
from games.climb import Climb, climb_of
from games.identity.models import Merge
from games.models import Game
from games.overview import latest_of, standings_of
from players.models import Player
from players.viewer import Viewer
from pools.access import Request
from pools.models import Pool
from tournaments.models import Board

from . import boards

COOKIE = "me"
REMEMBERED_FOR = timedelta(days=365)
LONGEST_ID = 18


@dataclass(frozen=True)
class Week:
    player: Player
    pool: Pool
    # None where the pool hides its ratings.
    climb: Climb | None
    next_game: boards.OpenBoard | None
    last_game: GameLine | None

    @property
    def next_opponent(self) -> Player | None:
        return self.next_game.opponent_of(self.player) if self.next_game else None


def my_id(request: Request) -> int | None:
    if claimed := request.viewer.player:
        return claimed.pk
    said = request.COOKIES.get(COOKIE, "")
    if not said.isdecimal() or len(said) > LONGEST_ID:
        return None
    # The cookie keeps the old id, so that it is right again if the merge is undone.
    kept = Merge.objects.filter(merged_id=int(said)).values_list("kept", flat=True)
    return kept.first() or int(said)


def week_of(player_id: int, viewer: Viewer, only: Pool | None = None) -> Week | None:
    """Over all their pools, or `only` one. The rank is in the pool where they last played."""
    standings = [
        each
        for each in standings_of(player_id, viewer)
        if (each.pool == only if only else not each.pool.archived)
    ]
    if not standings:
        return None
    player, pool = standings[0].player, standings[0].pool
    pools = [each.pool for each in standings]
    games = Game.objects.not_void().of(player).filter(pool__in=pools)
    return Week(
        player,
        pool,
        climb_of(player, pool, viewer) if pool.shows_ratings_to(viewer) else None,
        next_game=_next_game(player, pools),
        last_game=next(iter(latest_of(games, pools, 1)), None),
    )


def _next_game(player: Player, pools: list[Pool]) -> boards.OpenBoard | None:
    """Tonight's comes before one that can be played at any time."""
    waiting = [each for each in boards.to_play(player) if each.pool in pools]
    waiting = [each for each in waiting if not each.pool.archived]
    today = Board.objects.open().of(player).dated().filter(played_on=timezone.localdate())
    tonight = set(today.values_list("pk", flat=True)) if len(waiting) > 1 else set()
    return min(waiting, key=lambda board: board.id not in tonight, default=None)
