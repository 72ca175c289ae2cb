"""Which of a file's rows the pool has already, and which may be games that it has."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from games import bulk
from games.entry import event_key
from games.reading.records import GameRow, Person
from games.repeats import NEAR, Decision
from games.scoring import NOTATION
from players.names import name_key
from pools.models import Pool

from .models import ImportedRow, digest
from .people import Name, Question

# More games than this missing from the start of a sheet were cut off it, not given new dates.
FEW = 2
# Of the rows with one date, pair and result, how many are tried against each game.
MOST_TRIED = 100


class Known(NamedTuple):
    """A game as the pool has it now, or as a row would make it."""

    day: date | None
    white: int | Name
    black: int | Name
    result: str
    round: str
    pk: int = 0
    voided: bool = False
    rated: bool = True
    event: str | None = None


class Extras(NamedTuple):
    """What a row says besides its date, players and result, as ImportedRow keeps it."""

    rated: bool | None = None
    event: int | None = None
    round: int | None = None


class Differences(NamedTuple):
    """In which of those a row contradicts a game. An empty cell contradicts nothing."""

    rated: bool
    event: bool
    round: bool

    @property
    def is_another_game(self) -> bool:
        return self.event and self.round


@dataclass
class Doubt:
    """A row that may be a game already in the pool."""

    index: int
    row: GameRow
    game: Known
    by_hand: bool
    alike: bool
    differs: Differences
    decision: Decision | None = None

    @property
    def key(self) -> str:
        return f"{self.index}-{self.game.pk}"

    @property
    def notations(self) -> tuple[str, str]:
        """The row's result, and the game's."""
        return NOTATION[self.row.result], NOTATION[self.game.result]


class Repeats:
    """Rows are told by their index. A game stands for one row at most, so repeats are counted."""

    def __init__(
        self, pool: Pool, rows: Sequence[GameRow], default_date: date | None, file_digest: int
    ) -> None:
        self.pool = pool
        self.rows = rows
        key = cache(name_key)
        self.digests = [
            digest(row.original_date, key(row.white.name), key(row.black.name), row.result)
            for row in rows
        ]
        extras = cache(_extras)
        self.extras = [extras(row.rated, row.event, round_of(row)) for row in rows]
        # {row: game id}
        self.games: dict[int, int] = {}
        # Those of them that were not known by their digest, and should be from now on.
        self.learnt: list[int] = []
        self.doubts: list[Doubt] = []
        self._sheet_of: dict[int, int] = {}
        # For each imported game, the digest and extras of the row that last stood for it.
        self._last: dict[int, tuple[int, Extras]] = {}
        self._perhaps: dict[int, int] = {}
        # Rows that a game once had, or has with other extras.
        self._changed: dict[int, int] = {}
        # The very same file matches no row if it is now read another way, such as month first.
        same_file = pool.imports.filter(file_digest=file_digest).values_list("pk", "sheet")
        self._same_file = {sheet or pk for pk, sheet in same_file}
        self._match_digests(default_date)

    @property
    def sheet(self) -> int | None:
        """The spreadsheet, imported before, of which this file is a later state."""
        return min(self._sheets(0.5), default=None)

    @property
    def is_same_file(self) -> bool:
        return bool(self._same_file)

    def spare_imported(self) -> list[Known]:
        """The imported games that no row stands for."""
        games = self._unmatched.values() if self._sheet_of else ()
        return [game for game in games if game.pk in self._sheet_of]

    def compare(self, indexes: Sequence[int], names: Mapping[Person, Name]) -> None:
        """Set rows not known by their digest against the pool's other games."""
        spare = dict(self._unmatched) if indexes else {}
        if not spare:
            return
        who = {person: name.who for person, name in names.items()}
        waiting = {index: as_game(self.rows[index], who) for index in indexes}
        imported = [game for game in spare.values() if game.pk in self._sheet_of]
        by_hand = [g for g in spare.values() if g.pk not in self._sheet_of and not g.voided]

        def pair_off(
            games: Sequence[Known],
            key: Callable[[Known], Hashable],
            fits: Callable[[int, Known], bool] = lambda index, game: True,
        ) -> Iterator[tuple[int, Known, Known]]:
            queues: defaultdict[Hashable, deque[Known]] = defaultdict(deque)
            for game in games:
                if game.pk in spare:
                    queues[key(game)].append(game)
            for index, row in list(waiting.items()) if queues else ():
                queue = queues.get(key(row)) or deque()
                if match := next((g for g in queue if fits(index, g)), None):
                    queue.remove(match)
                    yield index, waiting.pop(index), spare.pop(match.pk)

        def doubt(index: int, row: Known, game: Known) -> None:
            entered, differs = game.pk not in self._sheet_of, self._differences(index, game)
            alike = row[:4] == game[:4] and not any(differs)
            self.doubts.append(Doubt(index, self.rows[index], game, entered, alike, differs))

        def learn(index: int, game: Known) -> None:
            self.games[index] = game.pk
            self.learnt.append(index)

        def agrees(index: int, game: Known) -> bool:
            return not any(self._differences(index, game))

        def may_be(index: int, game: Known) -> bool:
            return not self._differences(index, game).is_another_game

        def is_that_board(index: int, game: Known) -> bool:
            named = all((*self.extras[index][1:], game.event, game.round))
            return named and agrees(index, game)

        def is_near(index: int, game: Known) -> bool:
            return _gap(game, waiting[index]) <= NEAR and may_be(index, game)

        for index, pk in list(self._changed.items()):
            row, game = waiting.get(index), spare.get(pk)
            if row and game and row[:4] == game[:4] and agrees(index, game):
                self.games[index] = spare.pop(pk).pk
                del waiting[index]
        for index, pk in self._under_old_names(waiting, spare, names):
            if agrees(index, spare[pk]):
                learn(index, spare.pop(pk))
                del waiting[index]
        for among, fits in ((imported, agrees), (by_hand, is_that_board)):
            for index, _row, game in pair_off(among, lambda game: game[:4], fits):
                learn(index, game)
        for index, pk in (self._perhaps | self._changed).items():
            if index in waiting and pk in spare:
                doubt(index, waiting.pop(index), spare.pop(pk))
        dropped = self._dropped_from_sheet([game for game in imported if game.pk in spare])
        searches: list[tuple[Sequence[Known], Callable[[Known], Hashable]]] = [
            (by_hand, lambda game: game[:4]),
            (imported, lambda game: game[:4]),
            (dropped, lambda game: (game.day, _pair(game))),
            (by_hand, lambda game: (game.day, _pair(game))),
            (imported, lambda game: (game.day, game.white, game.black, game.round)),
            (dropped, lambda game: (game.white, game.black, game.result)),
            (dropped, lambda game: (game.day, game.white, game.result)),
            (dropped, lambda game: (game.day, game.black, game.result)),
        ]
        for games, key in searches:
            # A row that has gone from this sheet may have been changed in any way.
            for found in pair_off(games, key) if games is dropped else pair_off(games, key, may_be):
                doubt(*found)
        for found in pair_off(by_hand, lambda game: game[1:4], is_near):
            doubt(*found)
        # A row without a date of its own can have changed whatever date it is given this time.
        waiting = {i: row for i, row in waiting.items() if not self.rows[i].original_date}
        for found in pair_off(dropped, _pair):
            doubt(*found)
        self.doubts.sort(key=lambda doubt: doubt.index)

    def left_behind(self) -> list[Known]:
        """Games that stand in the pool, though their rows have been taken out of this sheet."""
        met = {*self.games.values(), *(doubt.game.pk for doubt in self.doubts)}
        sheets = self._sheets(0.5)
        if all(game in met for game, sheet in self._sheet_of.items() if sheet in sheets):
            return []
        spare = self._unmatched.values()
        unmet = [game for game in spare if game.pk in self._sheet_of and game.pk not in met]
        return [game for game in self._dropped_from_sheet(unmet) if not game.voided]

    def _match_digests(self, default_date: date | None) -> None:
        imports = {
            pk: (sheet, day)
            for pk, sheet, day in self.pool.imports.values_list("pk", "sheet", "default_date")
        }
        if not imports:
            return
        earlier = ImportedRow.objects.filter(source__pool=self.pool).exclude(game=None)
        columns = ("game", "source", "digest", "rated", "event_digest", "round_digest")
        former, shared, given_date = [], cache(Extras), {}
        for game, source, known, *extras in bulk.select(
            earlier.order_by("source_id", "pk"), *columns
        ):
            sheet, given_date[game] = imports[source]
            self._sheet_of.setdefault(game, sheet or source)
            if game in self._last:
                former.append((game, self._last[game]))
            self._last[game] = known, shared(*extras)
        waiting: defaultdict[int, list[int]] = defaultdict(list)
        for index in reversed(range(len(self.rows))):
            waiting[self.digests[index]].append(index)
        taken = set()

        def match(
            games: Iterable[tuple[int, tuple[int, Extras]]],
            fits: Callable[[int, Extras], bool],
            found: dict[int, int],
        ) -> None:
            for game, (known, was) in games:
                if game not in taken and (queue := waiting.get(known)):
                    for at in range(len(queue) - 1, max(len(queue) - MOST_TRIED, 0) - 1, -1):
                        if fits(queue[at], was):
                            found[queue.pop(at)] = game
                            taken.add(game)
                            break

        last = sorted(self._last.items())
        match(last, lambda index, was: self.extras[index] == was, self.games)
        match(last, lambda index, was: not any(self._changes(index, was)), self.games)
        for games in (last, reversed(former)):
            match(games, lambda i, was: not self._changes(i, was).is_another_game, self._changed)
        redated = [
            index
            for index, game in (self.games | self._changed).items()
            if not self.rows[index].original_date and default_date not in (None, given_date[game])
        ]
        # Next week's list, with no dates in it, can repeat one of this week's results by chance.
        surely, perhaps = self._sheets(0.9), self._sheets(0.5)
        for index in redated:
            found = self.games if index in self.games else self._changed
            sheet = self._sheet_of[found[index]]
            if sheet not in surely:
                game = found.pop(index)
                if sheet in perhaps:
                    self._perhaps[index] = game

    def _changes(self, index: int, was: Extras) -> Differences:
        """Against the row that a game had."""
        now = self.extras[index]
        # Before events were recorded, a round was read as a number or not at all.
        is_comparable = was.event is not None or not self.rows[index].round_name
        return Differences(
            was.rated not in (None, now.rated),
            _clash(now.event, was.event),
            is_comparable and _clash(now.round, was.round),
        )

    def _differences(self, index: int, game: Known) -> Differences:
        """Against a game as it is. Its last row tells what the pool does not have of it."""
        now, own = self.extras[index], _extras(game.rated, game.event or "", game.round)
        _digest, was = self._last.get(game.pk, (0, Extras()))
        # A file with no word on it does not overrule someone who made a game unrated.
        is_said = not now.rated or (was.rated is not None and not was.rated)
        return Differences(
            self.rows[index].result.played and is_said and now.rated != game.rated,
            _clash(now.event, own.event, was.event),
            _clash(now.round, own.round),
        )

    def _under_old_names(
        self, indexes: Iterable[int], spare: Iterable[int], names: Mapping[Person, Name]
    ) -> Iterator[tuple[int, int]]:
        """Rows that the sheet had just so, but for names that it has since spelt anew."""
        respelt = {
            person: name.player.name_key
            for person, name in names.items()
            if name.question is Question.RESPELT and name.player
        }
        games = defaultdict(list)
        for pk in sorted(self._last.keys() & spare, reverse=True) if respelt else ():
            games[self._last[pk][0]].append(pk)
        for index in list(indexes) if respelt else ():
            row = self.rows[index]
            sides = [respelt.get(side) or name_key(side.name) for side in (row.white, row.black)]
            is_respelt = row.white in respelt or row.black in respelt
            if is_respelt and (same := games[digest(row.original_date, *sides, row.result)]):
                yield index, same.pop()

    def _sheets(self, share: float) -> set[int]:
        """Those of whose games this file has at least that share."""
        sizes = Counter(self._sheet_of.values())
        games = {*self.games.values(), *self._perhaps.values(), *self._changed.values()}
        found = Counter(self._sheet_of[game] for game in games if game in self._sheet_of)
        enough = {sheet for sheet, count in found.items() if count >= share * sizes[sheet]}
        return enough | self._same_file

    @cached_property
    def _unmatched(self) -> dict[int, Known]:
        taken = set(self.games.values())
        columns = ("played_on", "white", "black", "result", "round", "pk", "voided", "rated")
        games = bulk.select(self.pool.games.all(), *columns, "event__name")
        return {game[5]: Known(*game) for game in games if game[5] not in taken}

    def _dropped_from_sheet(self, spare: Sequence[Known]) -> list[Known]:
        """Games whose rows this sheet once had, and has no longer."""
        sheets = self._sheets(0.5)
        dropped = [game for game in spare if self._sheet_of[game.pk] in sheets]
        dates = (row.date for row in self.rows if row.date and row.original_date)
        start = min(dates, default=date.min)
        within = [game for game in dropped if game.day and game.day >= start]
        cut_off = len(dropped) - len(within) > FEW and not self._same_file
        return within if cut_off else dropped


def round_of(row: GameRow) -> str:
    return row.round_name or str(row.round or "")


def _extras(rated: bool, event: str, round_: str) -> Extras:
    return Extras(rated, _event_digest(event), digest(round_.casefold()) if round_ else 0)


@lru_cache(maxsize=1_000)
def _event_digest(name: str | None) -> int:
    # An export numbers the events that share a name.
    return digest(event_key(re.sub(r" \(\d+\)$", "", name))) if name else 0


def _clash(value: int | None, *others: int | None) -> bool:
    return bool(value) and any(others) and value not in others


def as_game(row: GameRow, who: Mapping[Person, int | Name]) -> Known:
    return Known(row.date, who[row.white], who[row.black], row.result, round_of(row))


def _pair(game: Known) -> Hashable:
    return frozenset((game.white, game.black))


def _gap(game: Known, other: Known) -> timedelta:
    return abs(game.day - other.day) if game.day and other.day else timedelta.max
