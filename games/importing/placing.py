"""The order of a day's games, when files overlap or a sheet changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from django.db.models import F

from games import bulk, ledger
from games.models import Game
from pools.models import Pool

from .models import Edit, in_runs
from .plans import GamesPlan

# {day: {game id: position}}, each day in order.
Days = defaultdict[date, dict[int, int]]
# {how far: game ids}
Shifts = dict[int, list[int]]


def make_room(plan: GamesPlan) -> dict[int, int]:
    """Move the stored games that must, and return each new row's position."""
    positions, shifts = places(plan, _stored(plan.pool))
    _shift(plan.pool, shifts)
    return positions


def places(
    plan: GamesPlan, in_pool: Iterable[tuple[date, int, int]]
) -> tuple[dict[int, int], Shifts]:
    """On a day that the file changes, its games take its order, unless they were put in another.

    Takes each game's (date, position, id) in order, once corrected. Returns {row: position} too.
    """
    rows, known = plan.rows, plan.repeats.games
    changed = {rows[index].date for index in plan.added}
    changed |= {day for doubt in plan.corrections for day in (doubt.row.date, doubt.game.day)}
    days = _by_day(game for game in in_pool if game[0] in changed)
    redated = {d.game.pk for d in plan.corrections if d.game.pk not in days[d.game.day or date.min]}
    staying = {day: [pk for pk in games if pk not in redated] for day, games in days.items()}
    movable = _left_as_imported(plan.pool, staying)

    # A new row stands as a negative number.
    listed = defaultdict(list)
    for index in sorted([*plan.added, *known]):
        if (day := rows[index].date) and day in changed:
            listed[day].append(known.get(index, ~index))
    positions: dict[int, int] = {}
    shifts: Shifts = defaultdict(list)
    for day, items in listed.items():
        items = [item for item in items if item < 0 or item in days[day]]
        order = _in_order_of(staying.get(day, []), [item for item in items if item in movable])
        for item, position in _numbered(_woven(order, items), days[day]):
            if item < 0:
                positions[~item] = position
            elif shift := position - days[day][item]:
                shifts[shift].append(item)
    return positions, shifts


def games_in_imported_order(pool: Pool) -> set[int]:
    days = _by_day(_stored(pool))
    return _left_as_imported(pool, {day: list(games) for day, games in days.items()})


def put_in_imported_order(pool: Pool, movable: set[int]) -> None:
    """After an undo, as the imports that are left would have ordered these games."""
    days = _by_day(_stored(pool))
    shifts: Shifts = defaultdict(list)
    for day, imported in _as_imported(pool, {day: list(days[day]) for day in days}).items():
        order = _in_order_of(list(days[day]), [pk for pk in imported if pk in movable])
        for pk, position in _numbered(order, days[day]) if order != list(days[day]) else ():
            if shift := position - days[day][pk]:
                shifts[shift].append(pk)
    _shift(pool, shifts)


def _stored(pool: Pool) -> Iterator[tuple[date, int, int]]:
    return bulk.select(pool.games.all(), "played_on", "position", "pk")


def _by_day(games: Iterable[tuple[date, int, int]]) -> Days:
    days: Days = defaultdict(dict)
    for day, position, pk in games:
        days[day][pk] = position
    return days


def _as_imported(pool: Pool, days: Mapping[date, list[int]]) -> dict[date, list[int]]:
    """The order that the pool's imports alone give each day's games."""
    day_of = {pk: day for day, games in days.items() for pk in games}
    ids = sorted(day_of)
    orders: defaultdict[date, list[int]] = defaultdict(list)
    corrected = set(_corrected_days(pool)) if ids else set()
    for source, runs in pool.imports.order_by("pk").values_list("pk", "games_had") if ids else ():
        listed = defaultdict(list)
        for pk in in_runs(runs, ids):
            listed[day_of[pk]].append(pk)
        for day, games in listed.items():
            if (source, str(day)) in corrected or not set(games).issubset(orders[day]):
                orders[day] = _woven(_in_order_of(orders[day], games), games)
    return orders


def _corrected_days(pool: Pool) -> Iterator[tuple[int, str]]:
    edits = Edit.objects.filter(source__pool=pool).exclude(game=None)
    for source, day, changes in edits.values_list("source", "game__played_on", "changes"):
        if any(old != new for old, new in changes.values()):
            yield from ((source, str(each)) for each in (day, *changes.get("played_on", ())))


def _left_as_imported(pool: Pool, days: Mapping[date, list[int]]) -> set[int]:
    """The imported games of the days that nobody has rearranged."""
    return {
        pk
        for day, imported in _as_imported(pool, days).items()
        if _in_order_of(days[day], imported) == days[day]
        for pk in imported
    }


def _in_order_of(order: list[int], listed: list[int]) -> list[int]:
    """Those in both change places among themselves."""
    both = set(order).intersection(listed)
    in_turn = (item for item in listed if item in both)
    return [next(in_turn) if item in both else item for item in order]


def _woven(order: list[int], listed: list[int]) -> list[int]:
    """What is new in `listed` goes before the next item that is not, or else last."""
    known, before, waiting = set(order), {}, []
    for item in listed:
        if item not in known:
            waiting.append(item)
        elif waiting:
            before[item], waiting = waiting, []
    return [item for old in order for item in (*before.get(old, ()), old)] + waiting


def _numbered(order: list[int], stored: dict[int, int]) -> Iterator[tuple[int, int]]:
    """A game keeps its position if it can."""
    position = 0
    for item in order:
        position = max(position + 1, stored.get(item, 0))
        yield item, position


def _shift(pool: Pool, shifts: Shifts) -> None:
    for shift, ids in shifts.items():
        for chunk in bulk.chunks(ids):
            games = Game.objects.filter(pk__in=chunk)
            for day, event in games.order_by().values_list("played_on", "event").distinct():
                ledger.touch(pool.pk, day, event)
            # The version goes up because a copy read earlier would put the old position back.
            games.update(position=F("position") + shift, version=F("version") + 1)
