"""Games in their one total order, and how they fall into rating periods."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple, Self

# A longer event is rated month by month, so that a new game does not rewrite a whole season.
LONGEST_EVENT = timedelta(days=31)


class Unit(StrEnum):
    GAME = "game"
    MONTH = "month"
    EVENT = "event"

    def start(self, day: date) -> date:
        """The boundary at or before `day`. An event counts on a single day, its last."""
        return day.replace(day=1) if self is Unit.MONTH else day


class StandIn(int):
    """In place of a guest's id: a regular of the rating written down, who plays this game alone.

    So a guest carries nothing from one game to the next, and has no history to store.
    """

    rating: int | None

    def __new__(cls, game: int, rating: int | None) -> Self:
        # Clear of real ids, and of the small negative ones that examples use.
        stand_in = super().__new__(cls, -100 - game)
        stand_in.rating = rating
        return stand_in


class Played(NamedTuple):
    """A game as the arithmetic sees it. These sort into the pool's order."""

    day: date
    position: int
    id: int
    white: int
    black: int
    # White's score; None for a forfeit or a game marked unrated.
    score: float | None
    event: int | None = None

    def with_guest(self, guest: int, rating: int | None) -> Self:
        side = {"white" if guest == self.white else "black": StandIn(self.id, rating)}
        return self._replace(**side, score=self.score if rating else None)  # type: ignore[arg-type]


def periods(games: Iterable[Played], unit: Unit) -> Iterator[Sequence[Played]]:
    """Group games, given in order, into periods. A period counts on the day of its last game."""
    if unit is Unit.GAME:
        return zip(games, strict=True)
    if unit is Unit.MONTH:
        return (list(month) for _, month in groupby(games, _month))
    return iter(sorted(_event_periods(games), key=lambda period: period[-1]))


def joined(earlier: Iterable[Sequence[Played]], game: Played, unit: Unit) -> list[Sequence[Played]]:
    """The periods that these become with one more game, which may lengthen or split its event."""
    kin, others = [game], []
    for period in earlier:
        if unit is Unit.EVENT and period[-1].event != game.event:
            others.append(period)
        else:
            kin += period
    return sorted([*others, *periods(sorted(kin), unit)], key=lambda period: period[-1])


def _month(game: Played) -> tuple[int, int]:
    return game.day.year, game.day.month


def _event_periods(games: Iterable[Played]) -> Iterator[Sequence[Played]]:
    events: defaultdict[int | date, list[Played]] = defaultdict(list)
    for game in games:
        if game.score is None:
            # Kept apart, or a late forfeit would move the day on which its event counts.
            yield [game]
        else:
            events[game.day if game.event is None else game.event].append(game)
    for event in events.values():
        if event[-1].day - event[0].day < LONGEST_EVENT:
            yield event
        else:
            yield from periods(event, Unit.MONTH)
