"""The bookkeeping that all systems share: who played whom, tallies, peaks and floors."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from .base import State
from .periods import Played


class Outcome(NamedTuple):
    """A game from one player's side."""

    opponent: int
    score: float
    game: Played


def outcomes_by_player(games: Iterable[Played]) -> dict[int, list[Outcome]]:
    outcomes = defaultdict(list)
    for game in games:
        assert game.score is not None
        outcomes[game.white].append(Outcome(game.black, game.score, game))
        outcomes[game.black].append(Outcome(game.white, 1 - game.score, game))
    return outcomes


def tallied(state: State, outcomes: Sequence[Outcome]) -> State:
    """The player with these games, which are in order, added to their record."""
    if not outcomes:
        return state
    scores = [outcome.score for outcome in outcomes]
    latest = outcomes[-1].game.day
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


def month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


def deviation_of(prepared: State) -> float:
    assert prepared.deviation is not None
    return prepared.deviation
