"""Organizers enter and correct results."""

from dataclasses import replace
from datetime import date

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from games import ledger
from games.previews import preview_or_save
from games.results import Result
from games.scoring import WHITE_SCORE
from pools.access import Request, organizer_page
from pools.roster import Roster
from tournaments import lifecycle, results
from tournaments.board_rows import board_rows
from tournaments.forms.play import BoardForm, SideGameForm
from tournaments.models import Board
from tournaments.standings import Standings
from tournaments.wallchart import Wallchart

from .pages import find_board, go_to, show, with_chart
from .reading import next_step


@organizer_page
@with_chart
def tap_result(request: Request, chart: Wallchart, board_id: int) -> HttpResponse:
    """With htmx the answer is the board's own row, so the page keeps its place."""
    board, result = find_board(chart, board_id), request.POST.get("result", "")
    if request.method != "POST":
        return go_to(chart, "pairings")
    try:
        if board is None:
            raise ValidationError(_("That board is no longer paired. Nothing was saved."))
        if result not in WHITE_SCORE or (result == Result.DRAW and not chart.pool.draws):
            raise ValidationError(_("Choose a result."))
        results.enter_result(board, result, request.POST.get("stamp") or "none")
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        page = redirect(board.round) if board else go_to(chart, "pairings")
        return HttpResponseClientRedirect(page["Location"]) if request.htmx else page
    chart = Wallchart(chart.tournament)
    if request.htmx and (entered := find_board(chart, board_id)):
        row = replace(board_rows(chart, [entered])[0], just_tapped=True)
        context = {"can_take_back": lifecycle.can_take_back(chart), **next_step(chart)}
        return show(request, chart, "board_saved", row=row, **context)
    return _back_to(board)


@organizer_page
@with_chart
def edit_board(request: Request, chart: Wallchart, board_id: int) -> HttpResponse:
    board = find_board(chart, board_id)
    if board is None:
        messages.error(request, _("That board is no longer paired. Nothing was saved."))
        return go_to(chart, "pairings")
    form, preview = BoardForm(request.POST.copy() or None, board), None
    if form.is_bound and form.data.get("stamp") != board.stamp:
        # Afresh, since the board may now have other players, or a result to be corrected.
        messages.error(request, results.StaleBoard(board).messages[0])
        return go_to(chart, "edit_board", board_id)
    previewed = _has_games_after(chart, results.usual_day(board))
    if form.is_valid():
        verdict = form.verdict()
        previewed = previewed or (bool(verdict.result) and _has_games_after(chart, verdict.day))
        try:
            if previewed:
                preview = preview_or_save(
                    request, chart.pool, lambda: results.record(board, verdict)
                )
            else:
                results.record(board, verdict)
        except ValidationError as refusal:
            form.add_error(None, refusal)
        if not form.errors and preview is None:
            return _back_to(board)
    return show(
        request,
        chart,
        "edit_board",
        form=form,
        board=board,
        preview=preview,
        previewed=previewed,
        title=_("%(round)s, board %(board)d") % {"round": board.round, "board": board.number},
        submit=_("Save"),
        cancel=board.round.get_absolute_url(),
    )


@organizer_page
@with_chart
def side_game(request: Request, chart: Wallchart) -> HttpResponse:
    tournament, side_games = chart.tournament, Standings(chart).side_games
    initial = {"earlier": side_games.count()}
    form = SideGameForm(
        request.POST or None, roster=Roster(chart.pool, request.viewer), initial=initial
    )
    if form.is_bound:
        with ledger.batch(chart.pool):
            if form.is_valid():
                game, data = form.new_game(), form.cleaned_data
                since_opened = list(side_games.order_by("pk"))[data["earlier"] :]
                pair = (game.white.pk, game.black.pk)
                if all((other.white_id, other.black_id) != pair for other in since_opened):
                    results.enter_side_game(tournament, game, data["day"])
                messages.success(request, _("Side game saved."))
                return go_to(chart, "standings")
    intro = _("It is rated with the other games, but does not count in the standings.")
    return show(
        request, chart, "form", form=form, title=_("Side game"), intro=intro, submit=_("Save")
    )


def _has_games_after(chart: Wallchart, day: date) -> bool:
    """A change on that day then moves other ratings too, so it is previewed."""
    return chart.pool.games.standing().filter(played_on__gt=day).exists()


def _back_to(board: Board) -> HttpResponse:
    return redirect(f"{board.round.get_absolute_url()}#board-{board.pk}")
