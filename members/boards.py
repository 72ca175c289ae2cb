"""The tournament boards that a member has to play, and giving one a reported result."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from games.models import Game
from games.repeats import Answers
from players.models import Player
from pools.languages import lowered
from pools.models import Pool
from tournaments import results
from tournaments.models import Board, Tournament, formats_with


@dataclass(frozen=True)
class OpenBoard:
    id: int
    pool: Pool
    white: Player
    black: Player
    # Such as "Club championship, round 3", and the page that shows it.
    title: str
    address: str
    # When it was played, unless the member says otherwise.
    day: date
    # Where they sit. Games that are played in any order have no such place.
    number: int | None

    def opponent_of(self, player: Player) -> Player:
        return self.black if player == self.white else self.white


def to_play(player: Player) -> list[OpenBoard]:
    """In every pool, soonest first."""
    boards = (
        Board.objects.open()
        .of(player)
        .select_related("round__tournament__pool", "white__player", "black__player", "game")
        .order_by("round__day", "round__number", "pk")
    )
    return [
        OpenBoard(
            id=board.pk,
            pool=board.round.tournament.pool,
            white=board.white.player,
            black=board.black.player,
            title=_title(board),
            address=board.round.get_absolute_url(),
            day=results.usual_day(board),
            number=None if board.round.tournament.format.any_order else board.number,
        )
        for board in boards
        if not _has_lapsed(board)
    ]


def find(pool: Pool, player: Player, board_id: int) -> OpenBoard | None:
    """None unless it is theirs, and still waits for a result."""
    return next((b for b in to_play(player) if (b.pool, b.id) == (pool, board_id)), None)


def arranged_competitions(pool: Pool, player: Player) -> list[Tournament]:
    """Those of theirs in which players arrange their own games."""
    theirs = pool.tournaments.running().filter(entries__player=player, entries__withdrawn=False)
    return list(theirs.filter(kind__in=formats_with("takes_any_game")).order_by("pk"))


def titles(ids: Collection[int]) -> dict[int, str]:
    """By id, for those of the boards that still exist."""
    boards = Board.objects.filter(pk__in=ids).select_related("round__tournament")
    return {board.pk: _title(board) for board in boards}


def record(board: OpenBoard, game: Game, answers: Answers) -> Game:
    """Give the board this game, which is unsaved."""
    told = results.BoardResult(
        game.result,
        game.played_on,
        colours_reversed=game.white != board.white,
        reason=game.change_reason,
    )
    results.record(Board.objects.get(pk=board.id), told, answers)
    return Game.objects.get(board=board.id)


def _has_lapsed(board: Board) -> bool:
    after = board.round.tournament.format.boards_lapse_after
    return after is not None and board.round.day + after < timezone.localdate()


def _title(board: Board) -> str:
    return f"{board.round.tournament}, {lowered(board.round)}"
