"""Tonight's boards, in every competition."""

from dataclasses import dataclass, replace
from itertools import groupby

from django.db.models import QuerySet
from django.utils import timezone

from players.models import Player
from pools.models import Pool
from tournaments.arrivals import tonight
from tournaments.board_rows import BoardRow, board_rows
from tournaments.duty import DUTY, on_duty
from tournaments.format import Format, chart_of
from tournaments.models import Board, BoardQuerySet, Entry, Tournament, formats_with


@dataclass(frozen=True)
class NightSection:
    chart: Format
    rows: list[BoardRow]
    resting: dict[Entry, str]


def on_offer(pool: Pool) -> QuerySet[Tournament]:
    """The competitions that a night can count for."""
    return pool.tournaments.running().filter(kind__in=formats_with("on_club_night")).order_by("pk")


def tonights_boards(pool: Pool) -> BoardQuerySet:
    boards = Board.objects.filter(round__tournament__pool=pool).dated()
    return boards.filter(played_on__range=(tonight(), timezone.localdate()))


def sections(pool: Pool) -> list[NightSection]:
    """Each competition's latest round, with any earlier game of tonight that is still going."""
    boards = tonights_boards(pool).order_by("round__tournament")
    found = []
    for pk, ids in groupby(boards.values_list("round__tournament", "pk"), key=lambda row: row[0]):
        chart = chart_of(pool.tournaments.get(pk=pk))
        own = chart.boards_among([board for _pk, board in ids])
        rows = [
            row if _is_latest(chart, row.board) else replace(row, title=str(row.board.round))
            for row in board_rows(chart, [b for b in own if b.is_open or _is_latest(chart, b)])
        ]
        resting = chart.resting_in(0 if chart.any_order else chart.rounds_paired)
        resting = {entry: why for entry, why in resting.items() if why in (chart.rest, DUTY)}
        found.append(NightSection(chart, rows, resting))
    return found


def latecomers(pool: Pool, here: list[Player], paired: list[NightSection]) -> list[Player]:
    """Once something is paired: those who have had neither a board nor a bye."""
    if not paired:
        return []
    boards = tonights_boards(pool).values_list("white__player", "black__player")
    placed = {player for sides in boards for player in sides}
    placed |= {entry.player_id for each in paired for entry in each.resting}
    # A team's boards are not among the others.
    placed.update(*on_duty(pool, {tonight(), timezone.localdate()}).values())
    return [player for player in here if player.pk not in placed]


def _is_latest(chart: Format, board: Board) -> bool:
    return chart.any_order or board.round == chart.current_round
