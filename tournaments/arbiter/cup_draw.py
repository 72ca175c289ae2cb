"""A draw for a cup that was begun elsewhere, worked out from who has beaten whom."""

from collections.abc import Iterable, Iterator
from typing import Any

from .cup import rounds_for, seeding

# A player, or the two branches that meet in a tie.
Branch = int | frozenset["Branch"]


def draw_to_fit(players: int, ties: Iterable[tuple[int, int]]) -> list[int]:
    """The seeds, by their numbers in the draw. `ties` are winners and losers, in order of play.

    The seeded draw if that fits. Otherwise ties fill the sheet from the top, as far as they can.
    """
    alive: dict[int, Branch] = {seed: seed for seed in range(1, players + 1)}
    for winner, loser in ties:
        # Otherwise it is the plate's.
        if winner in alive and loser in alive:
            alive[winner] = frozenset((alive.pop(winner), alive.pop(loser)))
    played = [branch for branch in alive.values() if not isinstance(branch, int)]
    sheet = list(_branches(seeding(rounds_for(players)), players))
    seats: dict[int, int] = {}
    if not set(played) <= set(sheet):
        for branch in sorted(played, key=lambda branch: -len(_players(branch))):
            alike = (_players(each) for each in sheet if _shape(each) == _shape(branch))
            if free := next((each for each in alike if seats.keys().isdisjoint(each)), None):
                seats.update(zip(free, _players(branch), strict=True))
    others = (seed for seed in range(1, players + 1) if seed not in seats.values())
    return [seats.get(number) or next(others) for number in range(1, players + 1)]


def _branches(seeds: list[int], players: int) -> Iterator[Branch]:
    """Round by round from the top. A bye is no tie."""
    level: list[Branch | None] = [seed if seed <= players else None for seed in seeds]
    while len(level) > 1:
        pairs = zip(level[::2], level[1::2], strict=True)
        level = [frozenset((a, b)) if a and b else a or b for a, b in pairs]
        yield from filter(None, level)


def _shape(branch: Branch) -> list[Any]:
    return [] if isinstance(branch, int) else sorted(map(_shape, branch))


def _players(branch: Branch) -> list[int]:
    """In an order that is the same for branches of one shape."""
    if isinstance(branch, int):
        return [branch]
    halves = sorted((_shape(half), _players(half)) for half in branch)
    return [player for _form, players in halves for player in players]
