"""Turns periods and adjustments into each player's history, under any system."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from .base import State, System
from .periods import Played, StandIn


class Rulebook:
    """A pool's system over time: its first rules, then each change with its date."""

    def __init__(self, first: System, changes: Sequence[tuple[date, System]] = ()) -> None:
        self.first = first
        self.unit = first.unit
        self.latest = changes[-1][1] if changes else first
        self._dates = [day for day, _ in changes]
        self._systems = [first, *(system for _, system in changes)]

    def on(self, day: date) -> System:
        """The rules for the period that counts on `day`: a change waits for the next boundary."""
        if not self._dates:
            return self.first
        return self._systems[bisect_right(self._dates, self.unit.start(day))]


def can_follow(later: System, earlier: System) -> bool:
    """Whether one can take over from the other on a date, with ratings carrying on."""
    fixed = [key for key, setting in later.declared().items() if setting.whole_history]
    return later.key == earlier.key and all(
        getattr(later, key) == getattr(earlier, key) for key in fixed
    )


class Adjusted(NamedTuple):
    day: date
    id: int
    player: int
    points: int


class LineKind(IntEnum):
    # The player's last rated game of a period, which carries the whole period's change.
    RATED = 1
    EARLIER_IN_PERIOD = 2
    UNRATED = 3
    ADJUSTMENT = 4
    DECAY = 5


# One line of a history: the player, the day it counts on, its kind, the game, the adjustment,
# the period (named by its first game), the rating before, and the state after. A plain tuple,
# because a replay makes hundreds of thousands.
Line = tuple[int, date, int, int | None, int | None, int | None, float | None, State]

RATED, EARLIER_IN_PERIOD, UNRATED, ADJUSTMENT, DECAY = map(int, LineKind)


def replay(
    rulebook: Rulebook,
    periods: Iterable[Sequence[Played]],
    adjustments: Iterable[Adjusted],
    states: dict[int, State],
) -> Iterator[Line]:
    """Yield every line in order, keeping `states` up to date. It must hold all but stand-ins."""
    waiting = deque(adjustments)
    for period in periods:
        day = period[-1].day
        while waiting and waiting[0].day <= rulebook.unit.start(day):
            yield _adjust(rulebook, waiting.popleft(), states)
        rate = _rate_game if len(period) == 1 else _rate_period
        yield from rate(rulebook.on(day), period, states)
    for adjustment in waiting:
        yield _adjust(rulebook, adjustment, states)


def prepared(
    system: System, period: Sequence[Played], states: Mapping[int, State]
) -> dict[int, State]:
    """Everyone in the period as they stand at its start."""
    players = {player for game in period for player in (game.white, game.black)}
    return {
        player: system.regular(player.rating or 0)
        if isinstance(player, StandIn)
        else system.prepare(states[player], period[-1].day)
        for player in sorted(players)
    }


def bearing_on(
    rulebook: Rulebook, periods: Sequence[Sequence[Played]], players: Iterable[int]
) -> list[Sequence[Played]]:
    """As few of the games as leave these players' ratings as they are."""
    needed, kept = set(players), []
    for period in reversed(periods):
        games: Sequence[Played] = [g for g in period if g.white in needed or g.black in needed]
        if not games:
            continue
        if rulebook.first.ripples:
            games = period
        elif games[-1] != period[-1]:
            # The last game gives the period its date.
            games = [*games, period[-1]]
        needed.update(player for game in games for player in (game.white, game.black))
        kept.append(games)
    return kept[::-1]


def _adjust(rulebook: Rulebook, adjustment: Adjusted, states: dict[int, State]) -> Line:
    day, adjustment_id, player, points = adjustment
    system = rulebook.on(day)
    state = states[player]
    if state.rating is None:
        state = system.prepare(state, day)
    if state.rating is not None:
        states[player] = system.adjust(state, points)
    return player, day, ADJUSTMENT, None, adjustment_id, None, state.rating, states[player]


def _rate_game(system: System, period: Sequence[Played], states: dict[int, State]) -> list[Line]:
    """`_rate_period` for the commonest case, at a third of the cost."""
    day, _, game, white, black, score, _ = period[0]
    if white < 0 or black < 0:
        return _rate_period(system, period, states)
    before = {white: system.prepare(states[white], day), black: system.prepare(states[black], day)}
    after = {} if score is None else system.rate(period, before)
    lines: list[Line] = []
    for player, start in before.items():
        last = states[player]
        if player not in after:
            lines.append((player, day, UNRATED, game, None, game, last.rating, last))
            continue
        if start.rating != last.rating and last.rating is not None:
            lines.append((player, day, DECAY, None, None, game, last.rating, start))
        states[player] = state = after[player]
        lines.append((player, day, RATED, game, None, game, start.rating, state))
    return lines


def _rate_period(system: System, period: Sequence[Played], states: dict[int, State]) -> list[Line]:
    day, period_id = period[-1].day, period[0].id
    before = prepared(system, period, states)
    rated = [game for game in period if game.score is not None]
    after = system.rate(rated, before) if rated else {}

    games_of: defaultdict[int, list[tuple[int, bool]]] = defaultdict(list)
    for game in period:
        for own, other in ((game.white, game.black), (game.black, game.white)):
            counts = game.score is not None and not system.why_unrated(before[own], before[other])
            games_of[own].append((game.id, counts and own in after))

    lines: list[Line] = []
    for player, games in games_of.items():
        if isinstance(player, StandIn):
            continue
        state, start = states[player], before[player]
        last_counted = next((game for game, counts in reversed(games) if counts), None)
        if last_counted is not None:
            if start.rating != state.rating and state.rating is not None:
                lines.append((player, day, DECAY, None, None, period_id, state.rating, start))
            state = start
        for game_id, counts in games:
            rating = state.rating
            if game_id == last_counted:
                kind = RATED
                states[player] = state = after[player]
            else:
                kind = EARLIER_IN_PERIOD if counts else UNRATED
            lines.append((player, day, kind, game_id, None, period_id, rating, state))
    return lines
