"""The rules that a Swiss pairing must keep, and the pairing that breaks them least."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from tournaments.arbiter.crosstable import Colour, Outcome, Pair
from tournaments.arbiter.dutch import NextRound
from tournaments.arbiter.matching import cheapest_pairs, claim_to_white, surplus_of_whites


class Fault(IntEnum):
    """Each value is a cost, so that any number of lesser faults is preferred to a greater."""

    COLOUR = 10**7
    KEPT_APART = 10**10
    SECOND_BYE = 10**13
    REMATCH = 10**16


@dataclass(frozen=True)
class Breach:
    fault: Fault
    players: tuple[int, ...]


def breaches(next_round: NextRound, pairs: Iterable[Pair]) -> list[Breach]:
    return [breach for pair in pairs for breach in _breaches_of(next_round, *pair)]


def nearest_pairing(next_round: NextRound) -> list[Pair]:
    """The fewest and mildest breaches, then the closest scores. In board order, the bye last."""
    half_points = {number: int(2 * points) for number, points in next_round.history.totals.items()}

    def seat(a: int, b: int) -> tuple[int, int]:
        claims = {number: claim_to_white(_colours(next_round, number)) for number in (a, b)}
        return (a, b) if claims[a] >= claims[b] else (b, a)

    def faults(white: int, black: int | None) -> int:
        return sum(breach.fault for breach in _breaches_of(next_round, white, black))

    present = sorted(next_round.present)
    pairs, resting = cheapest_pairs(
        present,
        lambda a, b: faults(*seat(a, b)) + (half_points[a] - half_points[b]) ** 2,
        {number: faults(number, None) + half_points[number] ** 2 for number in present},
    )
    pairs.sort(key=lambda pair: sorted(-half_points[number] for number in pair))
    boards: list[Pair] = [seat(*pair) for pair in pairs]
    return boards if resting is None else [*boards, (resting, None)]


def _breaches_of(next_round: NextRound, white: int, black: int | None) -> list[Breach]:
    cells = next_round.history.rows[white]
    if black is None:
        # A point from a forfeit or a full-point bye also bars the bye (FIDE C.04.3, C2).
        free_points = (Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.FORFEIT_WIN)
        return [Breach(Fault.SECOND_BYE, (white,))] * any(c.outcome in free_points for c in cells)
    found = []
    if any(cell.opponent == black and cell.is_meeting for cell in cells):
        found.append(Breach(Fault.REMATCH, (white, black)))
    if any({white, black} == set(apart) for apart in next_round.kept_apart):
        found.append(Breach(Fault.KEPT_APART, (white, black)))
    for number, colour in ((white, Colour.WHITE), (black, Colour.BLACK)):
        colours = [*_colours(next_round, number), colour]
        if colours[-3:] == [colour] * 3 or abs(surplus_of_whites(colours)) > 2:
            found.append(Breach(Fault.COLOUR, (number,)))
    return found


def _colours(next_round: NextRound, number: int) -> list[Colour]:
    cells = next_round.history.rows[number]
    return [cell.colour for cell in cells if cell.colour and cell.is_meeting]
