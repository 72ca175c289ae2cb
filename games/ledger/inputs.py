"""What a replay reads from the database."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import Any

from django.db.models import Min, OuterRef, QuerySet, Subquery

from games import bulk
from games.models import Game
from games.models.derived import STATE_COLUMNS
from games.scoring import WHITE_SCORE
from players.models import Player
from pools.models import OPENING_VALUES, Pool
from pools.systems.base import State
from pools.systems.periods import Played, Unit, periods
from pools.systems.replay import Adjusted

# None stands for everyone in the pool.
Players = Collection[int] | None


def only(rows: QuerySet[Any], players: Players) -> QuerySet[Any]:
    return rows if players is None else rows.filter(player__in=players)


def as_played(games: QuerySet[Game]) -> list[Played]:
    columns = "played_on", "position", "pk", "white", "black", "result", "rated", "event"
    rows = bulk.select(games, *columns, "guest", "guest_rating")
    played = []
    for day, position, pk, white, black, result, rated, event, guest, rating in rows:
        score = WHITE_SCORE.get(result) if rated else None
        game = Played(day, position, pk, white, black, score, event)
        played.append(game.with_guest(guest, rating) if guest else game)
    return played


def periods_between(
    pool: Pool, since: date = date.min, until: date = date.max
) -> list[Sequence[Played]]:
    """The periods that count on or after `since`, a boundary, as they stood on `until`."""
    unit = pool.rulebook.unit
    games = pool.games.not_void().filter(played_on__lte=until)
    recent = games.filter(played_on__gte=since)
    played = as_played(recent)
    if unit is Unit.EVENT:
        # An event that ends after the boundary is rated whole, whenever it began.
        earlier = Game.objects.not_void().filter(event__in=recent.values("event"))
        played = as_played(earlier.filter(played_on__lt=since)) + played
    return [period for period in periods(played, unit) if period[-1].day >= since]


def adjustments_between(pool: Pool, since: date, until: date = date.max) -> list[Adjusted]:
    rows = pool.adjustments.filter(day__range=(since, until))
    return [Adjusted(*row) for row in rows.values_list("day", "pk", "player", "points")]


def boundary(pool: Pool, day: date, events: Iterable[int] | QuerySet[Any] = ()) -> date:
    """Where a replay must start to take in a change on `day` to games of these events."""
    unit = pool.rulebook.unit
    if unit is Unit.EVENT:
        # One game can move the day on which its whole event counts, or split it into months.
        games = Game.objects.filter(event__in=events)
        return min(day, games.aggregate(first=Min("played_on"))["first"] or day)
    return unit.start(day)


def openings(pool: Pool, players: Players) -> dict[int, State]:
    """What each member brought to the pool. A guest brings nothing, and so has no standing."""
    given = read_by(pool, {name: name for name in OPENING_VALUES})
    rows = only(pool.members(), players).values("player", "player__birth_year", *given)
    return {
        row.pop("player"): State(birth_year=row.pop("player__birth_year"), **row) for row in rows
    }


def read_by(pool: Pool, opening: dict[str, Any]) -> dict[str, Any]:
    """A deviation kept from another system would be shown as if it meant something here."""
    uncertain = "deviation" in pool.rulebook.first.reads
    return {name: value for name, value in opening.items() if uncertain or name != "deviation"}


def newcomers(players: Collection[int]) -> dict[int, State]:
    """The openings of players who are not members yet."""
    return {
        player: State(birth_year=birth_year)
        for chunk in bulk.chunks(sorted(players))
        for player, birth_year in Player.objects.filter(pk__in=chunk).values_list(
            "pk", "birth_year"
        )
    }


def resume(states: dict[int, State], lines: QuerySet[Any]) -> dict[int, int]:
    """Bring opening states forward to these stored lines; return each player's line number."""
    numbers = dict.fromkeys(states, 0)
    for player, number, *stored in lines.values_list("player", "number", *STATE_COLUMNS):
        opening = states[player]
        numbers[player] = number
        states[player] = State._make((*stored, opening.floor, opening.birth_year))
    return numbers


def last_lines_before(pool: Pool, since: date, players: Players) -> QuerySet[Any]:
    """`last_lines`, without a search through every history when there can be none."""
    lines = pool.rating_changes
    return (
        last_lines(pool, since, players) if lines.filter(day__lt=since).exists() else lines.none()
    )


def last_lines(pool: Pool, since: date, players: Players) -> QuerySet[Any]:
    lines = pool.rating_changes
    # Excluded rather than filtered, or SQLite may go by the index of days and read every line.
    last = lines.filter(player=OuterRef("player")).exclude(day__gte=since).order_by("-number")
    members = only(pool.memberships.all(), players)
    # By id alone: told the pool as well, SQLite would read every one of its lines.
    return lines.model.objects.filter(pk__in=members.values(line=Subquery(last.values("pk")[:1])))
