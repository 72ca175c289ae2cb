"""What a plan would leave behind, for the page on which it is confirmed."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils import timezone

from players.models import Player
from players.names import name_key
from pools.snapshot import snapshot
from pools.systems.base import State

from .enrolling import new_players
from .people import Name
from .plans import Plan
from .rehearsal import NEW_IDS, states_after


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
    people = _people_after(plan)
    with snapshot():
        after = {pk: _shown(plan, state) for pk, state in states_after(plan, people).items()}
        now = {row.player_id: _shown(plan, row.state) for row in plan.pool.standings.all()}
        places = plan.pool.memberships.select_related("player")
        players = {place.player_id: place.player for place in places}
    players |= {player.pk: player for player in people.values()}
    touched = {player.pk for player in people.values()}
    touched |= {pk for pk, rating in after.items() if rating != now.get(pk)}

    owner = {player.name_key: pk for pk, player in players.items()}
    for name in plan.names:
        if (meant := people.get(name.meant) or name.meant.player) and not name.meant.is_erased:
            owner.update(dict.fromkeys(name.name_keys, meant.pk))
    old = {owner.get(name_key(name)): round(rating) for name, rating in old_ratings}
    lines = [
        Line(
            name=str(player),
            private=player.is_private,
            newcomer=pk not in plan.directory.members,
            now=now.get(pk),
            after=after[pk],
            old=old.get(pk),
        )
        for pk, player in players.items()
        if pk in touched or pk in old
    ]
    lines.sort(key=lambda line: (-abs(line.difference or 0), -(line.after or 0), line.name))
    return Outcome(lines, [name for name, _ in old_ratings if name_key(name) not in owner])


def _people_after(plan: Plan) -> dict[Name, Player]:
    people = new_players(plan)
    for number, player in enumerate(people.values(), NEW_IDS):
        player.pk = number
    for name, details in plan.people.items():
        if name.player:
            people[name] = copy(name.player)
            vars(people[name]).update(details.person)
    return people


def _shown(plan: Plan, state: State) -> int | None:
    return plan.pool.system.shown_on(state, timezone.localdate())
