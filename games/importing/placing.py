"""Where new games go among those that their days have already."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from itertools import groupby

from django.db.models import F

from games import bulk
from games.models import Game

from .plans import GamesPlan


def make_room(plan: GamesPlan) -> dict[int, int]:
    """Move the stored games that must come later, and return each new row's position."""
    stored = plan.pool.games.values_list("played_on", "position", "pk").iterator()
    positions, shifted = places(plan, stored)
    for shift, ids in shifted.items():
        for chunk in bulk.chunks(ids):
            # The version goes up because a copy read earlier would put the old position back.
            Game.objects.filter(pk__in=chunk).update(
                position=F("position") + shift, version=F("version") + 1
            )
    return positions


def places(
    plan: GamesPlan, in_pool: Iterable[tuple[date, int, int]]
) -> tuple[dict[int, int], dict[int, list[int]]]:
    """A new row goes before the next known game of its day in the file, or else last.

    Takes each game's (date, position, id) in order. Returns {row: position} and {shift: ids}.
    """
    days = {plan.rows[index].date for index in plan.added}
    stored: defaultdict[date | None, dict[int, int]] = defaultdict(dict)
    for day, position, pk in in_pool:
        if day in days:
            stored[day][pk] = position
    positions: dict[int, int] = {}
    shifted: defaultdict[int, list[int]] = defaultdict(list)
    in_order = sorted([*plan.added, *plan.repeats.games])
    for row_day, indexes in groupby(in_order, key=lambda index: plan.rows[index].date):
        games = stored[row_day]
        before: dict[int, list[int]] = {}
        waiting: list[int] = []
        for index in indexes:
            if index not in plan.repeats.games:
                waiting.append(index)
            elif waiting and plan.repeats.games[index] in games:
                before[plan.repeats.games[index]], waiting = waiting, []
        shift = 0
        for pk, position in games.items():
            for index in before.get(pk, ()):
                positions[index] = position + shift
                shift += 1
            if shift:
                shifted[shift].append(pk)
        last = max(games.values(), default=0) + shift
        positions.update((index, last + place) for place, index in enumerate(waiting, 1))
    return positions, shifted
