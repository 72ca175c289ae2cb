"""The standings as pages, printouts and the command show them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.changes import Change
from games.history import Performance, Record
from games.models import Game
from games.scoring import NOTATION
from pools.systems.base import round_half_away
from pools.systems.replay import LineKind

from .arbiter.crosstable import SCORES, Cell
from .arbiter.ranking import Placing
from .format import Format
from .models import Board, Entry

SENIOR = 50


@dataclass(frozen=True)
class StandingsLine:
    entry: Entry
    # None for someone who has dropped out of a round robin.
    placing: Placing | None
    cells: Sequence[Cell]
    performance: Performance | None
    change: int | None

    @property
    def games(self) -> int:
        return sum(cell.outcome.is_played for cell in self.cells)


@dataclass(frozen=True)
class Category:
    key: str
    title: str
    includes: Callable[[Entry], bool]


@dataclass(frozen=True)
class BoardNote:
    """Where a board's game no longer says what was first counted."""

    board: Board
    text: str


class Standings:
    def __init__(self, chart: Format) -> None:
        self.chart = chart
        self.tie_breaks = chart.tie_breaks
        self._leavers = chart.crosstable.early_leavers()
        self.table = chart.crosstable.without(self._leavers)

    @cached_property
    def ranking(self) -> list[Placing]:
        return self.chart.rank(self.table)

    @cached_property
    def lines(self) -> list[StandingsLine]:
        return [self._line(placing.number, placing) for placing in self.ranking]

    @property
    def listed(self) -> list[StandingsLine]:
        """The lines, but for anyone who left a club night without playing."""
        if self.chart.is_competition:
            return self.lines
        seated = {entry for board in self.chart.boards for entry in board.sides}
        return [line for line in self.lines if line.entry in seated or not line.entry.withdrawn]

    @cached_property
    def dropped(self) -> list[StandingsLine]:
        return [self._line(number, None) for number in sorted(self._leavers)]

    def categories(self, with_ages: bool) -> list[Category]:
        """An age group gives away roughly when someone was born, so it is for organizers."""
        tournament = self.chart.tournament
        year = tournament.starts_on.year

        def band(limit: int) -> Category:
            title = _("Rated under %d") % limit
            return Category(f"rating-{limit}", title, lambda entry: (entry.rating or 0) < limit)

        def age_group(limit: int) -> Category:
            def includes(entry: Entry) -> bool:
                born = entry.player.birth_year
                # As FIDE has it: juniors go by 1 January, seniors by 31 December.
                if limit >= SENIOR:
                    return born is not None and year - born >= limit
                return born is not None and year - born <= limit

            title = _("Aged %d and over") if limit >= SENIOR else _("Aged under %d")
            return Category(f"age-{limit}", title % limit, includes)

        ages = tournament.age_groups if with_ages else []
        return [*map(band, tournament.rating_bands), *map(age_group, ages)]

    def lines_in(self, category: Category) -> list[StandingsLine]:
        """With places counted among themselves."""
        lines = [line for line in self.lines if category.includes(line.entry)]
        overall = [line.placing.place for line in lines if line.placing]

        def within(placing: Placing) -> Placing:
            shared = overall.count(placing.place) > 1
            return replace(placing, place=overall.index(placing.place) + 1, shared=shared)

        return [replace(line, placing=within(line.placing)) for line in lines if line.placing]

    @cached_property
    def notes(self) -> list[BoardNote]:
        return [BoardNote(board, text) for board in self.chart.boards for text in _remarks(board)]

    @cached_property
    def side_games(self) -> QuerySet[Game]:
        games, event = self.chart.pool.games.not_void(), self.chart.tournament.event_id
        if event is None:
            return games.none()
        return games.filter(event=event, board=None).select_related("white", "black")

    def _line(self, number: int, placing: Placing | None) -> StandingsLine:
        entry = self.chart.by_number[number]
        played = self.chart.crosstable.rows[number]
        cells = self.table.rows[number] if placing else played
        change = self._changes.get(entry.player_id)
        return StandingsLine(entry, placing, cells, self._performance(played), change)

    def _performance(self, cells: Sequence[Cell]) -> Performance | None:
        """Against the ratings on the crosstable, so that it can be checked from there."""
        games = [
            (rating, SCORES[cell.outcome])
            for cell in cells
            if cell.opponent and cell.outcome.is_played
            if (rating := self.chart.by_number[cell.opponent].rating) is not None
        ]
        if not games:
            return None
        ratings, scores = zip(*games, strict=True)
        return Performance(round_half_away(sum(ratings) / len(games)), Record.of_scores(scores))

    @cached_property
    def _changes(self) -> dict[int, int]:
        """By player, over the rating periods in which they played here."""
        pool = self.chart.pool
        games = Board.objects.filter(round__tournament=self.chart.tournament).values("game")
        own = pool.rating_changes.filter(game__in=games).exclude(kind=LineKind.UNRATED)
        played = set(own.values_list("player", "period"))
        moves = pool.rating_changes.filter(
            day__in=own.values("day"), period__in=own.values("period"), kind=LineKind.RATED
        )
        changes: defaultdict[int, int] = defaultdict(int)
        for player, period, *ratings in moves.values_list("player", "period", "before", "rating"):
            points = Change.shown_by(pool.rulebook.first, LineKind.RATED, *ratings).points
            if (player, period) in played and points is not None:
                changes[player] += points
        return changes


def _remarks(board: Board) -> Iterator[str]:
    game = board.counted_game
    earlier, now = board.turned(board.earlier_result), game.result if game else ""
    results = {"earlier": NOTATION.get(earlier), "now": NOTATION.get(now, _("no result"))}
    if earlier and earlier != now:
        if board.ratings_only:
            yield (
                _("Corrected to %(now)s for ratings only; it counts here as %(earlier)s.") % results
            )
        else:
            yield _("Corrected from %(earlier)s to %(now)s; the pairings stand.") % results
    if game and {game.white_id, game.black_id} != {entry.player_id for entry in board.sides}:
        yield _("The game is rated for a different player than the one who was paired.")
