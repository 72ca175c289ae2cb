"""What the kiosk shows: names to tap, and boards."""

from dataclasses import dataclass

from players import names
from players.viewer import RoomViewer
from pools.models import Pool
from tournaments import arrivals
from tournaments.format import Format
from tournaments.models import Board

from .night import sections
from .taps import seal


@dataclass(frozen=True)
class KioskName:
    # Their membership's id: the player's own is the number in their pseudonym.
    place: int
    name: str
    is_here: bool
    # Otherwise only a search shows them.
    is_regular: bool
    board: int | None


@dataclass(frozen=True)
class KioskBoard:
    board: Board
    white: str
    black: str
    notation: str
    title: str
    seal: str


class Kiosk:
    def __init__(self, pool: Pool) -> None:
        label = RoomViewer(pool.pk).label
        self.sections: list[tuple[Format, list[KioskBoard]]] = []
        playing: dict[int, int] = {}
        for each in sections(pool):
            shown = []
            for row in (row for row in each.rows if not row.board.postponed):
                board = row.board
                white, black = (entry.player for entry in board.sides)
                sealed = seal(board) if board.is_open else ""
                shown.append(
                    KioskBoard(board, label(white), label(black), row.notation, row.title, sealed)
                )
                if sealed:
                    playing = {white.pk: board.pk, black.pk: board.pk} | playing
            self.sections.append((each.chart, shown))
        self.is_playing = bool(playing)

        here = {player.pk for player in arrivals.here(pool)} | playing.keys()
        places = list(pool.members().filter(archived=False).select_related("player"))
        idle = arrivals.idle(pool, len(places)) - here
        self.has_idle = bool(idle)
        self.names = [
            KioskName(
                place.pk,
                label(place.player),
                place.player_id in here,
                place.player_id not in idle,
                playing.get(place.player_id),
            )
            for place in places
        ]
        self.names.sort(key=lambda each: names.sort_key(each.name))
