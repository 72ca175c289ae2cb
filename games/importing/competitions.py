"""A competition that a file's results count in. The app above answers for it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, Protocol, cast

from games import news
from games.models import Event
from players.viewer import Viewer
from pools.models import Pool
from pools.systems.words import Words

from .models import Import


class CompetitionRow(NamedTuple):
    """A row that stands for one of the pool's games, or else for a player's absence."""

    row: int
    day: date | None
    round: int | None
    players: tuple[int, ...] = ()
    game: int | None = None
    reason: str = ""


class Competition(Protocol):
    name: str
    url: str
    event: Event | None
    # Its own words for being away, besides the usual ones.
    reasons: tuple[str, ...]

    def take(self, source: Import, rows: Sequence[CompetitionRow]) -> list[Words]:
        """Once the games are saved. Says what it did, as in "2 rounds", or refuses."""

    def table(self, viewer: Viewer) -> list[tuple[int | None, str, str]]:
        """Places, names and points."""


def find_competition(pool: Pool, tournament: int) -> Competition:
    """Raises ValidationError unless it can take results."""
    [(_receiver, found)] = news.seeking_competition.send(Pool, pool=pool, pk=tournament)
    return cast(Competition, found)
