"""States at a moment other than now, from the stored lines. Nothing here writes."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Self

from django.db.models import OuterRef, Subquery

from games.models import Game, RatingChange
from pools.models import Pool
from pools.systems.base import State
from pools.systems.periods import Played, joined
from pools.systems.replay import Adjusted, Line, Rulebook, bearing_on, prepared, replay

from . import inputs
from .writer import MANY_PLAYERS

Periods = Sequence[Sequence[Played]]


@dataclass(frozen=True)
class Stretch:
    """What is still to be rated after a boundary, and its players as they stood there."""

    rulebook: Rulebook
    periods: Periods
    adjustments: Sequence[Adjusted]
    states: Mapping[int, State]

    def lines(self) -> Iterator[Line]:
        return replay(self.rulebook, self.periods, self.adjustments, dict(self.states))

    def final_states(self) -> dict[int, State]:
        states = dict(self.states)
        deque(replay(self.rulebook, self.periods, self.adjustments, states), maxlen=0)
        return states

    def last_period(self) -> Self:
        """The same, with everything before its last period already rated."""
        *earlier, last = self.periods
        opens = self.rulebook.unit.start(last[-1].day)
        due = [each for each in self.adjustments if each.day <= opens]
        states = replace(self, periods=earlier, adjustments=due).final_states()
        waiting = self.adjustments[len(due) :]
        return replace(self, periods=[last], adjustments=waiting, states=states)


def states_on(pool: Pool, day: date, players: inputs.Players = None) -> dict[int, State]:
    """Members at the end of `day`, unprepared. A period then open is rated as if it closed."""
    since, periods, adjustments = _unsettled(pool, day)
    if players is not None:
        periods = bearing_on(pool.rulebook, periods, players)
    states = _stretch(pool, since, periods, adjustments, players).final_states()
    return states if players is None else {player: states[player] for player in players}


def states_before(pool: Pool, place: tuple[date, int, int]) -> dict[int, State]:
    """As `states_on`, just before the game with this date, position and id.

    It reads no stored line from that day on, so it holds while later games wait for their replay.
    """
    day = place[0]
    running = pool.games.filter(played_on__gte=day).exclude(event=None).values("event")
    since = inputs.boundary(pool, day, running)
    whole = inputs.periods_between(pool, since, day)
    periods = [part for period in whole if (part := [game for game in period if game[:3] < place])]
    adjustments = inputs.adjustments_between(pool, since, day)
    return _stretch(pool, since, periods, adjustments, None).final_states()


def lines_on(pool: Pool, day: date) -> tuple[date, list[Line]]:
    """A boundary, and the lines that stood at the end of `day` in place of those stored from it."""
    since, periods, adjustments = _unsettled(pool, day)
    adjusted = {adjustment.player for adjustment in adjustments}
    return since, list(_stretch(pool, since, periods, adjustments, adjusted).lines())


def period_with(pool: Pool, game: Played) -> Stretch:
    """The period that one more game, after all the others, would be rated in.

    It is complete for the game's two players only, and has no state for one who is no member.
    """
    since = inputs.boundary(pool, game.day, [game.event] if game.event else [])
    periods = joined(inputs.periods_between(pool, since, game.day), game, pool.rulebook.unit)
    periods = bearing_on(pool.rulebook, periods, (game.white, game.black))
    adjustments = inputs.adjustments_between(pool, since, game.day)
    return _stretch(pool, since, periods, adjustments, ()).last_period()


def period_of(line: RatingChange, pool: Pool) -> tuple[Sequence[Played], dict[int, State]]:
    """The games rated together with this line's, and their players as they then stood."""
    lines = pool.rating_changes.filter(day=line.day, period=line.period)
    games = inputs.as_played(Game.objects.filter(pk__in=lines.values("game")))
    openings = inputs.openings(pool, _with_players_of([games], ()))
    previous = pool.rating_changes.filter(player=OuterRef("player"), number=OuterRef("number") - 1)
    earlier = RatingChange.objects.filter(pk__in=lines.values(line=Subquery(previous.values("pk"))))
    inputs.resume(openings, earlier.exclude(period=line.period))
    return games, prepared(pool.rulebook.on(line.day), games, openings)


def _unsettled(pool: Pool, day: date) -> tuple[date, Periods, list[Adjusted]]:
    """The boundary before which later games have changed nothing, and what came between."""
    running = pool.games.filter(played_on__gt=day).exclude(event=None).values("event")
    since = inputs.boundary(pool, day + timedelta(days=1), running)
    if since > day:
        return since, [], []
    periods = inputs.periods_between(pool, since, day)
    return since, periods, inputs.adjustments_between(pool, since, day)


def _stretch(
    pool: Pool, since: date, periods: Periods, adjustments: list[Adjusted], others: inputs.Players
) -> Stretch:
    players = None if others is None else _with_players_of(periods, others)
    states = inputs.openings(pool, players)
    inputs.resume(states, inputs.last_lines(pool, since, players))
    theirs = [adjustment for adjustment in adjustments if adjustment.player in states]
    return Stretch(pool.rulebook, periods, theirs, states)


def _with_players_of(periods: Periods, others: Collection[int]) -> inputs.Players:
    players = {side for period in periods for game in period for side in (game.white, game.black)}
    players.update(others)
    return players if len(players) <= MANY_PLAYERS else None
