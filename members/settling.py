"""How a report ends: as a game, or as nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games import changelog, ledger
from games.entry import record_games
from games.models import Game, Reason
from games.repeats import Answers, games_like, same_outcome, same_players
from games.results import Result
from players.models import Player
from pools.models import Pool
from pools.systems.words import say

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


def has_just_lost_its_board(report: Report) -> bool:
    """If its board no longer takes it, leave it to the organizers."""
    if report.lost_board or report.board is None or _open_board(report):
        return False
    report.lost_board = True
    report.save()
    return True


def count(report: Report, reason: str, answers: Answers) -> Game:
    """Make it a game, or find that it is one. May raise Undecided."""
    if report.result == Result.DRAW and not report.pool.draws:
        raise ValidationError(_("Games in this pool cannot be drawn."))
    game = _as_game(report)
    game.change_reason = reason
    answers.distinct |= likeness.distinct_games(report)
    if board := _open_board(report):
        game = boards.record(board, game, answers)
    else:
        taken = _games_on_its_board(report)
        answers.distinct -= {known.pk for known in taken}
        # The game may be in as the other player tells it.
        versions = [game, _as_game(report.rival)] if report.rival else [game]
        like = [old for each in versions for old in games_like(each, report.pool.games.all())]
        [game] = record_games([game], lambda new: taken or like, answers)
    _end_by(report, game)
    return game


def _as_game(report: Report) -> Game:
    sides = {"white": report.white, "black": report.black, "event": report.event}
    return Game(pool=report.pool, result=report.result, played_on=report.played_on, **sides)


def _open_board(report: Report) -> boards.OpenBoard | None:
    board = boards.find(report.pool, report.reporter, report.board) if report.board else None
    return board if board and board.opponent_of(report.reporter) == report.opponent else None


def _games_on_its_board(report: Report) -> list[Game]:
    games = report.pool.games.not_void().filter(board=report.board or 0)
    return [game for game in games if same_players(report, game)]


def _end_by(report: Report, game: Game) -> None:
    if same_outcome(report, game):
        end(report, Status.CONFIRMED, game)
    else:
        end(report, Status.REJECTED)


def end(report: Report, status: str, game: Game | None = None) -> None:
    report.status, report.settled_at, report.game = status, timezone.now(), game
    report.rival = report.clash = None
    report.objection = ""
    report.save()


def accept(report: Report, seen: str, answers: Answers, rival_too: bool = False) -> Game | None:
    """An organizer counts a report. Its rival is rejected, unless that was a second game."""
    with locked(report) as report:
        _check_unchanged(report, seen)
        rival = report.rival
        if rival and rival_too and not report.may_be_two_games:
            raise ValidationError(_("Both reports are of one tournament game. Choose one."))
        if not _games_on_its_board(report) and has_just_lost_its_board(report):
            return None
        reason = Reason.ACCEPTED
        if rival and rival_too:
            report.rival = rival.rival = None
        game = count(report, reason, answers)
        if rival and rival_too:
            answers.distinct.add(game.pk)
            count(rival, reason, answers)
        elif rival and not same_outcome(report, game):
            _end_by(rival, game)
        elif rival:
            end(rival, Status.REJECTED)
        return game


def reject(report: Report, seen: str) -> None:
    """An organizer discards a report, and its rival with it."""
    with locked(report) as report:
        _check_unchanged(report, seen)
        if report.rival:
            end(report.rival, Status.REJECTED)
        end(report, Status.REJECTED)
        changelog.record(report.pool, say("Discarded a reported result"), report.reporter)


def notice_entered_games(pool: Pool, **kwargs: Any) -> None:
    """Keep a report from doubling a game that was entered or imported while it waited."""
    reports = list(pool.reports.open())
    if not reports:
        return
    games = list(likeness.games_near(reports))
    distinct = {report: likeness.distinct_games(report) for report in reports}
    unclaimed = list(likeness.games_near(reports).filter(reports=None))
    ended: set[int | None] = set()
    for report in reports:
        twins = (g for g in unclaimed if g.pk not in distinct[report] and likeness.agree(report, g))
        if report.pk not in ended and (twin := next(twins, None)):
            unclaimed.remove(twin)
            ended |= {report.pk, report.rival_id}
            if report.rival:
                end(report.rival, Status.REJECTED)
            end(report, Status.CONFIRMED, twin)
    for report in (report for report in reports if report.pk not in ended):
        alike = [game.pk for game in games if likeness.alike(report, game)]
        apart = likeness.distinct_games(report) if alike and ended else distinct[report]
        clash = next((pk for pk in alike if pk not in apart), None)
        if clash != report.clash_id:
            report.clash_id = clash
            report.save(update_fields=["clash"])


def drop_reports_between(kept: Player, merged: Player, **kwargs: Any) -> None:
    """Once the two are one, such a report would be of a game against oneself."""
    between = Q(reporter=kept, opponent=merged) | Q(reporter=merged, opponent=kept)
    Report.objects.filter(between).delete()


def _check_unchanged(report: Report, seen: str) -> None:
    if report.state != seen:
        raise ValidationError(_("That report changed after you opened the page. Look again."))
