"""Tells members which boards they have to play, and takes the results that they report."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.members import boards as members
from games.models import Game
from games.repeats import Answers
from players.models import Player

from . import results
from .models import Board, Kind

# A club night's game that has no result by then was never played.
NIGHT_LAPSES_AFTER = timedelta(days=3)


class OpenBoards:
    def to_play(self, player: Player) -> list[members.Board]:
        lapsed = timezone.localdate() - NIGHT_LAPSES_AFTER
        boards = (
            Board.objects.open()
            .of(player)
            .exclude(round__tournament__kind=Kind.CLUB_NIGHT, round__day__lt=lapsed)
            .select_related("round__tournament__pool", "white__player", "black__player", "game")
            .order_by("round__day", "round__number")
        )
        return [
            members.Board(
                id=board.pk,
                pool=board.round.tournament.pool,
                white=board.white.player,
                black=board.black.player,
                title=_title(board),
                address=board.round.get_absolute_url(),
                day=results.usual_day(board),
            )
            for board in boards
        ]

    def titles(self, ids: Collection[int]) -> dict[int, str]:
        boards = Board.objects.filter(pk__in=ids).select_related("round__tournament")
        return {board.pk: _title(board) for board in boards}

    def record(self, board: members.Board, game: Game, answers: Answers) -> Game:
        ours = Board.objects.get(pk=board.id)
        verdict = results.Verdict(
            game.result,
            game.played_on,
            colours_reversed=game.white != board.white,
            reason=game.change_reason,
        )
        results.record(ours, verdict, answers)
        return self.games_on(board.id).get()

    def games_on(self, board_id: int) -> QuerySet[Game]:
        return Game.objects.filter(board=board_id)


def _title(board: Board) -> str:
    return f"{board.round.tournament.name}, {str(board.round).lower()}"
