"""What a member can do: report, confirm, dispute and withdraw, and only ever as themselves."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _

from games import ledger
from games.models import Game, Reason
from games.repeats import Answers, Undecided, same_outcome
from players.models import Player

from . import likeness, settling
from .models import Report

MOST_OPEN = 30


class MayBeKnown(Exception):
    """The report is like these games and reports, and does not say that it is a rematch."""

    def __init__(self, games: list[Game], reports: list[Report]) -> None:
        self.games = games
        self.reports = reports


def send(report: Report) -> Report:
    """Store a new report, matched with the opponent's or set against it if they have sent one."""
    # Locked before anything is read: two players who report at once must see each other's.
    with ledger.batch(report.pool):
        waiting = report.pool.reports.open().of(report.reporter)
        similar = [other for other in waiting if likeness.alike(report, other)]
        theirs = [
            other
            for other in similar
            if other.reporter_id == report.opponent_id
            and likeness.same_occasion(report, other)
            and not other.is_disputed
        ]
        if match := next((other for other in theirs if likeness.agree(report, other)), None):
            return _match(report, match)

        _check_is_news(report, [other for other in similar if other not in theirs])
        if waiting.filter(reporter=report.reporter).count() >= MOST_OPEN:
            raise ValidationError(
                _("You have %d reports waiting. Ask an organizer to settle them first.") % MOST_OPEN
            )
        report.save()
        if rival := next((other for other in theirs if _contradicts(report, other)), None):
            _set_against(report, rival)
        return report


def confirm(report: Report, player: Player) -> Game | None:
    """Agree with the opponent's report, giving up any different one of one's own."""
    _check_is_opponent(report, player)
    with settling.locked(report) as report:
        return _confirm(report)


def dispute(report: Report, player: Player, version: Report | None, objection: str = "") -> Report:
    """Answer with one's own version, or with None to say that there was no such game."""
    _check_is_opponent(report, player)
    with settling.locked(report) as report:
        if report.is_disputed:
            raise ValidationError(_("That report is with the organizers already."))
        report.objection = objection
        if version is None:
            report.denied = True
            report.save()
        elif same_outcome(report, version) and report.played_on == version.played_on:
            _confirm(report)
        else:
            version.rematch, version.known_games = report.rematch, report.known_games
            version.save()
            _set_against(version, report)
        return report


def withdraw(report: Report, player: Player) -> None:
    """The opponent's different report, if there is one, then waits for this player's answer."""
    if report.reporter != player:
        raise PermissionDenied(_("Only the player who sent a report can withdraw it."))
    with settling.locked(report) as report:
        Report.objects.filter(rival=report).update(rival=None, objection="")
        settling.end(report, Report.Status.WITHDRAWN)


def _confirm(report: Report) -> Game | None:
    if report.beyond_the_players or settling.has_just_lost_its_board(report):
        return None
    rival = report.rival
    answers = Answers()
    try:
        game = settling.count(report, Reason.CONFIRMED, answers)
    except Undecided:
        report.clash = answers.questions[0].known
        report.save()
        return None
    if rival:
        settling.end(rival, Report.Status.WITHDRAWN)
    return game


def _match(report: Report, match: Report) -> Report:
    match.board, match.event = match.board or report.board, match.event or report.event
    if game := _confirm(match):
        settling.end(report, Report.Status.CONFIRMED, game)
        return report
    return match


def _check_is_news(report: Report, similar: list[Report]) -> None:
    if report.board and any(other.board == report.board for other in similar):
        raise ValidationError(_("This board's result has been reported already."))
    near = list(likeness.games_near([report]).select_related("white", "black", "pool"))
    games = [game for game in near if likeness.alike(report, game)]
    if (games or similar) and not report.rematch:
        raise MayBeKnown(games, similar)
    report.known_games = [game.pk for game in near]


def _contradicts(report: Report, theirs: Report) -> bool:
    """A rematch is no answer to a report of the day's first game."""
    return not report.rematch or theirs.rematch or bool(report.board and theirs.board)


def _set_against(report: Report, rival: Report) -> None:
    report.rival, rival.rival = rival, report
    report.board = rival.board = rival.board or report.board
    report.event = rival.event = rival.event or report.event
    report.save()
    rival.save()


def _check_is_opponent(report: Report, player: Player) -> None:
    if report.opponent != player:
        raise PermissionDenied(_("Only the opponent, or an organizer, can answer a report."))
