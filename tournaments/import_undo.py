"""What each imported file did to its tournament, and taking that back."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Max, Min, Model, QuerySet
from django.utils.translation import gettext as _

from games.identity import rows
from games.identity.journal import Journal
from games.importing.models import Import, in_runs
from games.models import Game

from . import lifecycle
from .models import Board, Bye, Entry, Round, Tournament

_BYE = Bye._meta.label_lower


@contextmanager
def recorded(
    tournament: Tournament, source: Import, *, new: bool = False, **results: Mapping[Any, Any]
) -> Iterator[None]:
    """Keeps with the import whatever changes meanwhile.

    A file of results adds `games`, as {id: [event, round] before}, and all of its `absences`.
    """
    before = {} if new else rows.around({Tournament: [tournament.pk]})
    yield
    after = {} if new else rows.around({Tournament: [tournament.pk]})
    source.tournament = tournament.pk
    if new or results or before != after:
        change = {
            "journal": None if new else vars(Journal.between(before, after)),
            "rounds": tournament.rounds.count(),
            "last_game": source.pool.games.aggregate(pk=Max("pk", default=0))["pk"],
        }
        source.tournament_changes = [change | results]


def undo_import(
    source: Import, games: QuerySet[Game], events: Collection[int], **kwargs: Any
) -> None:
    """`games` and `events` are about to be deleted."""
    tournaments = source.pool.tournaments
    if tournament := tournaments.filter(pk=source.tournament or 0).first():
        later = source.pool.imports.filter(tournament=tournament.pk, pk__gt=source.pk)
        changes = source.tournament_changes
        if changes and all("games" in change for change in changes):
            _take_out_results(tournament, source, later, games)
        if heir := later.last():
            # The later file would have done all this itself.
            heir.tournament_changes = source.tournament_changes + heir.tournament_changes
            heir.save()
            heir.events.add(*source.events.all())
        elif not all("games" in change for change in changes):
            _revert(tournament, changes, games)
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


def _take_out_results(
    tournament: Tournament, source: Import, later: QuerySet[Import], games: QuerySet[Game]
) -> None:
    """What a later file has too stays, and so does whatever later play rests on."""
    changes = source.tournament_changes
    homes = {int(pk): home for change in changes for pk, home in change["games"].items()}
    shared = {pk for heir in later for pk in in_runs(heir.games_had, sorted(homes))}
    for change in changes:
        change["games"] = {pk: home for pk, home in change["games"].items() if int(pk) in shared}
    leaving = {pk: home for pk, home in homes.items() if pk not in shared}
    journals = [Journal(**change["journal"]) for change in changes]

    def made(model: type[Model]) -> QuerySet[Any]:
        label = model._meta.label_lower
        ids = [pk for journal in journals for kind, pk in journal.added if kind == label]
        return model._base_manager.filter(pk__in=ids)

    Board.objects.filter(round__tournament=tournament, game__in=leaving).update(
        game=None, earlier_result="", ratings_only=False
    )
    _send_home(tournament, leaving)
    has_gone_on = later.exists() or _has_gone_on(tournament, games, changes[-1]["last_game"])
    said_later = {
        key
        for heir in later
        for each in heir.tournament_changes
        for key in each.get("absences", ())
    }
    for bye in made(Bye):
        if f"{bye.entry_id}:{bye.round}" not in said_later:
            bye.delete()
    for change in changes:
        change["absences"] = {k: why for k, why in change["absences"].items() if k in said_later}
    # A schedule or a draw stays whole.
    if not (tournament.format.any_order and has_gone_on):
        (made(Board).filter(game=None) if has_gone_on else made(Board)).delete()
        _remove_unused(tournament, made(Round), made(Entry))
    if later.exists():
        return
    has_gone_on |= tournament.rounds.count() > changes[-1]["rounds"]
    has_gone_on |= made(Round).exists() or made(Entry).exists()
    for journal in reversed(journals):
        if has_gone_on:
            journal.edits = [edit for edit in journal.edits if edit["model"] == _BYE]
            journal.added, journal.removed = [], []
        with suppress(ValidationError):
            journal.revert()
    # In a draw, a gap is a bye.
    for number, entry in enumerate(
        () if tournament.format.has_bracket else tournament.entries.all(), 1
    ):
        if entry.number > number:
            Entry.objects.filter(pk=entry.pk).update(number=number)


def _send_home(tournament: Tournament, homes: Mapping[int, list[Any]]) -> None:
    """Each game has its event and its round as before, unless it has been moved since."""
    events = set(tournament.pool.events.values_list("pk", flat=True))
    for game in tournament.pool.games.filter(pk__in=homes, event=tournament.event_id):
        event, round_ = homes[game.pk]
        lifecycle.move_games([game], event if event in events else None)
        Game.objects.filter(pk=game.pk).update(round=round_)


def _remove_unused(
    tournament: Tournament, rounds: QuerySet[Round], entries: QuerySet[Entry]
) -> None:
    byes = Bye.objects.filter(entry__tournament=tournament)
    for round_ in rounds.order_by("-number"):
        # Later rounds keep their numbers, so an empty one stays before them.
        holds_a_place = tournament.rounds.filter(number__gt=round_.number).exists()
        is_used = round_.boards.exists() or byes.filter(round=round_.number).exists()
        if not is_used and (tournament.format.takes_any_game or not holds_a_place):
            round_.delete()
    games = tournament.pool.games.filter(event=tournament.event_id or 0)
    playing = {pk for sides in games.values_list("white", "black") for pk in sides}
    for entry in entries:
        if entry.player_id not in playing and not rows.has_dependants(Entry, entry.pk):
            entry.delete()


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
