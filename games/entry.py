"""Entering and correcting games."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import F

from players.models import Player
from pools.models import Pool
from pools.roster import enrol

from . import ledger
from .models import Event, Game, Submission


@dataclass(frozen=True)
class NewGame:
    white: Player
    black: Player
    result: str
    rated: bool = True


def enter_games(
    pool: Pool,
    day: date,
    games: Iterable[NewGame],
    event_name: str = "",
    submission: Submission | None = None,
) -> list[Game]:
    """Add games after the day's others, and any players who are new, with one replay."""
    with ledger.batch(pool):
        event = named_event(pool, event_name)
        return [
            pool.games.create(
                white=enrol(pool, game.white),
                black=enrol(pool, game.black),
                result=game.result,
                rated=game.rated,
                played_on=day,
                event=event,
                submission=submission,
            )
            for game in games
        ]


def already_reported(pool: Pool, day: date, games: Iterable[NewGame]) -> list[Game]:
    """That day's games between the same players which came in as members' reports."""
    pairs = {frozenset((game.white.pk, game.black.pk)) for game in games}
    reported = pool.games.standing().filter(played_on=day, reports__isnull=False).distinct()
    return [
        game
        for game in reported.select_related("white", "black")
        if frozenset((game.white_id, game.black_id)) in pairs
    ]


def named_event(pool: Pool, name: str) -> Event | None:
    if not name:
        return None
    return pool.events.filter(name__iexact=name).last() or pool.events.create(name=name)


def place_before(game: Game, successor: Game | None) -> None:
    """Give `game`, still to be saved, the place before another of its day, or else the last."""
    day = game.pool.games.filter(played_on=game.played_on).exclude(pk=game.pk)
    if successor is None:
        last = day.last()
        game.position = last.position + 1 if last else 1
        return
    game.position = day.get(pk=successor.pk).position
    # Their order among themselves stays, so these need no entry in the log. The version goes up
    # because a form opened earlier would put the old position back.
    day.filter(position__gte=game.position).update(
        position=F("position") + 1, version=F("version") + 1
    )
    ledger.touch(game.pool_id, game.played_on, game.event_id)
