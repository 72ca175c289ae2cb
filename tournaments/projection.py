"""Which boards the projector shows. Nobody can scroll it, so they have to fit."""

from dataclasses import dataclass, field

from .board_rows import BoardRow, board_rows
from .format import Format
from .models import Entry, Round

GAMES_TO_PLAY = 14
RECENT_RESULTS = 6
# The room that headings take, counted in boards.
HEADINGS = 4


@dataclass(frozen=True)
class Projection:
    rows: list[BoardRow]
    round: Round | None = None
    resting: dict[Entry, str] = field(default_factory=dict)
    recent: list[BoardRow] = field(default_factory=list)
    still_playing: list[BoardRow] = field(default_factory=list)
    not_shown: int = 0

    @property
    def length(self) -> int:
        headings = 0 if self.round and not self.still_playing else HEADINGS
        return len(self.rows) + len(self.recent) + len(self.still_playing) + headings


def project(chart: Format) -> Projection:
    round_ = chart.current_round
    if round_ is None or chart.any_order:
        return _games_in_any_order(chart)
    # Those who asked for a bye are not in the room.
    resting = {e: bye for e, bye in chart.resting_in(round_.number).items() if bye == chart.rest}
    earlier = [board for board in chart.awaited_boards if board.round != round_]
    rows = board_rows(chart, chart.boards_in(round_.number))
    return Projection(rows, round_, resting, still_playing=board_rows(chart, earlier))


def _games_in_any_order(chart: Format) -> Projection:
    """The next games, always a whole round's worth, and the latest results."""
    to_play = chart.open_boards[: max(GAMES_TO_PLAY, len(chart.entries) // 2)]
    played = {
        board: (game.played_on, game.position)
        for board in chart.boards
        if (game := board.counted_game)
    }
    recent = sorted(played, key=played.__getitem__, reverse=True)[:RECENT_RESULTS]
    return Projection(
        board_rows(chart, to_play),
        recent=board_rows(chart, recent),
        not_shown=len(chart.open_boards) - len(to_play),
    )
