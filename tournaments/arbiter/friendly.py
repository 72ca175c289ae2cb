"""Pairing for a club night: close games, fresh opponents, even colours, fair turns to sit out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from tournaments.arbiter.crosstable import Colour, Pair
from tournaments.arbiter.matching import cheapest_pairs, claim_to_white, surplus_of_whites

REMEMBERED_GAMES = 8

# A pair costs its rating gap squared, so each of these reads as the gap that is just as bad.
LATEST_OPPONENT = 400**2
BOTH_DUE_ONE_COLOUR = 100**2
OUT_OF_TURN = 50_000**2
REMATCH_TONIGHT = 100_000**2


class Familiarity(IntEnum):
    """In the order in which they sit out."""

    REGULAR = 0
    # Rated, but with no game here lately.
    OCCASIONAL = 1
    NEWCOMER = 2


@dataclass(frozen=True)
class Attendee:
    """Someone who is free to play. Histories run from oldest to newest and include tonight."""

    id: int
    rating: float
    opponents: Sequence[int] = ()
    colours: Sequence[Colour] = ()
    opponents_tonight: Sequence[int] = ()
    sat_out_tonight: int = 0
    # Any number that grows with time; 0 for never.
    last_sat_out: int = 0
    familiarity: Familiarity = Familiarity.REGULAR


def pair_attendees(
    attendees: Sequence[Attendee], rematches: bool = True, discreet: bool = False
) -> list[Pair]:
    """Pairs of ids, the strongest board first, and last whoever sits out.

    Without `rematches`, those whom nothing else would seat are left out. If `discreet`,
    neither the order of the boards nor the colours tell who is stronger.
    """
    by_id = {attendee.id: attendee for attendee in attendees}
    next_turn = min(map(_turn_to_sit_out, attendees), default=None)
    resting_costs = {
        attendee.id: 0 if is_due else OUT_OF_TURN
        for attendee in attendees
        if (is_due := _turn_to_sit_out(attendee) == next_turn) or not rematches
    }
    pairs, resting = cheapest_pairs(
        sorted(by_id), lambda a, b: _cost(by_id[a], by_id[b]), resting_costs
    )
    pairs = [(a, b) for a, b in pairs if rematches or b not in by_id[a].opponents_tonight]
    if discreet:
        by_id = {pk: replace(attendee, rating=0) for pk, attendee in by_id.items()}
        pairs = sorted((min(pair), max(pair)) for pair in pairs)
    pairs.sort(key=lambda pair: -sum(by_id[player].rating for player in pair))
    boards: list[Pair] = [_seat(by_id[a], by_id[b]) for a, b in pairs]
    return boards if resting is None else [*boards, (resting, None)]


def _turn_to_sit_out(attendee: Attendee) -> tuple[int, bool, int, int]:
    """Least for whoever is next. Someone still waiting for a first game goes after the rest."""
    yet_to_play = not attendee.opponents_tonight
    return attendee.sat_out_tonight, yet_to_play, attendee.familiarity, attendee.last_sat_out


def _cost(a: Attendee, b: Attendee) -> int:
    cost = round(a.rating - b.rating) ** 2
    cost += REMATCH_TONIGHT * a.opponents_tonight.count(b.id)
    cost += max(_staleness(a, b), _staleness(b, a))
    surpluses = [surplus_of_whites(_recent_colours(attendee)) for attendee in (a, b)]
    if surpluses[0] * surpluses[1] > 0:
        cost += BOTH_DUE_ONE_COLOUR * min(map(abs, surpluses)) ** 2
    return cost


def _staleness(player: Attendee, opponent: Attendee) -> int:
    newest_first = reversed(player.opponents[-REMEMBERED_GAMES:])
    return sum(
        LATEST_OPPONENT // games_ago
        for games_ago, met in enumerate(newest_first, 1)
        if met == opponent.id
    )


def _seat(a: Attendee, b: Attendee) -> tuple[int, int]:
    """With equal claims, the lower rated has White."""
    white = max(a, b, key=lambda player: (claim_to_white(_recent_colours(player)), -player.rating))
    return (a.id, b.id) if white is a else (b.id, a.id)


def _recent_colours(attendee: Attendee) -> Sequence[Colour]:
    return attendee.colours[-REMEMBERED_GAMES:]
