"""What a pool's files hold for one reader, whatever their format."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from heapq import merge
from typing import NamedTuple

from games.leaderboard import Leaderboard, Place
from games.reading.records import GUEST_ID
from games.results import Result
from players import names
from players.models import Player
from players.viewer import Viewer
from pools.models import Membership, Pool


class ExportedPlayer(NamedTuple):
    id: int
    name: str
    fide_id: int | None
    federation_id: str = ""
    is_guest: bool = False
    # A guest's, in the game at hand.
    rating: int | None = None

    @property
    def club_id(self) -> int | str:
        return f"{GUEST_ID}{self.id}" if self.is_guest else self.id


class ExportedGame(NamedTuple):
    day: date
    id: int
    white: ExportedPlayer
    black: ExportedPlayer
    result: Result
    rated: bool
    event: str
    round: str
    score: str = ""


class ExportedAdjustment(NamedTuple):
    day: date
    id: int
    player: ExportedPlayer
    points: int
    reason: str


ExportedItem = ExportedGame | ExportedAdjustment


class Contents:
    def __init__(self, pool: Pool, viewer: Viewer) -> None:
        self.pool = pool
        self.viewer = viewer
        # Whether real names, birth years and reasons are in it.
        self.confidential = viewer.organizes(pool.pk)
        # Otherwise it has games alone, with no adjustments and no guests' ratings.
        self.has_ratings = pool.shows_ratings_to(viewer)

    @cached_property
    def members(self) -> list[Membership]:
        """In the order of the names that the reader sees, which gives no private one away."""
        return sorted(
            self.pool.members().select_related("player"),
            key=lambda member: (names.sort_key(self.viewer.name(member.player)), member.player_id),
        )

    def person(self, player: Player) -> ExportedPlayer:
        shown = self.confidential or not player.is_private
        ids = (player.fide_id, player.federation_id) if shown else (None, "")
        return ExportedPlayer(player.pk, self.viewer.name(player), *ids)

    def places(self, as_of: date | None = None) -> list[Place]:
        """Everyone, ranked or not, best first."""
        board = Leaderboard(self.pool, self.viewer, as_of)
        return sorted(
            board.places([*board.rows(), *board.rows(ranked=False)]),
            key=lambda place: (
                place.rating is None,
                -(place.rating or 0),
                names.sort_key(self.viewer.name(place.player)),
                place.player.pk,
            ),
        )

    def items(self) -> Iterator[ExportedItem]:
        """Games and adjustments in the pool's order, in which a day's adjustments come first."""
        adjustments = self._adjustments() if self.has_ratings else ()
        return merge(adjustments, self._games(), key=lambda item: item.day)

    @cached_property
    def has_guests(self) -> bool:
        return self.pool.games.filter(guest__isnull=False).exists()

    @cached_property
    def has_scores(self) -> bool:
        return self.pool.games.exclude(score="").exists()

    @cached_property
    def item_count(self) -> int:
        return self.pool.games.not_void().count() + self.pool.adjustments.count()

    def _adjustments(self) -> Iterator[ExportedItem]:
        for row in self.pool.adjustments.select_related("player"):
            reason = row.reason if self.confidential else ""
            yield ExportedAdjustment(row.day, row.pk, self.person(row.player), row.points, reason)

    def _games(self) -> Iterator[ExportedItem]:
        # A game entered while a long file is being written may bring in a new player.
        people = {member.player_id: self.person(member.player) for member in self.members}
        events = self._event_names()
        columns = ("played_on", "pk", "white", "black", "result", "rated", "event", "guest")
        rows = self.pool.games.not_void().values_list(*columns, "guest_rating", "round", "score")
        for day, pk, white, black, result, rated, event, guest, rating, *rest in rows.iterator(
            5000
        ):
            for player in (white, black):
                if player not in people:
                    people[player] = self.person(Player.objects.get(pk=player))
            if event not in events:
                events = self._event_names()
            sides = {white: people[white], black: people[black]}
            if guest:
                rating = rating if self.has_ratings else None
                sides[guest] = sides[guest]._replace(is_guest=True, rating=rating)
            yield ExportedGame(
                day, pk, sides[white], sides[black], Result(result), rated, events[event], *rest
            )

    def _event_names(self) -> dict[int | None, str]:
        """Events of one name are numbered, or a reader would rate them as one."""
        rows = self.pool.events.order_by("pk").values_list("pk", "name")
        taken = {names.name_key(name) for _pk, name in rows}
        times_seen: Counter[str] = Counter()
        labels: dict[int | None, str] = {None: ""}
        for pk, name in rows:
            key, label = names.name_key(name), name
            times_seen[key] += 1
            if times_seen[key] > 1:
                while names.name_key(label := f"{name[:190]} ({times_seen[key]})") in taken:
                    times_seen[key] += 1
            labels[pk] = label
        return labels
