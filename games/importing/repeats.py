"""Which of a file's rows an earlier import had, known by their digests."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from games import bulk
from games.entry import event_key
from games.reading.records import GameRow
from players.names import name_key
from pools.models import Pool

from .models import ImportedRow, digest
from .people import Name

# The share of a sheet's games that a file must have, to be a later state of that sheet.
LIKELY, SURELY = 0.5, 0.9
# More games than this missing from the start of a sheet were cut off it, not given new dates.
FEW = 2
# Of the rows with one date, pair and result, how many are tried against each game.
MOST_TRIED = 100


class ComparedGame(NamedTuple):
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

    @property
    def pair(self) -> frozenset[int | Name]:
        """The players, whoever had White."""
        return frozenset((self.white, self.black))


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


class EarlierRow(NamedTuple):
    game: int
    digest: int
    extras: Extras


class Repeats:
    """Rows are told by their index. A game stands for one row at most, so repeats are counted."""

    def __init__(
        self, pool: Pool, rows: Sequence[GameRow], default_date: date | None, file_digest: int
    ) -> None:
        self.pool = pool
        self.rows = rows
        key, extras = cache(name_key), cache(_extras)
        self.digests = [row_digest(row, key(row.white.name), key(row.black.name)) for row in rows]
        self.extras = [extras(row.rated, row.event, round_of(row)) for row in rows]

        # Three kinds of {row: game id}. The row is that game:
        self.games: dict[int, int] = {}
        # The game once had this row, or has it with other extras:
        self.changed: dict[int, int] = {}
        # The row has no date, and may be like the game's by chance:
        self.perhaps: dict[int, int] = {}
        # The rows of `games` that were not known by their digest, and should be from now on.
        self.learnt: list[int] = []

        # For each imported game, its sheet and the row that last stood for it.
        self.sheet_of: dict[int, int] = {}
        self.last_row: dict[int, EarlierRow] = {}
        # The very same file matches no row if it is now read another way, such as month first.
        same_file = pool.imports.filter(file_digest=file_digest).values_list("pk", "sheet")
        self._same_file = {sheet or pk for pk, sheet in same_file}
        older_rows, date_given = self._read_earlier_rows()
        if self.last_row:
            self._match_digests(older_rows)
            self._distrust_undated(default_date, date_given)

    @property
    def sheet(self) -> int | None:
        """The spreadsheet, imported before, of which this file is a later state."""
        return min(self._sheets(LIKELY), default=None)

    @property
    def is_same_file(self) -> bool:
        return bool(self._same_file)

    @cached_property
    def spare(self) -> dict[int, ComparedGame]:
        """The pool's games that no row was known as."""
        taken = set(self.games.values())
        columns = ("played_on", "white", "black", "result", "round", "pk", "voided", "rated")
        stored = bulk.select(self.pool.games.all(), *columns, "event__name")
        return {game.pk: game for game in map(ComparedGame._make, stored) if game.pk not in taken}

    def spare_imported(self) -> list[ComparedGame]:
        games = self.spare.values() if self.sheet_of else ()
        return [game for game in games if game.pk in self.sheet_of]

    def learn(self, index: int, game: ComparedGame) -> None:
        self.games[index] = game.pk
        self.learnt.append(index)

    def differences(self, index: int, game: ComparedGame) -> Differences:
        """Against a game as it is. Its last row tells what the pool does not have of it."""
        now, own = self.extras[index], _extras(game.rated, game.event or "", game.round)
        was = self.last_row[game.pk].extras if game.pk in self.last_row else Extras()
        # A file with no word on it does not overrule someone who made a game unrated.
        is_stated = not now.rated or (was.rated is not None and not was.rated)
        return Differences(
            self.rows[index].result.played and is_stated and now.rated != game.rated,
            _clash(now.event, own.event, was.event),
            _clash(now.round, own.round),
        )

    def dropped_from_sheet(self, imported: Iterable[ComparedGame]) -> list[ComparedGame]:
        """Those of these spare games whose rows this sheet once had."""
        sheets = self._sheets(LIKELY)
        dropped = [game for game in imported if self.sheet_of[game.pk] in sheets]
        dates = (row.date for row in self.rows if row.date and row.original_date)
        start = min(dates, default=date.min)
        within = [game for game in dropped if game.day and game.day >= start]
        cut_off = len(dropped) - len(within) > FEW and not self._same_file
        return within if cut_off else dropped

    def left_behind(self, doubted: Iterable[int]) -> list[ComparedGame]:
        """Games that stand in the pool, though their rows have been taken out of this sheet."""
        met, sheets = {*self.games.values(), *doubted}, self._sheets(LIKELY)
        if all(game in met for game, sheet in self.sheet_of.items() if sheet in sheets):
            return []
        unmet = (game for game in self.spare_imported() if game.pk not in met)
        return [game for game in self.dropped_from_sheet(unmet) if not game.voided]

    def _read_earlier_rows(self) -> tuple[list[EarlierRow], dict[int, date | None]]:
        """Returns the rows that games had before their last, and their imports' default dates."""
        imports = {
            pk: (sheet or pk, day)
            for pk, sheet, day in self.pool.imports.values_list("pk", "sheet", "default_date")
        }
        earlier = ImportedRow.objects.filter(source__pool=self.pool).exclude(game=None)
        columns = ("source", "game", "digest", "rated", "event_digest", "round_digest")
        stored = bulk.select(earlier.order_by("source_id", "pk"), *columns) if imports else ()
        older_rows, date_given, shared = [], {}, cache(Extras)
        for source, game, known, *extras in stored:
            sheet, date_given[game] = imports[source]
            self.sheet_of.setdefault(game, sheet)
            if game in self.last_row:
                older_rows.append(self.last_row[game])
            self.last_row[game] = EarlierRow(game, known, shared(*extras))
        return older_rows, date_given

    def _match_digests(self, older_rows: list[EarlierRow]) -> None:
        """Give each game the first free row with its digest, the closest fits first."""
        free: defaultdict[int, list[int]] = defaultdict(list)
        for index in reversed(range(len(self.rows))):
            free[self.digests[index]].append(index)
        taken = set()

        def match(
            earlier: Iterable[EarlierRow], fits: Callable[[int, Extras], bool]
        ) -> dict[int, int]:
            found = {}
            for game, known, was in earlier:
                queue = () if game in taken else free.get(known, ())
                # The first row stands last, where it is cheap to take off.
                for at in range(len(queue))[: -MOST_TRIED - 1 : -1]:
                    if fits(queue[at], was):
                        found[free[known].pop(at)] = game
                        taken.add(game)
                        break
            return found

        last = sorted(self.last_row.values())
        self.games |= match(last, lambda index, was: self.extras[index] == was)
        self.games |= match(last, lambda index, was: not any(self._changes(index, was)))
        self.changed |= match(
            [*last, *reversed(older_rows)],
            lambda index, was: not self._changes(index, was).is_another_game,
        )

    def _distrust_undated(self, day: date | None, date_given: dict[int, date | None]) -> None:
        """Next week's list, if it has no dates, can repeat one of this week's results by chance."""
        sure, likely = self._sheets(SURELY), self._sheets(LIKELY)
        for found in (self.games, self.changed):
            for index, game in list(found.items()):
                is_redated = day not in (None, date_given[game])
                sheet = self.sheet_of[game]
                if is_redated and not self.rows[index].original_date and sheet not in sure:
                    del found[index]
                    if sheet in likely:
                        self.perhaps[index] = game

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

    def _sheets(self, share: float) -> set[int]:
        """Those of whose games this file has at least that share."""
        sizes = Counter(self.sheet_of.values())
        games = {*self.games.values(), *self.perhaps.values(), *self.changed.values()}
        found = Counter(self.sheet_of[game] for game in games if game in self.sheet_of)
        enough = {sheet for sheet, count in found.items() if count >= share * sizes[sheet]}
        return enough | self._same_file


def row_digest(row: GameRow, white_key: str, black_key: str) -> int:
    return digest(row.original_date, white_key, black_key, row.result)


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
