"""Who stands where in a pool, now or on any date."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import (
    Case,
    Count,
    DateField,
    Exists,
    F,
    Max,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
)
from django.db.models.functions import Cast
from django.utils import timezone

from players import names
from players.models import Player
from players.viewer import Viewer
from pools.models import Membership, Pool
from pools.systems.base import State
from pools.systems.replay import ADJUSTMENT, RATED

from . import ledger
from .models import Game, RatingChange, Standing
from .models.derived import STATE_COLUMNS

# Both are counted back from the pool's latest game, so a summer break empties no leaderboard.
IDLE_AFTER = timedelta(days=365)
RECENT = timedelta(days=30)
TREND_LINES = 15

# They also have `name_order`, `archived` and `established`.
StandingRows = QuerySet[Standing] | list[Standing]


@dataclass(frozen=True)
class Place:
    player: Player
    rank: int | None
    rating: int | None
    provisional: bool
    deviation: int | None
    state: State


def _active_from(pool: Pool, day: date | Subquery) -> Q:
    archived = pool.memberships.filter(archived=True).values("player")
    listed = Q(last_played=None, player__in=_established(pool).values("player"))
    active = Q(last_played__gte=day) | (listed & ~Q(Exists(_games_before(pool, day))))
    return active & Q(shown__isnull=False) & ~Q(player__in=archived)


def _established(pool: Pool) -> QuerySet[Membership]:
    """Those who brought a rating that has games behind it, or needs none under the pool's rules.

    Until they play, they count as idle since the pool's first game.
    """
    system, rated = pool.rulebook.first, pool.memberships.exclude(rating=None)
    if not system.is_provisional(system.prepare(State(rating=1500), timezone.localdate())):
        return rated
    return rated.filter(Q(games__gt=0) | Q(deviation__isnull=False))


def _games_before(pool: Pool, day: date | Subquery) -> QuerySet[Game]:
    return pool.games.not_void().filter(played_on__lt=day)


class Leaderboard:
    """Today's is read a page at a time from the stored standings.

    One for an earlier date, or one that idleness reorders, is worked out whole, as the same rows.
    """

    def __init__(self, pool: Pool, viewer: Viewer, as_of: date | None = None) -> None:
        self.pool = pool
        self.viewer = viewer
        self.day = as_of or timezone.localdate()
        self.system = pool.rulebook.on(self.day)
        self._is_past = self.day < timezone.localdate()
        self._is_stored = not self._is_past and not self.system.decays

    def rows(self, ranked: bool = True) -> StandingRows:
        """Best first. `places` makes a page of them ready to show."""
        if not self._is_stored:
            return [row for row in self._worked_out if self._is_ranked(row) == ranked]
        rows = self._standings().filter(self._ranked if ranked else ~self._ranked)
        return rows.order_by(F("shown").desc(nulls_last=not ranked or None), "name_order", "player")

    def search(self, text: str) -> StandingRows:
        """Every member of such a name, those with a rank first."""
        if not self._is_stored:
            everyone = [*self.rows(), *self.rows(ranked=False)]
            found = set(self.viewer.search(text).values_list("pk", flat=True))
            return [row for row in everyone if row.player_id in found]
        rows = self._standings().filter(player__in=self.viewer.search(text))
        unranked = Case(When(self._ranked, then=0), default=1)
        return rows.order_by(unranked, F("shown").desc(nulls_last=True), "name_order", "player")

    def places(self, rows: Iterable[Standing]) -> list[Place]:
        return [self._place(row) for row in rows]

    def place_of(self, player: Player) -> Place:
        if self._is_stored:
            return self._place(self._standings().get(player=player))
        return self._place(next(row for row in self._worked_out if row.player_id == player.pk))

    def changes(self, places: Sequence[Place]) -> dict[int, int | None]:
        """Each player's rating here, less that on the leaderboard of `changes_since`."""
        since = self.changes_since
        system = self.pool.rulebook.on(since)
        then = ledger.states_on(self.pool, since, [place.player.pk for place in places])

        def change(place: Place) -> int | None:
            earlier = system.shown_on(then[place.player.pk], since)
            if earlier is None or place.rating is None:
                return None
            has_played = (place.state.last_played or since) > since
            return place.rating - earlier if has_played or place.rating != earlier else None

        return {place.player.pk: change(place) for place in places}

    def trends(self, rows: Sequence[Standing]) -> dict[int, list[float]]:
        """Each player's last few ratings, oldest first."""
        last_line = {row.player_id: row.number for row in rows}
        if self._is_past:
            until_then = self.pool.rating_changes.filter(player__in=last_line).exclude(
                day__gt=self.day
            )
            # One dated in mid-month comes after that month's games, the later ones too.
            opened = self.system.unit.start(self.day)
            until_then = until_then.exclude(kind=ADJUSTMENT, day__gt=opened)
            last_line = dict(until_then.values_list("player").annotate(Max("number")))
        trends: defaultdict[int, list[float]] = defaultdict(list)
        for player, rating in _ratings_before(self.pool, last_line):
            trends[player].append(rating)
        for row in rows:
            if row.rating is not None:
                trends[row.player_id].append(row.rating)
        return trends

    @cached_property
    def latest_game(self) -> date | None:
        if self._is_stored:
            return max(filter(None, (each["day"] for each in self._census)), default=None)
        return max(
            filter(None, (state.last_played for state in self._states.values())), default=None
        )

    @property
    def changes_since(self) -> date:
        return (self.latest_game or self.day) - RECENT

    @property
    def ranked_count(self) -> int:
        return len(self._ratings)

    @property
    def unranked_count(self) -> int:
        if self._is_stored:
            return sum(each["members"] - each["ranked"] for each in self._census)
        return len(self._states) - self.ranked_count

    def _place(self, row: Standing) -> Place:
        system = self.system
        state = system.prepare(row.state, self.day) if self._is_stored else row.state
        rating = None if state.rating is None else system.shown(state.rating)
        return Place(
            player=row.player,
            rank=self._rank(row.shown or 0) if self._is_ranked(row) else None,
            rating=rating,
            provisional=system.is_provisional(state),
            deviation=None if state.deviation is None else round(state.deviation),
            state=state,
        )

    def _standings(self) -> QuerySet[Any]:
        archived = self.pool.memberships.filter(player=OuterRef("player"), archived=True)
        rows = self.pool.standings.select_related("player")
        rows = rows.alias(name_order=self.viewer.sort_key("player__"))
        established = _established(self.pool).filter(player=OuterRef("player"))
        return rows.annotate(archived=Exists(archived), established=Exists(established))

    @property
    def _ranked(self) -> Q:
        latest = self.latest_game
        return _active_from(self.pool, latest - IDLE_AFTER if latest else date.min)

    def _is_ranked(self, row: Any) -> bool:
        if row.last_played is None:
            active = row.established and self._is_in_its_first_year
        else:
            active = row.last_played >= (self.latest_game or self.day) - IDLE_AFTER
        # Someone who has left since was still there on an earlier date.
        return active and row.shown is not None and (self._is_past or not row.archived)

    @cached_property
    def _is_in_its_first_year(self) -> bool:
        latest = self.latest_game
        return latest is None or not _games_before(self.pool, latest - IDLE_AFTER).exists()

    @cached_property
    def _census(self) -> list[Any]:
        """For each stored rating: how many have it, how many are ranked, and their latest game."""
        standings = self.pool.standings
        year_before = Cast(Max("last_played") - IDLE_AFTER, DateField())
        active_from = Subquery(standings.values("pool").annotate(day=year_before).values("day"))
        ranked = Count("pk", filter=_active_from(self.pool, active_from))
        by_rating = standings.values("shown")
        return list(by_rating.annotate(members=Count("pk"), ranked=ranked, day=Max("last_played")))

    @cached_property
    def _ratings(self) -> list[int]:
        """Each ranked player's, rising."""
        if not self._is_stored:
            return sorted(row.shown or 0 for row in self._worked_out if self._is_ranked(row))
        counts = Counter({each["shown"]: each["ranked"] for each in self._census})
        return sorted(counts.elements())

    def _rank(self, rating: int) -> int:
        return 1 + len(self._ratings) - bisect_right(self._ratings, rating)

    @cached_property
    def _states(self) -> dict[int, State]:
        states = ledger.states_on(self.pool, self.day)
        return {player: self.system.prepare(state, self.day) for player, state in states.items()}

    @cached_property
    def _worked_out(self) -> list[Standing]:
        rows: list[Any] = [row for row in self._standings() if row.player_id in self._states]
        for row in rows:
            state = self._states[row.player_id]
            for column in STATE_COLUMNS:
                setattr(row, column, getattr(state, column))
            row.shown = None if state.rating is None else self.system.shown(state.rating)
            row.name_order = names.sort_key(self.viewer.name(row.player))
        rows.sort(key=lambda row: (row.name_order, row.player_id))
        return sorted(rows, key=lambda row: (row.shown is None, -(row.shown or 0)))


def _ratings_before(pool: Pool, last_line: dict[int, int]) -> list[tuple[int, float]]:
    """(player, rating) before each of the changes that lead up to each player's given line."""
    if not last_line:
        return []
    # In SQL, because building a condition for each player takes the ORM longer than the query.
    wanted = " UNION ALL ".join(["SELECT %s AS player, %s AS last"] * len(last_line))
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            SELECT line.player_id, line.before
            FROM ({wanted}) wanted CROSS JOIN {RatingChange._meta.db_table} line
            WHERE line.player_id = wanted.player AND line.pool_id = %s
              AND line.number > wanted.last - %s AND line.number <= wanted.last
              AND line.kind IN (%s, %s) AND line.before IS NOT NULL
            ORDER BY line.number
            """,
            [*chain(*last_line.items()), pool.pk, TREND_LINES, RATED, ADJUSTMENT],
        )
        return cursor.fetchall()
