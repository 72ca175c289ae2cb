"""When two accounts may be of one game."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet

from games.models import Game

from .models import Report

# Someone who reports a game a day or two later may well leave the date at today.
NEAR = timedelta(days=3)

Account = Report | Game


def same_outcome(report: Report, other: Account) -> bool:
    return (report.white_id, report.black_id, report.result) == (
        other.white_id,
        other.black_id,
        other.result,
    )


def same_occasion(report: Report, other: Account) -> bool:
    """The same board, or else the same two players on the same day."""
    if not _same_players(report, other):
        return False
    if isinstance(other, Report) and report.board and other.board:
        return report.board == other.board
    return report.played_on == other.played_on


def agree(report: Report, other: Account) -> bool:
    return same_occasion(report, other) and same_outcome(report, other)


def alike(report: Report, other: Account) -> bool:
    """Close enough that a person should say whether they are one game or two."""
    if isinstance(other, Report) and report.board and other.board:
        return same_occasion(report, other)
    misdated = same_outcome(report, other) and abs(report.played_on - other.played_on) <= NEAR
    return misdated or same_occasion(report, other)


def games_near(reports: Sequence[Report]) -> QuerySet[Game]:
    """Every game that could be `alike` one of these reports, which are of one pool."""
    players = {side for report in reports for side in (report.reporter_id, report.opponent_id)}
    days = [report.played_on for report in reports]
    return Game.objects.standing().filter(
        pool=reports[0].pool_id,
        white__in=players,
        black__in=players,
        played_on__range=(min(days) - NEAR, max(days) + NEAR),
    )


def _same_players(report: Report, other: Account) -> bool:
    return {report.white_id, report.black_id} == {other.white_id, other.black_id}
