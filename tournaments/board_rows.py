"""Boards, ready to show."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone

from games.changes import Change, with_changes
from games.scores import shown
from games.scoring import NOTATION

from .format import Format
from .models import Board, Entry


@dataclass(frozen=True)
class Seat:
    entry: Entry
    rating: int | None
    # Going into the round; where the format pairs by them.
    points: float | None
    change: Change | None


@dataclass(frozen=True)
class BoardRow:
    board: Board
    white: Seat
    black: Seat
    title: str = ""
    just_tapped: bool = False

    @property
    def notation(self) -> str:
        return shown(self.board.score) or NOTATION.get(self.board.result, "")

    @property
    def takes_a_tap(self) -> bool:
        """A slip just made, or in today's game, is mended by another tap. Others ask first."""
        if self.just_tapped:
            return True
        board, game = self.board, self.board.counted_game
        if game is None:
            return board.is_open
        is_todays = game.played_on == timezone.localdate()
        return is_todays and game.was_played and not board.earlier_result


def board_rows(chart: Format, boards: Sequence[Board]) -> list[BoardRow]:
    lines = with_changes(game for board in boards if (game := board.counted_game))
    changes = {line.game.pk: (line.white, line.black) for line in lines}
    numbers = {board.round.number for board in boards} if chart.paired_by_points else set()
    points = {number: chart.crosstable.after_round(number - 1).totals for number in numbers - {1}}

    def rating(entry: Entry) -> int | None:
        if chart.pool.hide_ratings:
            return None
        return entry.rating if chart.paired_by_points else chart.rating_today(entry.player_id)

    def row(board: Board) -> BoardRow:
        before = points.get(board.round.number, {})
        sides = zip(board.sides, changes.get(board.game_id or 0, (None, None)), strict=True)
        white, black = (Seat(e, rating(e), before.get(e.number), c) for e, c in sides)
        return BoardRow(board, white, black, chart.board_title(board))

    return [row(board) for board in boards]
