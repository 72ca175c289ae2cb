"""What one day's games did to their players' ratings."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from players.models import Player
from pools.models import Pool
from pools.systems.base import State
from pools.systems.replay import LineKind

from . import ledger
from .changes import Change


@dataclass(frozen=True)
class Mover:
    player: Player
    change: int
    # At the end of the day.
    rating: int


@dataclass(frozen=True)
class PlayerDay:
    """A player's states on either side of a day, as the leaderboard of that day would take them."""

    player: Player
    before: State
    after: State
    # None for someone who began or ended it unrated. An adjustment is no part of it.
    change: int | None
    rating: int | None


def movers(pool: Pool, day: date) -> list[Mover]:
    """Those whose rating it moved, from the biggest gain to the biggest loss."""
    return movers_among(player_days(pool, day))


def movers_among(days: list[PlayerDay]) -> list[Mover]:
    moved = [
        Mover(each.player, each.change, each.rating)
        for each in days
        if each.change and each.rating is not None
    ]
    return sorted(moved, key=lambda mover: (-mover.change, -mover.rating, mover.player.pk))


def player_days(pool: Pool, day: date) -> list[PlayerDay]:
    """Of each member with a game that counted for their rating.

    A month or an event is rated as if it closed on the eve, and again on the day, so a later
    night changes nothing here and the nights of a period add up to its change.
    """
    lines = pool.rating_changes.filter(game__in=pool.games.filter(played_on=day))
    players = Player.objects.filter(pk__in=lines.exclude(kind=LineKind.UNRATED).values("player"))
    if not (by_id := players.in_bulk()):
        return []
    system = pool.rulebook.on(day)
    eve, end = (ledger.states_on(pool, each, by_id) for each in (day - timedelta(days=1), day))
    adjusted: Counter[int] = Counter()
    adjustments = pool.rating_changes.filter(day__gte=day, adjustment__day=day)
    for pk, *ratings in adjustments.values_list("player", "before", "rating"):
        adjusted[pk] += Change.shown_by(system, LineKind.ADJUSTMENT, *ratings).points or 0
    days = []
    for pk, player in by_id.items():
        before, after = system.prepare(eve[pk], day), system.prepare(end[pk], day)
        moved = Change.shown_by(system, LineKind.RATED, before.rating, after.rating)
        change = None if moved.points is None else moved.points - adjusted[pk]
        days.append(PlayerDay(player, before, after, change, moved.after))
    return days
