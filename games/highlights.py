"""What was worth a mention on one day: its upset, and its players' milestones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from players.models import Player
from pools.systems.base import System

from .changes import with_changes
from .models import Game
from .movers import PlayerDay
from .results import Result

SMALLEST_UPSET = 50
ROUND_NUMBERS_OF_GAMES = (25, 50, 100, 250, *range(500, 10_001, 500))


@dataclass(frozen=True)
class Upset:
    game: Game
    winner: Player
    loser: Player
    # Those that they took into the game.
    winners_rating: int
    losers_rating: int

    @property
    def gap(self) -> int:
        return self.losers_rating - self.winners_rating


def biggest_upset(system: System, games: Iterable[Game], days: list[PlayerDay]) -> Upset | None:
    """The win across the widest gap in ratings, neither of them provisional."""
    established = {each.player for each in days if not system.is_provisional(each.before)}
    upsets = []
    for line in with_changes(games):
        game, sides = line.game, [(line.game.white, line.white), (line.game.black, line.black)]
        rated = [(p, c.before) for p, c in sides if p in established and c and c.before is not None]
        if game.rated and game.result in (Result.WHITE, Result.BLACK) and len(rated) == 2:
            (winner, own), (loser, other) = rated if game.result == Result.WHITE else rated[::-1]
            upsets.append(Upset(game, winner, loser, own, other))
    wide = (upset for upset in upsets if upset.gap >= SMALLEST_UPSET)
    return max(wide, key=lambda upset: upset.gap, default=None)


def milestones_of_play(day: PlayerDay) -> Iterator[str]:
    before, after = day.before, day.after
    if not before.games and after.games:
        yield _("First game here")
    if after.wins and 0 < before.games == before.draws + before.losses:
        yield _("First win")
    for number in ROUND_NUMBERS_OF_GAMES:
        if before.games < number <= after.games:
            yield _("%d games played") % number


def milestones_of_rating(system: System, day: PlayerDay) -> Iterator[str]:
    before = day.before
    if day.rating is None:
        return
    if before.rating is None:
        yield _("First rating")
    elif system.is_provisional(before):
        if not system.is_provisional(day.after):
            yield _("No longer provisional")
    # Someone's first night here has nothing to be compared with.
    elif before.last_played and (day.change or 0) > 0:
        best = system.shown(max(before.peak or 0, before.rating))
        if day.rating // 100 > best // 100:
            yield _("Reached %d for the first time") % (day.rating // 100 * 100)
        elif day.rating > best:
            yield _("Highest rating yet")
