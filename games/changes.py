"""What games did to their players' ratings, ready to show."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from players.viewer import Viewer
from pools.systems.base import System
from pools.systems.periods import Unit
from pools.systems.replay import LineKind

from . import ledger
from .models import Game, RatingChange


@dataclass(frozen=True)
class Change:
    kind: int
    before: int | None
    after: int | None
    # Whether it is for all the player's games of a month or an event.
    of_period: bool

    @classmethod
    def shown_by(
        cls, system: System, kind: int, before: float | None, after: float | None
    ) -> "Change":
        return cls(
            kind,
            None if before is None else system.shown(before),
            None if after is None else system.shown(after),
            system.unit is not Unit.GAME and kind != LineKind.ADJUSTMENT,
        )

    @property
    def moved(self) -> bool:
        """False for a game that was not rated, or whose period's change is on a later game."""
        return self.kind not in (LineKind.UNRATED, LineKind.EARLIER_IN_PERIOD)

    @property
    def points(self) -> int | None:
        if not self.moved or self.before is None or self.after is None:
            return None
        return self.after - self.before


@dataclass(frozen=True)
class GameLine:
    """A game with each side's change, which a void game does not have."""

    game: Game
    white: Change | None
    black: Change | None


def with_changes(
    games: Iterable[Game], as_of: date | None = None, viewer: Viewer | None = None
) -> list[GameLine]:
    """With `as_of`, for one pool's games up to that day, as they stood at its end.

    A game has no changes if its pool hides ratings from the viewer, by default a visitor.
    """
    games, viewer = list(games), viewer or Viewer()
    shown = (game for game in games if game.pool.shows_ratings_to(viewer))
    systems = {game.pk: game.pool.rulebook.first for game in shown}
    lines = RatingChange.objects.filter(game__in=systems)
    changes = {
        (game, player): Change.shown_by(systems[game], kind, before, after)
        for game, player, kind, before, after in lines.values_list(
            "game", "player", "kind", "before", "rating"
        )
    }
    if as_of and systems:
        _since, restated = ledger.lines_on(games[0].pool, as_of)
        for player, _day, kind, game, _adjustment, _period, before, state in restated:
            if game in systems:
                changes[game, player] = Change.shown_by(systems[game], kind, before, state.rating)
    return [
        GameLine(game, changes.get((game.pk, game.white_id)), changes.get((game.pk, game.black_id)))
        for game in games
    ]
