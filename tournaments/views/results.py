"""Organizers enter and correct results."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from games.models import Game
from games.previews import preview_or_save, what_changes
from games.repeats import Answers, Undecided
from games.views.entering import ask_about_repeats
from pools.access import Request
from pools.refusals import refusal_on
from pools.roster import Roster
from tournaments import lifecycle, results
from tournaments.board_rows import board_rows
from tournaments.format import Format, chart_of
from tournaments.forms.results import BoardForm, SideGameForm
from tournaments.models import Board
from tournaments.room import taps

from .pages import go_to, organizers_chart_page, show


@organizers_chart_page
def tap_result(request: Request, chart: Format, board_id: int) -> HttpResponse:
    """With htmx the answer is the board's own row, so the page keeps its place."""
    board = chart.board(board_id)
    if request.method != "POST":
        return go_to(chart, "pairings")
    answers, refusal = Answers(request.POST), ""
    were_open = chart.open_boards if chart.has_bracket else []
    try:
        if board is None:
            raise ValidationError(_("That board is no longer paired. Nothing was saved."))
        result, score = results.read_tap(chart.pool, request.POST.get("result"))
        # One that has waited on its device is dated as it was tapped.
        day = taps.unseal(sealed).day if (sealed := request.POST.get("seal")) else None
        version = request.POST.get("version") or "none"
        results.enter_result(board, result, version, answers, score, day)
    except Undecided:
        if request.htmx:
            # static/js/sending.js then sends it as an ordinary form.
            return HttpResponse(status=409)
        back = chart.tournament.get_absolute_url()
        return ask_about_repeats(request, chart.pool, answers, str(chart.tournament), back)
    except ValidationError as error:
        refusal = " ".join(error.messages)
    chart = chart_of(chart.tournament)
    if request.htmx and (entered := chart.board(board_id)):
        row = replace(board_rows(chart, [entered])[0], just_tapped=not refusal)
        address = request.htmx.current_url or ""
        on_its_page = "/club-night/" not in address
        undo = lifecycle.can_take_back(chart)
        return show(
            request,
            chart,
            "board_saved",
            row=row,
            refusal=refusal,
            can_take_back=undo,
            on_its_page=on_its_page,
            **_knock_on(chart, entered, were_open, address) if chart.has_bracket else {},
        )
    if refusal:
        messages.error(request, refusal)
    page = _back_to(board) if board else go_to(chart, "pairings")
    return HttpResponseClientRedirect(page["Location"]) if request.htmx else page


@organizers_chart_page
def edit_board(request: Request, chart: Format, board_id: int) -> HttpResponse:
    board = chart.board(board_id)
    if board is None:
        messages.error(request, _("That board is no longer paired. Nothing was saved."))
        return go_to(chart, "pairings")
    form, preview, answers = BoardForm(request.POST or None, board), None, Answers(request.POST)
    previewed = _has_games_after(chart, results.usual_day(board))

    def save() -> list[str]:
        results.record(board, form.board_result(), answers)
        old = board.counted_game
        return what_changes(old, Game.objects.get(pk=old.pk), request.viewer) if old else []

    if form.is_valid():
        board_result = form.board_result()
        previewed = previewed or (
            bool(board_result.result) and _has_games_after(chart, board_result.day)
        )
        with refusal_on(form), suppress(Undecided):
            if previewed:
                preview = preview_or_save(request, chart.pool, save)
            else:
                save()
            if preview is None:
                return _back_to(board)
    return show(
        request,
        chart,
        "edit_board",
        form=form,
        board=board,
        note=chart.board_title(board),
        answers=answers,
        preview=preview,
        previewed=previewed,
        title=_("%(round)s, board %(board)d") % {"round": board.round, "board": board.number},
        submit=_("Save"),
        cancel=board.round.get_absolute_url(),
    )


@organizers_chart_page
def side_game(request: Request, chart: Format) -> HttpResponse:
    form = SideGameForm(request.POST or None, roster=Roster(chart.pool, request.viewer))
    answers = Answers(request.POST)
    if form.is_valid():
        with suppress(Undecided):
            game = form.new_game(played_on=form.cleaned_data["day"])
            is_new = results.add_game(chart.tournament, game, answers) is game
            messages.success(
                request,
                _("Game saved.") if is_new else _("That game was in the pool already."),
            )
            return go_to(chart, "standings")
    title, intro = _("Add a game"), _("One that two players arranged themselves. It counts here.")
    if not chart.takes_any_game:
        title = _("Side game")
        intro = _("It is rated with the other games, but does not count in the standings.")
    return show(
        request,
        chart,
        "form",
        form=form,
        answers=answers,
        title=title,
        intro=intro,
        submit=_("Save"),
    )


def _knock_on(
    chart: Format, tapped: Board, were_open: list[Board], address: str
) -> dict[str, object]:
    """The boards that a tap has opened and closed. Only the main page lists those of other ties."""
    lists_all = "/club-night/" not in address and "/rounds/" not in address

    def is_replay(board: Board) -> bool:
        return set(board.sides) == set(tapped.sides)

    opened = board_rows(chart, [b for b in chart.open_boards if b not in [tapped, *were_open]])
    return {
        "replays": [row for row in opened if is_replay(row.board)],
        "later": [row for row in opened if lists_all and not is_replay(row.board)],
        "closed": [b for b in were_open if b not in chart.boards and (lists_all or is_replay(b))],
        "on_tie_page": "/ties/" in address,
    }


def _has_games_after(chart: Format, day: date) -> bool:
    """A change on that day then moves other ratings too, so it is previewed."""
    return chart.pool.games.after(day).exists()


def _back_to(board: Board) -> HttpResponse:
    return redirect(f"{board.round.get_absolute_url()}#board-{board.pk}")
