"""How a report ends: as a game, or as nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games import changelog, ledger
from games.models import Game
from games.results import Result
from players.models import Player
from pools.models import Pool

from . import boards, likeness
from .models import Report

Status = Report.Status


@contextmanager
def locked(report: Report) -> Iterator[Report]:
    """The report as it now is. Two people who answer it at once would otherwise make two games."""
    with ledger.batch(report.pool):
        current = Report.objects.open().filter(pk=report.pk).first()
        if current is None:
            raise ValidationError(_("That report has been settled or withdrawn already."))
        yield current


def count(report: Report, reason: str) -> Game | None:
    """Make it a game. If its board no longer takes it, leave it to the organizers instead."""
    if report.result == Result.DRAW and not report.pool.draws:
        raise ValidationError(_("Games in this pool cannot be drawn."))
    if report.board is None:
        game = Game(
            pool=report.pool,
            white=report.white,
            black=report.black,
            result=report.result,
            played_on=report.played_on,
        )
        game.change_reason = reason
        game.save()
    else:
        board = boards.find(report.pool, report.reporter, report.board)
        if board is None or board.opponent_of(report.reporter) != report.opponent:
            report.board, report.lost_board = None, True
            report.save()
            return None
        game = boards.record(board, report.white, report.result, report.played_on)
    end(report, Status.CONFIRMED, game)
    return game


def end(report: Report, status: str, game: Game | None = None) -> None:
    report.status, report.settled_at, report.game = status, timezone.now(), game
    report.rival = report.clash = None
    report.objection = ""
    report.save()


def accept(report: Report, seen: str, rival_too: bool = False) -> Game | None:
    """An organizer counts a report. Its rival is rejected, unless that was a second game."""
    with locked(report) as report:
        _check_unchanged(report, seen)
        rival = report.rival
        if rival and rival_too and not report.may_be_two_games:
            raise ValidationError(_("Both reports are of one tournament game. Choose one."))
        reason = _("Reported by a player, and confirmed by an organizer")
        game = count(report, reason)
        if game and rival and rival_too:
            rival.rival = None
            return count(rival, reason)
        if game and rival:
            end(rival, Status.REJECTED)
        return game


def reject(report: Report, seen: str) -> None:
    """An organizer discards a report, and its rival with it."""
    with locked(report) as report:
        _check_unchanged(report, seen)
        if report.rival:
            end(report.rival, Status.REJECTED)
        end(report, Status.REJECTED)
        changelog.record(report.pool, _("Discarded a reported result"), report.reporter)


def notice_entered_games(pool: Pool, **kwargs: Any) -> None:
    """Keep a report from doubling a game that was entered or imported while it waited."""
    reports = list(pool.reports.open())
    if not reports:
        return
    games = list(likeness.games_near(reports).filter(reports=None))
    ended: set[int | None] = set()
    for report in reports:
        twins = (game for game in _new_to(report, games) if likeness.agree(report, game))
        if report.pk not in ended and (twin := next(twins, None)):
            games.remove(twin)
            ended |= {report.pk, report.rival_id}
            if report.rival:
                end(report.rival, Status.REJECTED)
            end(report, Status.CONFIRMED, twin)
    for report in reports:
        clashes = (game.pk for game in _new_to(report, games) if likeness.alike(report, game))
        clash = next(clashes, None)
        if report.pk not in ended and clash != report.clash_id:
            report.clash_id = clash
            report.save(update_fields=["clash"])


def drop_reports_between(kept: Player, merged: Player, **kwargs: Any) -> None:
    """Once the two are one, such a report would be of a game against oneself."""
    between = Q(reporter=kept, opponent=merged) | Q(reporter=merged, opponent=kept)
    Report.objects.filter(between).delete()


def _new_to(report: Report, games: list[Game]) -> list[Game]:
    return [game for game in games if game.pk not in report.known_games]


def _check_unchanged(report: Report, seen: str) -> None:
    if report.state != seen:
        raise ValidationError(_("That report changed after you opened the page. Look again."))
