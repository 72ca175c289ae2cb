"""Tells members which boards they have to play, and takes the results that they report."""

from datetime import date

from games.members import boards as members
from games.models import Game
from players.models import Player

from . import results
from .models import Board


class OpenBoards:
    def to_play(self, player: Player) -> list[members.Board]:
        boards = Board.objects.open().of(player).order_by("round__day", "round__number")
        related = boards.select_related("round__tournament__pool", "white__player", "black__player")
        return [
            members.Board(
                id=board.pk,
                pool=board.round.tournament.pool,
                white=board.white.player,
                black=board.black.player,
                title=f"{board.round.tournament.name}, {str(board.round).lower()}",
                address=board.round.get_absolute_url(),
            )
            for board in related
        ]

    def record(self, board: members.Board, white: Player, result: str, day: date) -> Game:
        ours = Board.objects.get(pk=board.id)
        results.record(ours, results.Verdict(result, day, colours_reversed=white != board.white))
        return Game.objects.get(board=ours)
