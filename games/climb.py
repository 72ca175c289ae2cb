"""Where one player stands, and how far they have come in the leaderboard's 30 days."""

from dataclasses import dataclass
from datetime import date

from players.models import Player
from players.viewer import Viewer
from pools.models import Pool
from pools.snapshot import remembered

from .leaderboard import Leaderboard, Place

# An earlier rank takes everyone's earlier rating.
MOST_PLAYERS = 300


@dataclass(frozen=True)
class Climb:
    place: Place
    ranked: int
    since: date
    # None unless they had a rank both then and now.
    places_gained: int | None

    @property
    def places_lost(self) -> int:
        return -(self.places_gained or 0)


def climb_of(player: Player, pool: Pool, viewer: Viewer) -> Climb:
    board = remembered("leaderboard", (pool, viewer), lambda: Leaderboard(pool, viewer))
    place, since, gained = board.place_of(player), board.changes_since, None
    if place.rank and board.ranked_count + board.unranked_count <= MOST_PLAYERS:
        then = remembered("earlier", board, lambda: Leaderboard(pool, viewer, since))
        earlier = then.place_of(player).rank
        gained = earlier and earlier - place.rank
    return Climb(place, board.ranked_count, since, gained)
