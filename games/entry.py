"""Entering and correcting games."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy

from django.db.models import F

from players import names
from pools.models import Pool
from pools.roster import enrol

from . import ledger
from .models import Event, Game, Reason
from .repeats import Answers, Decision, Undecided, same_outcome


def record_games(
    games: Sequence[Game], suspects: Callable[[Game], Iterable[Game]], answers: Answers
) -> list[Game]:
    """Add games, and any players who are new, unless the pool has those games already.

    `suspects` gives the stored games that a new one may be. Raises Undecided, and saves nothing,
    until `answers` settles each. Returns the stored game that each turned out to be.
    """
    with ledger.batch():
        found = [[old for old in suspects(new) if old.pk not in answers.distinct] for new in games]
        known = _pair_off(games, found)
        decisions = [
            answers.ask(new, old) if old else Decision.ADD
            for new, old in zip(games, known, strict=True)
        ]
        if "" in decisions:
            raise Undecided
        return [_record(*each) for each in zip(games, known, decisions, strict=True)]


def _pair_off(games: Sequence[Game], found: list[list[Game]]) -> list[Game | None]:
    """A stored game stands for one new game at most: first for one that agrees with it."""
    known: list[Game | None] = [None] * len(games)
    for must_agree in (True, False):
        for at, game in enumerate(games):
            fitting = (
                old
                for old in sorted(found[at], key=lambda old: -old.pk)
                if same_outcome(game, old) or not must_agree
            )
            known[at] = known[at] or next((old for old in fitting if old not in known), None)
    return known


def _record(game: Game, known: Game | None, decision: str) -> Game:
    if known and decision == Decision.KEEP:
        return known
    if known and decision == Decision.CORRECT:
        known = copy(known)
        for name in ("white", "black", "result", "score", "rated"):
            setattr(known, name, getattr(game, name))
        known.change_reason = game.change_reason or Reason.ENTERED_AGAIN
        game = known
    game.white, game.black = enrol(game.pool, game.white), enrol(game.pool, game.black)
    game.save()
    return game


def event_key(name: str) -> str:
    return names.tidy(name).casefold()


def named_event(pool: Pool, name: str) -> Event | None:
    if not name:
        return None
    # Not in the query, as SQLite tells É from é.
    wanted = event_key(name)
    events = pool.events.order_by("-pk")
    known = (event for event in events if event_key(event.name) == wanted)
    return next(known, None) or pool.events.create(name=name)


def place_before(game: Game, successor: Game | None) -> None:
    """Give `game`, still to be saved, the place before another of its day, or else the last."""
    day = game.pool.games.filter(played_on=game.played_on).exclude(pk=game.pk)
    if successor is None:
        last = day.last()
        game.position = last.position + 1 if last else 1
        return
    game.position = day.get(pk=successor.pk).position
    # Their order among themselves stays, so these need no entry in the log. The version goes up
    # because a copy read earlier would put the old position back.
    day.filter(position__gte=game.position).update(
        position=F("position") + 1, version=F("version") + 1
    )
    ledger.touch(game.pool_id, game.played_on, game.event_id)
