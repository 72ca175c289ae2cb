"""A game's arithmetic, from the same computation that rated it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.utils.translation import gettext as _

from players.models import Player
from players.viewer import Viewer
from pools.effect import public_steps
from pools.systems.periods import Played, StandIn
from pools.systems.replay import LineKind, bearing_on
from pools.systems.words import Step, Words, Working

from . import ledger
from .changes import Change
from .models import Game


@dataclass(frozen=True)
class Side:
    player: Player
    name: str
    change: Change | None = None
    # Each with the opponent whom it is about, if it is about one game of several.
    steps: Sequence[tuple[Step, str]] = ()
    why_unrated: Words | None = None
    guest_rating: int | None = None


@dataclass(frozen=True)
class Receipt:
    sides: Sequence[Side]
    # Why the game was rated for neither player, whatever the system.
    why_unrated: str = ""
    period: Sequence[Played] = ()

    @property
    def last_day(self) -> date:
        return self.period[-1].day


def receipt(game: Game, viewer: Viewer) -> Receipt:
    pool = game.pool
    sides = [Side(game.white, pool.sides[0]), Side(game.black, pool.sides[1])]
    lines = {line.player_id: line for line in game.rating_changes.all()}
    if why := _why_unrated(game):
        return Receipt(sides, why)
    if not lines:
        return Receipt(sides, _("This game has not been rated yet."))

    any_line = next(iter(lines.values()))
    system = pool.rulebook.on(any_line.day)
    games, before = ledger.period_of(any_line, pool)
    rated = [played for played in games if played.score is not None]
    working: Working = {}
    this = next(played for played in games if played.id == game.pk)
    ids = {game.white_id: this.white, game.black_id: this.black}
    [theirs] = bearing_on(pool.rulebook, [rated], ids.values())
    after = system.rate(theirs, before, working)
    steps = {side.player.pk: working.get(side.player.pk, []) for side in sides}
    if not viewer.organizes(pool.pk):
        steps = {player: public_steps(own) for player, own in steps.items()}
    named = {step.opponent for own in steps.values() for step in own if len(rated) > 1}
    opponents = {
        pk: viewer.name(player) for pk, player in Player.objects.in_bulk(named - {None}).items()
    }

    opponents |= {pk: _("Guest player") for pk in named if isinstance(pk, StandIn)}

    def worked_out(side: Side, other: Side) -> Side:
        own = side.player.pk
        if own == game.guest_id:
            return replace(side, guest_rating=game.guest_rating)
        if why := system.why_unrated(before[own], before[ids[other.player.pk]]):
            return replace(side, why_unrated=why)
        return replace(
            side,
            change=Change.shown_by(
                system, LineKind.RATED, before[own].rating, after.get(own, before[own]).rating
            ),
            steps=[(step, opponents.get(step.opponent, "")) for step in steps[own]],
        )

    return Receipt([worked_out(*sides), worked_out(*reversed(sides))], period=rated)


def _why_unrated(game: Game) -> str:
    if game.voided:
        return _("This game is void, so it counts for nothing.")
    if not game.was_played:
        return _("A forfeit is not a game played, so it changes no rating and no game count.")
    if game.guest_id and not game.guest_rating:
        return _("It was played against a guest with no rating, so it changes no rating.")
    if not game.rated:
        return _("This game was marked unrated, so it changes no rating and no game count.")
    return ""
