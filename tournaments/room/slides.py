"""What the TV turns through. Nobody can scroll it, so a long list is several slides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.movers import movers
from games.scoring import WHITE_SCORE
from players import names
from players.models import Player
from players.viewer import Viewer
from pools.models import Pool
from pools.templatetags.figures import change
from tournaments.arrivals import is_tonight
from tournaments.board_rows import BoardRow, board_rows
from tournaments.format import Format, chart_of
from tournaments.models import Entry
from tournaments.standings import Standings
from tournaments.table import Text

from .night import on_offer, sections

# Of each kind of slide.
MOST_LINES = {"boards": 12, "table": 12, "movers": 8, "names": 36}
GAMES_TO_PLAY = 24
RECENT_RESULTS = 6
IDLE_TABLES = 4


class SlideLine(NamedTuple):
    mark: Text
    first: str
    figure: Text = ""
    second: Text = ""
    # The first side's.
    score: float | None = None


@dataclass(frozen=True)
class Slide:
    kind: str
    title: Text
    subtitle: Text
    lines: Sequence[SlideLine]
    footnote: str = ""
    page: int = 1
    pages: int = 1


def of_the_night(pool: Pool, viewer: Viewer, here: Sequence[Player]) -> list[Slide]:
    """Until something is paired: who is here, and how the competitions stand."""
    slides, found = [], sections(pool)
    for each in found:
        slides += [*_boards(each.chart, each.rows, viewer, each.resting)]
        slides += [*_table(each.chart, viewer)]
    if not found:
        slides += _names(_("Who is here"), pool, here, viewer)
        for tournament in on_offer(pool)[:IDLE_TABLES]:
            slides += _table(chart_of(tournament), viewer)
    return [*slides, *_movers(pool, viewer)]


def of_a_tournament(chart: Format, viewer: Viewer) -> list[Slide]:
    """Its latest round, whenever that was played; or the next games and the latest results."""
    round_ = chart.current_round
    if round_ is None:
        entered = [entry.player for entry in chart.active]
        slides = [*_names(chart.tournament, _("Players"), entered, viewer)]
    elif chart.any_order:
        games = {board: game for board in chart.boards if (game := board.counted_game)}
        latest = sorted(games, key=lambda b: (games[b].played_on, games[b].position), reverse=True)
        to_play = chart.open_boards[: max(GAMES_TO_PLAY, len(chart.entries) // 2)]
        slides = [
            *_boards(chart, board_rows(chart, to_play), viewer, {}, _("Games to play")),
            *_boards(
                chart, board_rows(chart, latest[:RECENT_RESULTS]), viewer, {}, _("Recent results")
            ),
        ]
    else:
        earlier = [board for board in chart.awaited_boards if board.round != round_]
        rows = board_rows(chart, chart.boards_in(round_.number) + earlier)
        slides = [*_boards(chart, rows, viewer, chart.resting_in(round_.number))]
    return [*slides, *_table(chart, viewer), *_movers(chart.pool, viewer)]


def _boards(
    chart: Format,
    rows: Sequence[BoardRow],
    viewer: Viewer,
    resting: Mapping[Entry, str],
    subtitle: str = "",
) -> Iterator[Slide]:
    def line(row: BoardRow) -> SlideLine:
        board = row.board
        white, black = (viewer.label(entry.player) for entry in board.sides)
        is_current = board.round == chart.current_round and not chart.any_order
        mark = board.number if is_current else f"{board.round.number}.{board.number}"
        shown = "" if chart.has_bracket else mark
        return SlideLine(shown, white, row.notation, black, WHITE_SCORE.get(board.result))

    sitting_out = " · ".join(
        f"{viewer.label(entry.player)} ({chart.rest_in_words(why)})"
        for entry, why in resting.items()
        # Those who asked for a bye are not in the room.
        if why == chart.rest
    )
    heading = subtitle or (_("Tonight") if chart.any_order else chart.current_round)
    return _paged(Slide("boards", chart.tournament, heading, list(map(line, rows)), sitting_out))


def _table(chart: Format, viewer: Viewer) -> Iterator[Slide]:
    if not chart.has_results:
        return
    standings = Standings(chart)
    decider = None if chart.has_bracket else standings.table.decider
    lines = [
        SlideLine(
            line.place or "",
            viewer.label(line.entry.player),
            decider.shown(line.values[decider.key]) if decider else "",
            line.note,
        )
        for line in standings.listed
    ]
    yield from _paged(Slide("table", chart.tournament, chart.table_title, lines))


def _movers(pool: Pool, viewer: Viewer) -> Iterator[Slide]:
    """Gains only: nobody wants a loss on the wall."""
    day = pool.in_use.last_played
    moved = movers(pool, day) if day and is_tonight(day) and pool.shows_ratings_to(viewer) else []
    lines = [
        SlideLine("", viewer.label(mover.player), change(mover.change), mover.rating)
        for mover in moved[: MOST_LINES["movers"]]
        if mover.change > 0
    ]
    return _paged(Slide("movers", _("Tonight's movers"), pool, lines))


def _names(
    title: Text, subtitle: Text, players: Sequence[Player], viewer: Viewer
) -> Iterator[Slide]:
    lines = [SlideLine("", name) for name in sorted(map(viewer.label, players), key=names.sort_key)]
    footnote = _("The pairings will appear here.")
    return _paged(Slide("names", title, subtitle, lines, footnote))


def _paged(slide: Slide) -> Iterator[Slide]:
    """Evenly, so that the last is not one line."""
    count = len(slide.lines)
    pages = ceil(count / MOST_LINES[slide.kind])
    for page in range(pages):
        lines = slide.lines[ceil(page * count / pages) : ceil((page + 1) * count / pages)]
        yield replace(slide, lines=lines, page=page + 1, pages=pages)
