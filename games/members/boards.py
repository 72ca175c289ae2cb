"""Games that are arranged but not yet played. They belong to an app above, which registers here."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from django.db.models import QuerySet

from games.models import Game
from games.repeats import Answers
from players.models import Player
from pools.models import Pool


@dataclass(frozen=True)
class Board:
    id: int
    pool: Pool
    white: Player
    black: Player
    # Such as "Club championship, round 3", and the page that shows it.
    title: str
    address: str
    # When it was played, unless the member says otherwise.
    day: date

    def opponent_of(self, player: Player) -> Player:
        return self.black if player == self.white else self.white


class Source(Protocol):
    def to_play(self, player: Player) -> list[Board]:
        """The player's boards that wait for a result, in every pool, soonest first."""

    def titles(self, ids: Collection[int]) -> dict[int, str]:
        """By id, for those of the boards that still exist."""

    def record(self, board: Board, game: Game, answers: Answers) -> Game:
        """Give a board this game, which is unsaved, by `games.entry.record_games`."""

    def games_on(self, board_id: int) -> QuerySet[Game]:
        """The game that a board has been given, if any."""


_source: Source | None = None


def register(source: Source) -> None:
    global _source
    _source = source


def to_play(player: Player) -> list[Board]:
    return _source.to_play(player) if _source else []


def titles(ids: Collection[int]) -> dict[int, str]:
    return _source.titles(ids) if _source else {}


def find(pool: Pool, player: Player, board_id: int) -> Board | None:
    """None unless it is theirs, and still waits for a result."""
    theirs = (board for board in to_play(player) if board.pool == pool)
    return next((board for board in theirs if board.id == board_id), None)


def record(board: Board, game: Game, answers: Answers) -> Game:
    assert _source is not None
    return _source.record(board, game, answers)


def games_on(board_id: int | None) -> QuerySet[Game]:
    return _source.games_on(board_id) if _source and board_id else Game.objects.none()
