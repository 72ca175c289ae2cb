"""Rows that no digest settles: which are games that the pool has, and which only may be."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter

from games.reading.records import GameRow, Person
from games.repeats import NEAR, Decision
from games.scoring import NOTATION
from players.names import name_key

from .people import Name, NameQuestion
from .repeats import ComparedGame, Differences, Repeats, round_of, row_digest

ESSENTIALS = ("day", "white", "black", "result")
_essentials = attrgetter(*ESSENTIALS)

# A row's index, and the game that it fits.
RowAndGame = tuple[int, ComparedGame]
Fits = Callable[[int, ComparedGame], bool]


@dataclass
class Doubt:
    """A row that may be a game already in the pool."""

    index: int
    row: GameRow
    game: ComparedGame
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


def find_doubts(
    repeats: Repeats, indexes: Sequence[int], names: Mapping[Person, Name]
) -> list[Doubt]:
    """Set these rows against the pool's spare games. `repeats` learns those beyond doubt."""
    if not (indexes and repeats.spare):
        return []
    search = _Search(repeats, indexes, names)
    search.settle_the_certain()
    doubts = [search.doubt(index, game) for index, game in search.possible_matches()]
    return sorted(doubts, key=lambda doubt: doubt.index)


def as_game(row: GameRow, who: Mapping[Person, int | Name]) -> ComparedGame:
    return ComparedGame(row.date, who[row.white], who[row.black], row.result, round_of(row))


class _Search:
    """Pairs rows off with games, from the surest likeness to the loosest. Each is used once."""

    def __init__(
        self, repeats: Repeats, indexes: Sequence[int], names: Mapping[Person, Name]
    ) -> None:
        self.repeats = repeats
        self.names = names
        who = {person: name.who for person, name in names.items()}
        self.rows = {index: as_game(repeats.rows[index], who) for index in indexes}
        self.waiting = dict(self.rows)
        self.spare = dict(repeats.spare)
        self.imported = repeats.spare_imported()
        self.by_hand = [
            game for game in self.spare.values() if not (game.pk in repeats.sheet_of or game.voided)
        ]

    def settle_the_certain(self) -> None:
        repeats = self.repeats
        # Somebody has changed the game in the same way as its row.
        for index, game in self._take(repeats.changed, self._is_alike):
            repeats.games[index] = game.pk
        for match in (
            *self._take(self._under_old_names(), self._agrees),
            *self._pair_off(self.imported, ESSENTIALS, self._agrees),
            *self._pair_off(self.by_hand, ESSENTIALS, self._is_that_board),
        ):
            repeats.learn(*match)

    def possible_matches(self) -> Iterator[RowAndGame]:
        repeats, imported, by_hand = self.repeats, self.imported, self.by_hand
        yield from self._take(repeats.perhaps | repeats.changed, _anyhow)
        # A row that has gone from this sheet may have been changed in any way.
        dropped = repeats.dropped_from_sheet(game for game in imported if game.pk in self.spare)
        for games, shared, fits in (
            (by_hand, ESSENTIALS, self._may_be),
            (imported, ESSENTIALS, self._may_be),
            (dropped, ("day", "pair"), _anyhow),
            (by_hand, ("day", "pair"), self._may_be),
            (imported, ("day", "white", "black", "round"), self._may_be),
            (dropped, ("white", "black", "result"), _anyhow),
            (dropped, ("day", "white", "result"), _anyhow),
            (dropped, ("day", "black", "result"), _anyhow),
            (by_hand, ("white", "black", "result"), self._is_near),
        ):
            yield from self._pair_off(games, shared, fits)
        # A row without a date of its own can have changed whatever date it is given this time.
        self.waiting = {i: self.rows[i] for i in self.waiting if not repeats.rows[i].original_date}
        yield from self._pair_off(dropped, ("pair",), _anyhow)

    def doubt(self, index: int, game: ComparedGame) -> Doubt:
        return Doubt(
            index,
            self.repeats.rows[index],
            game,
            by_hand=game.pk not in self.repeats.sheet_of,
            alike=self._is_alike(index, game),
            differs=self.repeats.differences(index, game),
        )

    def _take(self, proposed: Mapping[int, int], fits: Fits) -> Iterator[RowAndGame]:
        """Those of {row: game id} that are both still free, and fit."""
        for index, pk in proposed.items():
            if index in self.waiting and pk in self.spare and fits(index, self.spare[pk]):
                del self.waiting[index]
                yield index, self.spare.pop(pk)

    def _pair_off(
        self, games: Sequence[ComparedGame], shared: Sequence[str], fits: Fits
    ) -> Iterator[RowAndGame]:
        """Each waiting row with the first free game that has these in common with it, and fits."""
        key = attrgetter(*shared)
        queues: defaultdict[Hashable, deque[ComparedGame]] = defaultdict(deque)
        for game in games:
            if game.pk in self.spare:
                queues[key(game)].append(game)
        for index, row in list(self.waiting.items()) if queues else ():
            queue = queues.get(key(row)) or deque()
            if found := next((game for game in queue if fits(index, game)), None):
                queue.remove(found)
                del self.waiting[index]
                yield index, self.spare.pop(found.pk)

    def _under_old_names(self) -> dict[int, int]:
        """Rows that the sheet had just so, but for names that it has since spelt anew."""
        old_keys = {
            person: name.player.name_key
            for person, name in self.names.items()
            if name.question is NameQuestion.RESPELT and name.player
        }
        if not old_keys:
            return {}
        games, found = defaultdict(list), {}
        for pk in sorted(self.repeats.last_row.keys() & self.spare, reverse=True):
            games[self.repeats.last_row[pk].digest].append(pk)
        for index in self.waiting:
            row = self.repeats.rows[index]
            keys = [old_keys.get(side) or name_key(side.name) for side in (row.white, row.black)]
            is_respelt = row.white in old_keys or row.black in old_keys
            if is_respelt and (same := games[row_digest(row, *keys)]):
                found[index] = same.pop()
        return found

    def _agrees(self, index: int, game: ComparedGame) -> bool:
        return not any(self.repeats.differences(index, game))

    def _is_alike(self, index: int, game: ComparedGame) -> bool:
        return _essentials(self.rows[index]) == _essentials(game) and self._agrees(index, game)

    def _is_that_board(self, index: int, game: ComparedGame) -> bool:
        extras = self.repeats.extras[index]
        is_named = all((extras.event, extras.round, game.event, game.round))
        return is_named and self._agrees(index, game)

    def _may_be(self, index: int, game: ComparedGame) -> bool:
        return not self.repeats.differences(index, game).is_another_game

    def _is_near(self, index: int, game: ComparedGame) -> bool:
        day = self.rows[index].day
        return bool(day and game.day and abs(day - game.day) <= NEAR and self._may_be(index, game))


def _anyhow(index: int, game: ComparedGame) -> bool:
    return True
