"""What happens to games and players elsewhere, as it bears on tournaments."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from games import signals
from games.importing.models import Import
from games.models import Event, Game
from games.reading import trf
from players.models import Player
from pools.models import Pool

from . import merging, results, trf_import, trf_undo


@receiver(post_save, sender=Game)
def game_saved(instance: Game, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw and instance.event_id:
        results.fill_board(instance)


@receiver(signals.tournament_imported)
def tournament_imported(
    source: Import,
    tournament: trf.TournamentFile,
    players: Mapping[int, Player],
    games: trf_import.GameIds,
    event: Event | None,
    **kwargs: Any,
) -> None:
    trf_import.import_tournament(source, tournament, players, games, event)


@receiver(signals.undoing_import)
def undoing_import(
    source: Import, games: QuerySet[Game], events: Collection[int], **kwargs: Any
) -> None:
    trf_undo.undo_import(source, games, list(events))


@receiver(signals.merging)
def merging_players(kept: Player, merged: Player, **kwargs: Any) -> None:
    merging.combine_entries(kept, merged)


@receiver(signals.moving_games)
def moving_games(
    pool: Pool, games: Collection[int], source: Player, target: Player, **kwargs: Any
) -> None:
    merging.follow_games(pool, games, source, target)
