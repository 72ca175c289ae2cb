"""States at a moment other than now, from the stored lines."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import OuterRef, Subquery

from games.models import Game, RatingChange
from pools.models import Pool
from pools.systems.base import State
from pools.systems.periods import Played
from pools.systems.replay import prepared

from . import inputs
from .writer import MANY_PLAYERS, Replay


def states_on(pool: Pool, day: date) -> dict[int, State]:
    """Every member at the end of `day`, unprepared. A period then open is rated as if it closed."""
    running = pool.games.filter(played_on__gt=day).exclude(event=None).values("event")
    since = inputs.boundary(pool, day + timedelta(days=1), running)
    return Replay(pool, since, until=day).finish().states


def period_of(line: RatingChange, pool: Pool) -> tuple[Sequence[Played], dict[int, State]]:
    """The games rated together with this line's, and their players as they then stood."""
    lines = pool.rating_changes.filter(day=line.day, period=line.period)
    games = inputs.as_played(Game.objects.filter(pk__in=lines.values("game")))
    players = {player for game in games for player in (game.white, game.black)}
    openings = inputs.openings(pool, players if len(players) <= MANY_PLAYERS else None)
    previous = pool.rating_changes.filter(player=OuterRef("player"), number=OuterRef("number") - 1)
    earlier = RatingChange.objects.filter(pk__in=lines.values(line=Subquery(previous.values("pk"))))
    inputs.resume(openings, earlier.exclude(period=line.period))
    return games, prepared(pool.rulebook.on(line.day), games, openings)
