"""What a plan would leave behind, for the page on which it is confirmed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils import timezone

from games import ledger
from players.names import name_key
from pools.systems.base import State

from .enrolling import player_of
from .plans import Plan
from .saving import write


@dataclass
class Line:
    """One player's rating, now and after the import."""

    name: str
    private: bool
    newcomer: bool
    now: int | None
    after: int | None
    # In the old spreadsheet.
    old: int | None

    @property
    def change(self) -> int | None:
        return None if self.now is None or self.after is None else self.after - self.now

    @property
    def difference(self) -> int | None:
        return None if self.old is None or self.after is None else self.after - self.old


@dataclass
class Outcome:
    lines: list[Line]
    # Names among the old spreadsheet's ratings that are nobody's here.
    unmatched: list[str]

    @cached_property
    def any_rated_now(self) -> bool:
        return any(line.now is not None for line in self.lines)

    @property
    def compared(self) -> int:
        return sum(line.difference is not None for line in self.lines)

    @property
    def agreeing(self) -> int:
        return sum(line.difference == 0 for line in self.lines)


def try_out(plan: Plan, old_ratings: Sequence[Sequence[Any]]) -> Outcome:
    """Write the plan and roll it back, which uses it up. The ratings are those of a real save."""
    with ledger.preview(plan.pool) as moves:
        write(plan)
        places = plan.pool.memberships.select_related("player")
        players = {place.player_id: place.player for place in places}
    moved = {move.player.pk: move.new for move in moves if move.pool.pk == plan.pool.pk}
    now = dict(_current_ratings(plan))
    start = _shown(plan, State())
    touched = {player_of(name).pk for name in plan.people} | moved.keys()

    owner = {player.name_key: pk for pk, player in players.items()}
    for name in plan.names:
        if name.meant.player and not name.meant.by_games_alone:
            owner.update(dict.fromkeys(name.name_keys, name.meant.player.pk))
    old = {owner.get(name_key(name)): round(rating) for name, rating in old_ratings}
    lines = [
        Line(
            name=str(player),
            private=player.is_private,
            newcomer=pk not in plan.directory.members,
            now=now.get(pk),
            after=moved.get(pk, now.get(pk, start)),
            old=old.get(pk),
        )
        for pk, player in players.items()
        if pk in touched or pk in old
    ]
    lines.sort(key=lambda line: (-abs(line.difference or 0), -(line.after or 0), line.name))
    return Outcome(lines, [name for name, _ in old_ratings if name_key(name) not in owner])


def _current_ratings(plan: Plan) -> Iterator[tuple[int, int | None]]:
    for standing in plan.pool.standings.all():
        yield standing.player_id, _shown(plan, standing.state)


def _shown(plan: Plan, state: State) -> int | None:
    return plan.pool.system.shown_on(state, timezone.localdate())
