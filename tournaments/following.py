"""A change to a game, wherever it is made, as it bears on the tables."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q

from games import ledger
from games.models import Game
from pools.models import Pool

from .format import chart_of
from .models import Board, Round, Tournament, formats_with

MOST_TOLD = 6


class TableChange(NamedTuple):
    """For templates/parts/preview.html."""

    pool_id: int
    title: str
    heading: str
    # The largest moves: a name, the place before and after, and the points before and after.
    lines: list[tuple[str, int | None, int | None, str, str]]
    others: int


def tell_formats(pool: Pool, since: date, **kwargs: Any) -> None:
    followers = pool.tournaments.filter(kind__in=formats_with("follows_its_games"))
    # What follows takes longer to build than a game takes to rate.
    if not followers.exists():
        return
    # One whose games were all just deleted has none left to be known by.
    has_games = Exists(pool.games.filter(event=OuterRef("event"), played_on__gte=since))
    has_rounds = Exists(Round.objects.filter(tournament=OuterRef("pk")))
    boards = Board.objects.filter(round__tournament=OuterRef("pk"))
    has_boards = Exists(boards.open_or_played(since))
    for tournament in followers.filter(has_games | has_boards | (Q(finished=False) & has_rounds)):
        tournament.format.games_changed(tournament, since)


def watch_tables(instance: Game, **kwargs: Any) -> None:
    """Before a game is saved or deleted, so that its preview can say what becomes of them."""
    if not ledger.is_watched():
        return
    events = {instance.event_id, instance.stored and instance.stored.event_id} - {None}
    theirs = Q(event__in=events) | Q(rounds__boards__game=instance.pk or 0)
    for tournament in Tournament.objects.competitions().filter(theirs).distinct():
        watch_table(tournament)


def watch_table(tournament: Tournament) -> None:
    ledger.compare(tournament, partial(_before, tournament))


def _before(tournament: Tournament) -> Callable[[], TableChange | None]:
    was = {line.entry.player_id: line for line in chart_of(tournament).table().lines}

    def changes() -> TableChange | None:
        table = chart_of(tournament).table()
        shown = table.columns[0].shown
        pairs = [(was.get(line.entry.player_id), line) for line in table.lines]
        moved = [
            (old, new)
            for old, new in pairs
            if old and (old.place, old.points) != (new.place, new.points)
        ]
        moved.sort(
            key=lambda pair: (
                -abs((pair[0].place or 0) - (pair[1].place or 0)),
                -abs(pair[0].points - pair[1].points),
            )
        )
        lines = [
            (new.entry.player.name, old.place, new.place, shown(old.points), shown(new.points))
            for old, new in moved[:MOST_TOLD]
        ]
        heading, others = str(table.columns[0].short), len(moved) - len(lines)
        change = TableChange(tournament.pool_id, str(tournament), heading, lines, others)
        return change if lines else None

    return changes
