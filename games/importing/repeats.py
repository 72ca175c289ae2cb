"""Which of a file's rows the pool has already, and which may be games that it has."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from games.reading.records import GameRow, Person
from games.repeats import NEAR, Decision
from games.scoring import NOTATION
from players.names import name_key
from pools.models import Pool

from .models import ImportedRow, digest
from .people import Name

# More games than this missing from the start of a sheet were cut off it, not given new dates.
FEW = 2


class Known(NamedTuple):
    """A game as the pool has it now, or as a row would make it."""

    day: date | None
    white: int | Name
    black: int | Name
    result: str
    round: str
    pk: int = 0
    voided: bool = False


@dataclass
class Doubt:
    """A row that may be a game already in the pool."""

    index: int
    row: GameRow
    game: Known
    by_hand: bool
    alike: bool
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
        # {row: game id}
        self.games: dict[int, int] = {}
        # Those of them that were not known by their digest, and should be from now on.
        self.learnt: list[int] = []
        self.doubts: list[Doubt] = []
        self._sheet_of: dict[int, int] = {}
        self._perhaps: dict[int, int] = {}
        # The very same file matches no row if it is now read another way, such as month first.
        same_file = pool.imports.filter(file_digest=file_digest).values_list("pk", "sheet")
        self._same_file = {sheet or pk for pk, sheet in same_file}
        self._match_digests(default_date)

    @property
    def sheet(self) -> int | None:
        """The spreadsheet, imported before, of which this file is a later state."""
        return min(self._sheets(0.5), default=None)

    def compare(self, indexes: Sequence[int], names: Mapping[Person, Name]) -> None:
        """Set rows not known by their digest against the pool's other games."""
        spare = self._spare_games() if indexes else {}
        if not spare:
            return
        who = {person: name.who for person, name in names.items()}
        waiting = {index: _as_game(self.rows[index], who) for index in indexes}
        imported = [game for game in spare.values() if game.pk in self._sheet_of]
        by_hand = [g for g in spare.values() if g.pk not in self._sheet_of and not g.voided]

        def pair_off(
            games: Sequence[Known],
            key: Callable[[Known], Hashable],
            within: timedelta | None = None,
        ) -> Iterator[tuple[int, Known, Known]]:
            queues: defaultdict[Hashable, deque[Known]] = defaultdict(deque)
            for game in games:
                if game.pk in spare:
                    queues[key(game)].append(game)
            for index, row in list(waiting.items()) if queues else ():
                queue = queues.get(key(row)) or deque()
                if match := next((g for g in queue if not within or _gap(g, row) <= within), None):
                    queue.remove(match)
                    yield index, waiting.pop(index), spare.pop(match.pk)

        def doubt(index: int, row: Known, game: Known) -> None:
            entered = game.pk not in self._sheet_of
            self.doubts.append(Doubt(index, self.rows[index], game, entered, row[:4] == game[:4]))

        for index, _row, game in pair_off(imported, lambda game: game[:4]):
            self.games[index] = game.pk
            self.learnt.append(index)
        for index, pk in self._perhaps.items():
            if index in waiting and pk in spare:
                doubt(index, waiting.pop(index), spare.pop(pk))
        dropped = self._dropped_from_sheet([game for game in imported if game.pk in spare])
        searches: list[tuple[Sequence[Known], Callable[[Known], Hashable]]] = [
            (by_hand, lambda game: game[:4]),
            (dropped, lambda game: (game.day, _pair(game))),
            (by_hand, lambda game: (game.day, _pair(game))),
            (imported, lambda game: (game.day, game.white, game.black, game.round)),
            (dropped, lambda game: (game.white, game.black, game.result)),
            (dropped, lambda game: (game.day, game.white, game.result)),
            (dropped, lambda game: (game.day, game.black, game.result)),
        ]
        for games, key in searches:
            for found in pair_off(games, key):
                doubt(*found)
        for found in pair_off(by_hand, lambda game: game[1:4], within=NEAR):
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
        spare = self._spare_games().values()
        unmet = [game for game in spare if game.pk in self._sheet_of and game.pk not in met]
        return [game for game in self._dropped_from_sheet(unmet) if not game.voided]

    def _match_digests(self, default_date: date | None) -> None:
        imports = {
            pk: (sheet, day)
            for pk, sheet, day in self.pool.imports.values_list("pk", "sheet", "default_date")
        }
        if not imports:
            return
        waiting: defaultdict[int, list[int]] = defaultdict(list)
        for index in reversed(range(len(self.rows))):
            waiting[self.digests[index]].append(index)
        earlier = ImportedRow.objects.filter(source__pool=self.pool).exclude(game=None)
        # What a row was later changed to comes before what it first was.
        later, first = earlier.filter(added=False).order_by("-pk"), earlier.filter(added=True)
        taken, redated = set(), []
        for rows in (later, first.order_by("pk")):
            for known, game, source in rows.values_list("digest", "game", "source").iterator(
                10_000
            ):
                sheet, day = imports[source]
                self._sheet_of[game] = sheet or source
                if game not in taken and waiting.get(known):
                    index = waiting[known].pop()
                    self.games[index] = game
                    taken.add(game)
                    if not self.rows[index].original_date and default_date not in (None, day):
                        redated.append(index)
        # Next week's list, with no dates in it, can repeat one of this week's results by chance.
        surely, perhaps = self._sheets(0.9), self._sheets(0.5)
        for index in redated:
            sheet = self._sheet_of[self.games[index]]
            if sheet not in surely:
                game = self.games.pop(index)
                if sheet in perhaps:
                    self._perhaps[index] = game

    def _sheets(self, share: float) -> set[int]:
        """Those of whose games this file has at least that share."""
        sizes = Counter(self._sheet_of.values())
        games = (*self.games.values(), *self._perhaps.values())
        found = Counter(self._sheet_of[game] for game in games if game in self._sheet_of)
        enough = {sheet for sheet, count in found.items() if count >= share * sizes[sheet]}
        return enough | self._same_file

    def _spare_games(self) -> dict[int, Known]:
        taken = set(self.games.values())
        games = self.pool.games.values_list(
            "played_on", "white", "black", "result", "round", "pk", "voided"
        )
        return {game[5]: Known(*game) for game in games.iterator(10_000) if game[5] not in taken}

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
    return str(row.round or "")


def _as_game(row: GameRow, who: Mapping[Person, int | Name]) -> Known:
    return Known(row.date, who[row.white], who[row.black], row.result, round_of(row))


def _pair(game: Known) -> Hashable:
    return frozenset((game.white, game.black))


def _gap(game: Known, other: Known) -> timedelta:
    return abs(game.day - other.day) if game.day and other.day else timedelta.max
