"""Telling members when a correction has moved their rating."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from games import bulk
from players.models import Player
from pools.models import Pool

from .models import CorrectionNote

KEPT_FOR = timedelta(days=90)


def leave_notes(
    pool: Pool,
    games: Collection[int],
    moved: Mapping[int, tuple[int | None, int | None]],
    **kwargs: Any,
) -> None:
    claimed = pool.memberships.exclude(player__user=None).values_list("player", flat=True)
    members = [player for player in claimed if player in moved]
    if not members:
        return
    firsts = (pool.games.filter(pk__in=chunk).first() for chunk in bulk.chunks(sorted(games)))
    cause = min(filter(None, firsts), key=lambda game: game.played_on, default=None)
    if cause is None:
        return
    pool.correction_notes.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    CorrectionNote.objects.bulk_create(
        CorrectionNote(
            pool=pool,
            player_id=player,
            game=cause,
            other_games=len(games) - 1,
            old=moved[player][0],
            new=moved[player][1],
        )
        for player in members
    )


def notes_for(player: Player, pools: Collection[Pool]) -> QuerySet[CorrectionNote]:
    """Newest first. A game since moved to another pool may be none of their business."""
    return player.correction_notes.filter(
        pool__in=pools, game__pool=F("pool"), at__gte=timezone.now() - KEPT_FOR
    ).select_related("pool", "game__white", "game__black")
