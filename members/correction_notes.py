"""Telling members when a change to an old game has moved their rating."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.ledger import Cause
from players.models import Player
from pools.models import Pool

from .models import CorrectionNote

KEPT_FOR = timedelta(days=90)


def leave_notes(
    pool: Pool,
    corrected: Mapping[int, tuple[date, Cause]],
    moved: Mapping[int, tuple[int | None, int | None]],
    **kwargs: Any,
) -> None:
    claimed = pool.memberships.exclude(player__user=None).values_list("player", flat=True)
    if not moved or not (members := [player for player in claimed if player in moved]):
        return
    first = min(corrected, key=lambda pk: (corrected[pk][0], pk))
    (day, cause), game = corrected[first], pool.games.filter(pk=first).first()
    pool.correction_notes.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    CorrectionNote.objects.bulk_create(
        CorrectionNote(
            pool=pool,
            player_id=player,
            game=game,
            cause=cause.value if game else Cause.DELETED.value,
            played_on=None if game else day,
            other_games=len(corrected) - 1,
            old=moved[player][0],
            new=moved[player][1],
        )
        for player in members
    )


def notes_for(player: Player, pools: Collection[Pool]) -> QuerySet[CorrectionNote]:
    """Newest first. A game since moved to another pool may be none of their business."""
    return player.correction_notes.filter(
        Q(game=None) | Q(game__pool=F("pool")), pool__in=pools, at__gte=timezone.now() - KEPT_FOR
    ).select_related("pool", "game__white", "game__black")
