"""What all systems keep track of: who played whom, tallies, peaks, floors and idleness."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple, Self

from .base import State
from .periods import Played


class Encounter(NamedTuple):
    """A game from one player's side."""

    opponent: int
    score: float
    game: Played


def encounters_by_player(games: Iterable[Played]) -> dict[int, list[Encounter]]:
    encounters = defaultdict(list)
    for game in games:
        assert game.score is not None
        encounters[game.white].append(Encounter(game.black, game.score, game))
        encounters[game.black].append(Encounter(game.white, 1 - game.score, game))
    return encounters


def tallied(state: State, encounters: Sequence[Encounter]) -> State:
    """The player with these games, which are in order, added to their record."""
    if not encounters:
        return state
    scores = [encounter.score for encounter in encounters]
    latest = encounters[-1].game.day
    return state._replace(
        games=state.games + len(scores),
        wins=state.wins + scores.count(1),
        draws=state.draws + scores.count(0.5),
        losses=state.losses + scores.count(0),
        # A long event may be rated after a short one that the player played in later.
        last_played=max(latest, state.last_played or latest),
    )


def rating_of(state: State) -> float:
    """The rating of a player who is known to have one."""
    assert state.rating is not None
    return state.rating


def peak_of(state: State) -> float:
    """The highest rating held so far, the present one included."""
    rating = rating_of(state)
    return rating if state.peak is None else max(state.peak, rating)


def moved_to(state: State, rating: float) -> State:
    return state._replace(rating=rating, peak=max(peak_of(state), rating))


def stop_fall(before: float, after: float, floor: float | None) -> float:
    """A floor stops a fall, but does not lift a player who was under it already."""
    return after if floor is None or after >= floor else max(after, min(before, floor))


def adjusted(state: State, points: int, floor: float | None) -> State:
    rating = rating_of(state)
    return moved_to(state, stop_fall(rating, rating + points, floor))


def month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


def deviation_of(prepared: State) -> float:
    assert prepared.deviation is not None
    return prepared.deviation


class Idleness(NamedTuple):
    """What `prepare` changed, kept in the prepared state's memo so that a receipt can show it."""

    # The rating or deviation as the player's last game left it.
    was: float
    # In days or months, as the system counts.
    length: int

    @property
    def memo(self) -> str:
        return f"{float(self.was)} {self.length}"

    @classmethod
    def of(cls, prepared: State) -> Self | None:
        if not prepared.memo:
            return None
        was, length = prepared.memo.split()
        return cls(float(was), int(length))
