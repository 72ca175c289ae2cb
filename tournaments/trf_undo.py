"""What each imported TRF did to its tournament, and taking that back."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Max, Min, QuerySet
from django.utils.translation import gettext as _

from games.identity import rows
from games.identity.journal import Journal
from games.importing.models import Import
from games.models import Game

from .models import Board, Tournament


@contextmanager
def recorded(tournament: Tournament, source: Import, *, new: bool) -> Iterator[None]:
    """Keeps with the import whatever changes meanwhile."""
    before = {} if new else rows.around({Tournament: [tournament.pk]})
    yield
    after = {} if new else rows.around({Tournament: [tournament.pk]})
    source.tournament = tournament.pk
    if new or before != after:
        change = {
            "journal": None if new else vars(Journal.between(before, after)),
            "rounds": tournament.rounds.count(),
            "last_game": source.pool.games.aggregate(pk=Max("pk", default=0))["pk"],
        }
        source.tournament_changes = [change]


def undo_import(
    source: Import, games: QuerySet[Game], events: Collection[int], **kwargs: Any
) -> None:
    """`games` and `events` are about to be deleted."""
    tournaments = source.pool.tournaments
    if tournament := tournaments.filter(pk=source.tournament or 0).first():
        later = source.pool.imports.filter(tournament=tournament.pk, pk__gt=source.pk)
        if heir := later.last():
            # The later file would have done all this itself.
            heir.tournament_changes = source.tournament_changes + heir.tournament_changes
            heir.save()
            heir.events.add(*source.events.all())
        elif source.tournament_changes:
            _revert(tournament, source.tournament_changes, games)
    # Some tournaments come from imports that kept no such record.
    recorded_ones = source.pool.imports.exclude(pk=source.pk).exclude(tournament=None)
    touched = tournaments.filter(rounds__boards__game__in=games) | tournaments.filter(
        event__in=events
    )
    others = tournaments.filter(pk__in=touched.values("pk"), imported=True)
    for tournament in others.exclude(pk__in=recorded_ones.values("tournament")):
        first = _games_of(tournament).aggregate(pk=Min("pk", default=0))["pk"]
        if source.events.filter(tournaments=tournament).exists() or games.filter(pk=first).exists():
            _remove(tournament, games, games.aggregate(pk=Min("pk", default=0))["pk"])
    Board.objects.filter(game__in=games).update(game=None, earlier_result="", ratings_only=False)


def _revert(tournament: Tournament, changes: list[dict[str, Any]], games: QuerySet[Game]) -> None:
    """Where play has gone on, a later file takes back only its results."""
    last_game = changes[0]["last_game"]
    if changes[0]["journal"] is None:
        _remove(tournament, games, last_game)
    elif tournament.rounds.count() <= changes[-1]["rounds"] and not _has_gone_on(
        tournament, games, last_game
    ):
        with suppress(ValidationError):
            for change in reversed(changes):
                Journal(**change["journal"]).revert()


def _remove(tournament: Tournament, games: QuerySet[Game], last_game: int) -> None:
    if _has_gone_on(tournament, games, last_game):
        raise ValidationError(
            _("“%(name)s” has gone on since this import. Delete that tournament first."),
            params={"name": tournament.name},
        )
    tournament.delete()


def _has_gone_on(tournament: Tournament, games: QuerySet[Game], last_game: int) -> bool:
    return _games_of(tournament).filter(pk__gt=last_game).exclude(pk__in=games).exists()


def _games_of(tournament: Tournament) -> QuerySet[Game]:
    return tournament.pool.games.not_void().filter(board__round__tournament=tournament)
