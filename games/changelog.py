"""Writing the change log."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.contrib.auth.models import User

from players.models import Player
from players.tracked import Tracked
from pools.facts import stored
from pools.models import Pool
from pools.systems.words import Words

from .models import Game, LogEntry

Action = LogEntry.Action

_author: ContextVar[User | None] = ContextVar("author", default=None)
_summarized: ContextVar[bool] = ContextVar("summarized", default=False)


@contextmanager
def acting_as(user: User | None) -> Iterator[None]:
    token = _author.set(user)
    try:
        yield
    finally:
        _author.reset(token)


@contextmanager
def muted() -> Iterator[None]:
    """Log no single rows: for an operation on many, which is logged once by `record`."""
    token = _summarized.set(True)
    try:
        yield
    finally:
        _summarized.reset(token)


def record(pool: Pool | None, fact: Words, player: Player | None = None, reason: str = "") -> None:
    """Log an operation on many rows. The fact holds no player's name: `player` says who."""
    LogEntry.objects.create(
        pool=pool,
        user=_author.get(),
        action=Action.DID,
        fact=stored(fact),
        player=player,
        reason=reason,
    )


def record_save(row: Tracked) -> None:
    new = _values(row)
    if row.stored is None:
        _write(row, Action.ADDED, {key: [None, value] for key, value in new.items() if value})
        return
    old = _values(row.stored)
    changes = {key: [old[key], value] for key, value in new.items() if value != old[key]}
    if list(changes) == ["voided"]:
        _write(row, Action.VOIDED if new["voided"] else Action.RESTORED, {})
    elif changes:
        _write(row, Action.CHANGED, changes)


def record_delete(row: Tracked) -> None:
    if isinstance(row, Player):
        # The entries that lost their player to this deletion would keep the name for ever.
        LogEntry.objects.filter(pool=None, player=None, subject="players.player").delete()
        return
    changes = {key: [value, None] for key, value in _values(row).items() if value}
    _write(row, Action.DELETED, changes)


def _values(row: Tracked) -> dict[str, Any]:
    return {
        field.name: field.value_from_object(row)
        for field in row._meta.concrete_fields
        if field.editable and field.name != "id"
    }


def _write(row: Tracked, action: str, changes: dict[str, list[Any]]) -> None:
    if _summarized.get():
        return
    exists = action != Action.DELETED
    entry = LogEntry(
        pool_id=row.pk if isinstance(row, Pool) else getattr(row, "pool_id", None),
        user=_author.get(),
        action=action,
        subject=row._meta.label_lower,
        changes=changes,
        reason=row.change_reason,
    )
    if exists:
        entry.game_id = row.pk if isinstance(row, Game) else None
        entry.player_id = row.pk if isinstance(row, Player) else getattr(row, "player_id", None)
    entry.save()
    if action == Action.CHANGED and "pool" in changes:
        # The pool that lost it has a right to know too.
        entry.pk, entry.pool_id = None, changes["pool"][0]
        entry.save()
