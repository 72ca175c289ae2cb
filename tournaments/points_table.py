"""The usual table: by points, then by FIDE's tie-breaks, with performance and rating change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext_lazy as _

from games.changes import Change
from games.history import Performance, Record
from pools.systems.base import round_half_away
from pools.systems.replay import LineKind

from .arbiter.crosstable import SCORES, Cell, Crosstable
from .arbiter.ranking import Placing, rank
from .arbiter.tiebreaks import TieBreak, TieBreakTerm
from .models import Board, Entry
from .table import StandingsTable, TableColumn, TableLine, Term, Text
from .wallchart import Wallchart
from .words import GAMES, POINTS, TIE_BREAKS, UNPLAYED

PERFORMANCE = TableColumn(
    "performance",
    _("Performance"),
    _("Performance"),
    _(
        "The rated opponents' average, plus 400 for each win and less 400 for each loss, over the "
        "games played against them."
    ),
)
CHANGE = TableColumn("rating_change", _("Change"), _("Rating change"), is_change=True)


def points_table(chart: Wallchart, whole: Crosstable, order: Sequence[TieBreak]) -> StandingsTable:
    leavers, changes = whole.early_leavers(), _rating_changes(chart, whole.rounds)
    counted = whole.without(leavers)
    placings = {placing.number: placing for placing in rank(counted, order)}
    by_key = {TIE_BREAKS[tie_break].key: tie_break for tie_break in order}

    def line(number: int, placing: Placing | None) -> TableLine:
        entry, performance = chart.by_number[number], _performance(chart, whole.rows[number])
        values = {
            "points": placing and placing.points,
            "games": sum(cell.outcome.is_played for cell in counted.rows.get(number, ())),
            "performance": performance and performance.rating,
            "rating_change": changes.get(entry.player_id),
        }
        if placing is None:
            return TableLine(entry, values)
        values |= {key: placing.tie_breaks[tie_break].value for key, tie_break in by_key.items()}
        return TableLine(entry, values, placing.place, placing.shared)

    def terms(entry: Entry, key: str) -> Iterator[Term]:
        if key == "performance" and (made := _performance(chart, whole.rows[entry.number])):
            record = made.record
            sum_ = f"{made.average} + 400 × ({record.wins} − {record.losses}) ÷ {record.games}"
            yield Term("", sum_, str(made.rating))
        elif key in by_key and entry.number in placings:
            for term in placings[entry.number].tie_breaks[by_key[key]].terms:
                cell, is_product = term.cell, by_key[key] is TieBreak.SONNEBORN_BERGER
                yield Term(
                    when=term.round,
                    what="" if cell.opponent else UNPLAYED[cell.outcome],
                    value=f"{term.value:g}",
                    opponent=chart.by_number.get(cell.opponent or 0),
                    arithmetic=f"{term.basis:g} × {counted.worth(cell):g}" if is_product else "",
                    why=_why(term),
                    is_cut=term.cut,
                )

    tie_breaks = [TIE_BREAKS[tie_break] for tie_break in order]
    names = ", ".join(str(column.name) for column in tie_breaks)
    table = StandingsTable(
        [POINTS, *tie_breaks, PERFORMANCE, CHANGE]
        if order
        else [POINTS, GAMES, CHANGE, PERFORMANCE],
        [line(number, placing) for number, placing in placings.items()],
        terms,
        _("Ties are broken by %s.") % names if order else "",
        [line(number, None) for number in sorted(leavers)],
    )
    return table.without(PERFORMANCE, CHANGE).ties_by_name() if chart.pool.hide_ratings else table


def _why(term: TieBreakTerm) -> Text:
    if term.against_dummy and term.cell.opponent:
        return _("A forfeit: the player's own score, at most the opponent's.")
    if term.against_dummy:
        return _("No game: the player's own score, at most that of a draw in every round.")
    return _("The rounds that they missed at the end count as draws.") if term.adjusted else ""


def _performance(chart: Wallchart, cells: Sequence[Cell]) -> Performance | None:
    """Against the ratings on the crosstable, so that it can be checked from there."""
    games = [
        (rating, SCORES[cell.outcome])
        for cell in cells
        if cell.opponent and cell.outcome.is_played
        if (rating := chart.by_number[cell.opponent].rating) is not None
    ]
    if not games:
        return None
    ratings, scores = zip(*games, strict=True)
    return Performance(round_half_away(sum(ratings) / len(games)), Record.of_scores(scores))


def _rating_changes(chart: Wallchart, rounds: int) -> dict[int, int]:
    """By player, over the rating periods in which they played here."""
    pool = chart.pool
    boards = Board.objects.filter(round__tournament=chart.tournament, round__number__lte=rounds)
    own = pool.rating_changes.filter(game__in=boards.values("game")).exclude(kind=LineKind.UNRATED)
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
