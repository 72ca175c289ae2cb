"""What the tournament views share: finding the tournament, showing a page, and refusals."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games import ledger
from pools.access import Request, View, organizer_page, pool_page
from pools.models import Pool
from pools.refusals import refusal_on
from tournaments.format import Format, chart_of
from tournaments.models import Board, Entry, Round


def chart_page(view: View) -> View:
    """`pool_page`, for a view that takes the tournament's chart in place of its pool."""
    return pool_page(_with_chart(view))


def organizers_chart_page(view: View) -> View:
    return organizer_page(_with_chart(view))


def _with_chart(view: View) -> View:
    @wraps(view)
    def found(request: Request, pool: Pool, tournament_id: int, **kwargs: Any) -> HttpResponseBase:
        tournament = get_object_or_404(pool.tournaments, pk=tournament_id)
        return view(request, chart_of(tournament), **kwargs)

    return found


def find_round(chart: Format, number: int) -> Round:
    if number not in chart.rounds:
        raise Http404
    return chart.rounds[number]


def find_stage(request: Request, chart: Format) -> int | None:
    """The round after which a table is asked for, if it is."""
    stages = {str(number): number for number in chart.stages}
    if (wanted := request.GET.get("round")) and wanted not in stages:
        raise Http404
    return stages.get(wanted or "")


def find_entry(chart: Format, entry_id: int) -> Entry:
    if entry_id not in chart.by_id:
        raise Http404
    return chart.by_id[entry_id]


def show(request: Request, chart: Format, template: str, **context: Any) -> HttpResponse:
    pool = chart.pool
    shared = {
        "pool": pool,
        "chart": chart,
        "tournament": chart.tournament,
        "runs_it": request.viewer.organizes(pool.pk) and not pool.archived,
    }
    return render(request, chart.template(template), shared | context)


def ask(request: Request, chart: Format, title: str, intro: str, submit: str) -> HttpResponse:
    return show(request, chart, "form", title=title, intro=intro, submit=submit, danger=True)


def go_to(chart: Format, url_name: str, *args: int) -> HttpResponse:
    return redirect(url_name, chart.pool.slug, chart.tournament.pk, *args)


def saved(form: forms.BaseForm, save: Callable[[], object]) -> bool:
    """Saves a valid form, all or nothing."""
    if form.is_valid():
        with refusal_on(form), ledger.batch():
            save()
    return form.is_valid()


def announce(request: Request, boards: list[Board]) -> None:
    for board in boards:
        white, black = (request.viewer.label(entry.player) for entry in board.sides)
        seats = {"board": board.number, "white": white, "black": black}
        messages.success(request, _("Board %(board)d: %(white)s – %(black)s") % seats)
