"""A member reports a result, or answers one. Each ends on their own page."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.changes import with_changes
from games.models import Game
from members import boards, reporting
from members.access import member_page
from members.forms import DisputeForm, ReportForm
from members.models import Report
from players.models import Player
from pools.access import Request, with_pool
from pools.models import Pool
from pools.refusals import refusal_as_message
from pools.systems.periods import Unit
from pools.templatetags.figures import signed


# Never cached, so that going back to it fetches a new ticket for the next game.
@never_cache
@member_page
def report(
    request: Request, pool: Pool, player: Player, board_id: int | None = None
) -> HttpResponse:
    board = None if board_id is None else boards.find(pool, player, board_id)
    if board_id is not None and board is None:
        messages.info(request, _("That board is not waiting for a result from you."))
        return redirect("me")
    opponent = board.opponent_of(player) if board else None
    if opponent and request.POST.get("opponent", str(opponent.pk)) != str(opponent.pk):
        messages.error(request, _("That board has been paired again. Nothing was sent."))
        return redirect("me")
    form = ReportForm(request.POST or None, pool, request.viewer, board)
    context: dict[str, Any] = {"pool": pool, "title": _("Report a result"), "form": form}
    if form.is_valid():
        try:
            sent = reporting.send(form.report())
        except reporting.MayBeKnown as known:
            context["known"] = known
        except ValidationError as error:
            form.add_error(None, error.messages[0])
        else:
            _tell_what_became_of(request, sent)
            return redirect("me")
    context |= {"board": board, "opponent": opponent}
    return render(request, "members/report.html", context)


@member_page
@require_POST
def confirm(request: Request, pool: Pool, player: Player, report_id: int) -> HttpResponse:
    report = get_object_or_404(pool.reports, pk=report_id)
    try:
        _tell_of_confirming(request, reporting.confirm(report, player))
    except ValidationError as error:
        report = get_object_or_404(pool.reports, pk=report_id)
        # A second tap on the button is no mistake.
        if report.game:
            _tell_of_confirming(request, report.game)
        else:
            messages.error(request, error.messages[0])
    return redirect("me")


@member_page
def dispute(request: Request, pool: Pool, player: Player, report_id: int) -> HttpResponse:
    report = get_object_or_404(pool.reports.filter(opponent=player), pk=report_id)
    if request.method != "POST" and (not report.is_open or report.is_disputed):
        _tell_what_became_of(request, report)
        return redirect("me")
    form = DisputeForm(request.POST or None, report)
    if form.is_valid():
        try:
            objection = form.cleaned_data["objection"]
            answered = reporting.dispute(report, player, form.version(), objection)
        except ValidationError as error:
            form.add_error(None, error)
            form.add_error(None, _("Your answer was not sent. If it is wrong, tell an organizer."))
        else:
            _tell_what_became_of(request, answered)
            return redirect("me")
    context = {"pool": pool, "title": _("Dispute a result"), "form": form, "report": report}
    return render(request, "members/dispute.html", context | {"me": player})


# Not a member's page: a report can be taken back even after the pool has stopped taking them.
@login_required
@with_pool
@require_POST
def withdraw(request: Request, pool: Pool, report_id: int) -> HttpResponse:
    if request.viewer.player is None or pool.archived:
        raise PermissionDenied(_("Only the player who sent a report can withdraw it."))
    with refusal_as_message(request):
        reporting.withdraw(get_object_or_404(pool.reports, pk=report_id), request.viewer.player)
        messages.success(request, _("Your report is withdrawn."))
    return redirect("me")


def _tell_what_became_of(request: Request, report: Report) -> None:
    if report.game:
        _tell_of_confirming(request, report.game)
    elif not report.is_open:
        messages.info(request, _("That report has been settled or withdrawn already."))
    elif report.is_disputed:
        messages.warning(
            request, _("The accounts of this game differ. An organizer will settle it.")
        )
    elif report.opponent.user_id is None:
        messages.success(request, _("Reported. It counts once an organizer confirms it."))
    else:
        waits = _("Reported. It counts once %s or an organizer confirms it.")
        messages.success(request, waits % request.viewer.label(report.opponent))


def _tell_of_confirming(request: Request, game: Game | None) -> None:
    if game is None:
        messages.warning(request, _("This game may be in already. An organizer will settle it."))
        return
    [line] = with_changes([game])
    own = line.white if game.white == request.viewer.player else line.black
    text = _("Confirmed: the game counts.")
    # Where a whole month or event is rated at once, the change is not this game's alone.
    if own and own.points is not None and game.pool.rulebook.unit is Unit.GAME:
        text += " " + _("It took you from %(before)d to %(after)d (%(change)s).") % {
            "before": own.before,
            "after": own.after,
            "change": signed(own.points),
        }
    messages.success(request, text)
