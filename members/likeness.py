"""When a report may be of the same game as another, or as one in the pool."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games import repeats
from games.models import Game
from games.repeats import NEAR, same_outcome, same_players

from .models import Report


def same_occasion(report: Report, other: Report | Game) -> bool:
    """The same board, or else the same two players on the same day."""
    if not same_players(report, other):
        return False
    if isinstance(other, Report) and report.board and other.board:
        return report.board == other.board
    return report.played_on == other.played_on


def agree(report: Report, other: Report | Game) -> bool:
    return same_occasion(report, other) and same_outcome(report, other)


def alike(report: Report, other: Report | Game) -> bool:
    """Close enough that a person should say whether they are one game or two."""
    if isinstance(other, Report) and report.board and other.board:
        return same_occasion(report, other)
    return repeats.alike(report, other)


def distinct_games(report: Report) -> set[int]:
    """Those that a member has said are not this game, in this report or in theirs."""
    others = report.pool.reports.of(report.reporter_id).of(report.opponent_id).exclude(game=None)
    if not report.rematch:
        return set(others.filter(rematch=True, pk__gt=report.pk).values_list("game", flat=True))
    return {*report.known_games, *others.values_list("game", flat=True)}


def games_near(reports: Sequence[Report]) -> QuerySet[Game]:
    """Every game that could be `alike` one of these reports, which are of one pool."""
    players = {side for report in reports for side in (report.reporter_id, report.opponent_id)}
    days = [report.played_on for report in reports]
    return Game.objects.not_void().filter(
        pool=reports[0].pool_id,
        white__in=players,
        black__in=players,
        played_on__range=(min(days) - NEAR, max(days) + NEAR),
    )
