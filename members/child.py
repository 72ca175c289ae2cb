"""What a parent sees of one child in one pool."""

from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.history import Record
from games.models import Game
from games.models.entered import GameQuerySet
from games.scoring import WHITE_SCORE
from players.models import Player
from players.viewer import Viewer

from . import boards
from .models import ParentLink

LATEST_GAMES = 30


class ParentViewer(Viewer):
    """A visitor who knows one child. A visitor knows nobody in a members-only pool."""

    def __init__(self, link: ParentLink) -> None:
        super().__init__()
        self._link = link

    def knows(self, player: Player) -> bool:
        return player.pk == self._link.player_id or (
            self._link.pool.public and super().knows(player)
        )


class ChildsGame(NamedTuple):
    game: Game
    opponent: Player
    # Theirs. None for a forfeit.
    score: float | None

    @property
    def verdict(self) -> str:
        return {1: _("Won"), 0.5: _("Drew"), 0: _("Lost"), None: _("Not played")}[self.score]


class Child:
    def __init__(self, link: ParentLink) -> None:
        self.link, self.pool, self.player = link, link.pool, link.player
        self.viewer = ParentViewer(link)

    @property
    def public_name(self) -> str:
        return Viewer().name(self.player)

    @cached_property
    def rating(self) -> int | None:
        if not self.pool.shows_ratings_to(self.viewer):
            return None
        state = self.pool.standings.get(player=self.player).state
        return self.pool.system.shown_on(state, timezone.localdate())

    @cached_property
    def to_play(self) -> list[tuple[boards.OpenBoard, Player]]:
        here = (board for board in boards.to_play(self.player) if board.pool == self.pool)
        return [] if self.pool.archived else [(b, b.opponent_of(self.player)) for b in here]

    @cached_property
    def record(self) -> Record:
        rows = self._games.filter(result__in=WHITE_SCORE).values_list("white", "result")
        return Record.of_scores([self._score(white, result) for white, result in rows])

    @cached_property
    def latest(self) -> list[ChildsGame]:
        games = self._games.reverse().select_related("white", "black", "event")[:LATEST_GAMES]
        return [
            ChildsGame(
                game,
                game.black if game.white == self.player else game.white,
                self._score(game.white_id, game.result) if game.was_played else None,
            )
            for game in games
        ]

    @property
    def _games(self) -> GameQuerySet:
        return self.pool.games.not_void().of(self.player)

    def _score(self, white: int, result: str) -> float:
        return WHITE_SCORE[result] if white == self.player.pk else 1 - WHITE_SCORE[result]
