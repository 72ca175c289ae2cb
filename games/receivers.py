"""Tells the ledger and the change log of every save and delete, wherever it came from."""

from datetime import date
from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from players.models import Player
from players.tracked import Tracked
from pools.models import Membership, Pool, Rules

from . import changelog, ledger
from .models import Adjustment, Event, Game, LogEntry, Standing


def _touch(row: Tracked) -> None:
    match row:
        case Game():
            ledger.touch(row.pool_id, row.played_on, row.event_id)
        case Adjustment():
            ledger.touch(row.pool_id, row.day)
        case Rules():
            ledger.touch(row.pool_id)
        case Membership():
            ledger.touch_player(row.pool_id, row.player_id)


def saved(instance: Tracked, raw: bool, **kwargs: Any) -> None:
    if raw:
        return
    with ledger.batch():
        changelog.record_save(instance)
        _touch(instance)
        if instance.stored:
            _touch(instance.stored)
        if isinstance(instance, Game) and instance.stored:
            _note_game(instance, ledger.Cause.CORRECTED)
        elif isinstance(instance, Game) and instance.pool.games.after(instance.played_on).exists():
            _note_game(instance, ledger.Cause.LATE)


def _note_game(game: Game, cause: ledger.Cause) -> None:
    ledger.touch_game(game.pool_id, game.pk, game.played_on, cause, game.event_id)


def deleted(instance: Tracked, **kwargs: Any) -> None:
    changelog.record_delete(instance)
    if isinstance(instance, Game):
        _note_game(instance, ledger.Cause.DELETED)
    else:
        _touch(instance)


Tracked.around_deletion = ledger.batch
for model in (Game, Adjustment, Rules, Membership, Event, Player, Pool):
    post_save.connect(saved, model)
    post_delete.connect(deleted, model)


@receiver(post_save, sender=Player)
def birth_year_changed(instance: Player, **kwargs: Any) -> None:
    if instance.stored and instance.stored.birth_year != instance.birth_year:
        with ledger.batch():
            for pool_id in instance.memberships.values_list("pool", flat=True):
                ledger.touch_player(pool_id, instance.pk)


@receiver(post_delete, sender=Event)
def event_deleted(instance: Event, **kwargs: Any) -> None:
    # Its games have already forgotten it, so their dates cannot be asked for.
    ledger.touch(instance.pool_id, date.min)


@receiver(post_delete, sender=Pool)
def pool_deleted(instance: Pool, **kwargs: Any) -> None:
    instance.rating_changes.all().delete()
    Standing.objects.filter(pool=instance.pk).delete()
    LogEntry.objects.filter(pool=instance.pk).delete()
