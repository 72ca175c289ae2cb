"""Imaginary games put through a real system, for examples and tables."""

from collections.abc import Iterator, Sequence
from datetime import date

from ..base import State, System
from ..bookkeeping import rating_of
from ..periods import Played, periods
from ..steps import signed
from ..words import Block, Example, Words, Working
from ..words import say as _

DAY = date(2025, 1, 1)
GAMES_A_MONTH = 4


def play(
    system: System, own: State, opponent: State, score: float, working: Working | None = None
) -> dict[int, State]:
    """One game between prepared players, of whom `own` is player 0 and moves first."""
    return system.rate([Played(DAY, 0, 0, 0, 1, score)], {0: own, 1: opponent}, working)


def shown_change(system: System, before: State, after: State | None) -> Words | str:
    if after is None:
        return _("not rated")
    if after.rating is None:
        return _("becomes unrated")
    return signed(system.shown(after.rating) - system.shown(rating_of(before)))


def outcomes(draws: bool) -> dict[float, Words]:
    """Those that the pool has, by their score."""
    return {1: _("Win"), **({0.5: _("Draw")} if draws else {}), 0: _("Loss")}


def changes(system: System, own: State, opponent: State, draws: bool) -> list[Words | str]:
    """What each result would do to `own`."""
    return [
        shown_change(system, own, play(system, own, opponent, score).get(0))
        for score in outcomes(draws)
    ]


def worked_win(system: System, winner: State, loser: State) -> Block:
    if reason := system.why_unrated(winner, loser):
        return _("Here that game is not rated. {reason}", reason=reason)
    working: Working = {}
    play(system, winner, loser, 1, working)
    return Example([(_("The winner"), working[0]), (_("The loser"), working[1])])


def worked_period(
    system: System, heading: Words, own: State, results: Sequence[tuple[State, float]]
) -> Example:
    """One player's steps for a period with a game against each of several opponents."""
    games = [Played(DAY, n, n, 0, n, score) for n, (_state, score) in enumerate(results, 1)]
    working: Working = {}
    system.rate(games, dict(enumerate([own, *(state for state, _score in results)])), working)
    return Example([(heading, working[0])])


def even_record(system: System, strength: float, months: int) -> Iterator[State]:
    """A newcomer, month by month, who wins every other game against regulars of one rating."""
    newcomer, regular = State(), system.regular(strength)
    for month in range(months):
        day = date(DAY.year + month // 12, month % 12 + 1, 1)
        games = [Played(day, n, n, 0, n, n % 2) for n in range(1, GAMES_A_MONTH + 1)]
        for period in periods(games, system.unit):
            before = {0: system.prepare(newcomer, day)} | {game.black: regular for game in period}
            newcomer = system.rate(period, before).get(0, newcomer)
        yield system.prepare(newcomer, day)
