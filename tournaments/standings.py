"""A table, with what stands around it: prize lists, late corrections and side games."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Game
from games.scoring import NOTATION

from .format import Format
from .models import SIDE_GAME, Board, Entry
from .table import TableLine

SENIOR = 50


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
    def __init__(self, chart: Format, after: int | None = None) -> None:
        self.chart = chart
        self.table = chart.table(after)
        self.lines = self.table.lines

    @property
    def listed(self) -> Sequence[TableLine]:
        """The lines, but for anyone who left a club night without playing."""
        if self.chart.is_competition:
            return self.lines
        seated = {entry for board in self.chart.boards for entry in board.sides}
        return [line for line in self.lines if line.entry in seated or not line.entry.withdrawn]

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
        bands = [] if self.chart.pool.hide_ratings else tournament.rating_bands
        return [*map(band, bands), *map(age_group, ages)]

    @cached_property
    def notes(self) -> list[BoardNote]:
        boards = [] if self.chart.follows_its_games else self.chart.boards
        return [BoardNote(board, text) for board in boards for text in _remarks(board)]

    @cached_property
    def side_games(self) -> QuerySet[Game]:
        games, event = self.chart.pool.games.not_void(), self.chart.tournament.event_id
        if event is None:
            return games.none()
        games = games.filter(round=SIDE_GAME) if self.chart.takes_any_game else games
        return games.filter(event=event, board=None, match_board=None).select_related(
            "white", "black"
        )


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
