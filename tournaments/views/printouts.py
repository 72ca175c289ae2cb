"""What is made for others to see: printouts and the TRF.

Names are the visitor's, whoever asks, unless an organizer expressly chooses real ones.
"""

from itertools import groupby
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.leaderboard import Leaderboard
from games.tables.leaderboard import rating_html
from players import names
from players.viewer import RoomViewer, Viewer
from pools.access import Request, expect_ratings, ratings_page
from pools.languages import documented_form
from pools.models import Pool
from tournaments.board_rows import board_rows
from tournaments.format import Format
from tournaments.grid import Grid
from tournaments.standings import Standings
from tournaments.trf_export import export_trf

from .pages import chart_page, find_round, find_stage, show

# A message meant for the organizer's other window can name a private player.
NO_MESSAGES: dict[str, Any] = {"messages": []}


def audience_of(request: Request, pool: Pool) -> dict[str, Any]:
    may_choose = request.viewer.organizes(pool.pk)
    chosen = request.GET.get("names") if may_choose else None
    viewer = Viewer()
    if chosen in ("real", "short"):
        viewer = request.viewer if chosen == "real" else RoomViewer(pool.pk)
    return {"viewer": viewer, "names": chosen, "may_choose": may_choose, **NO_MESSAGES}


@chart_page
def print_pairings(request: Request, chart: Format, number: int, blank: bool) -> HttpResponse:
    """With `blank`, the result sheet: the boards alone, with room to write."""
    round_, audience = find_round(chart, number), audience_of(request, chart.pool)
    rows = board_rows(chart, chart.boards_in(number))
    seats = [(seat.entry, row) for row in rows for seat in (row.white, row.black)]
    seats.sort(key=lambda seat: names.sort_key(audience["viewer"].name(seat[0].player)))
    title = _("%s: results") if blank else _("%s: pairings")
    return show(
        request,
        chart,
        "print_pairings",
        title=title % round_,
        round=round_,
        rows=rows,
        seats=seats,
        resting=chart.resting_in(number),
        blank=blank,
        **audience,
    )


@chart_page
def print_schedule(request: Request, chart: Format) -> HttpResponse:
    by_round = groupby(board_rows(chart, chart.boards), key=lambda row: row.board.round)
    rounds = [(round_, list(rows)) for round_, rows in by_round]
    audience = audience_of(request, chart.pool)
    return show(request, chart, "print_schedule", title=_("All rounds"), rounds=rounds, **audience)


@chart_page
def print_crosstable(request: Request, chart: Format) -> HttpResponse:
    table = Standings(chart)
    context = {"standings": table, "grid": Grid(table), **audience_of(request, chart.pool)}
    return show(request, chart, "print_crosstable", title=_("Crosstable"), **context)


@chart_page
def print_standings(request: Request, chart: Format) -> HttpResponse:
    after = find_stage(request, chart)
    standings = Standings(chart, after)
    context = {"table": standings.table, "lines": standings.listed, "after": after}
    context |= {"heading": chart.title_after(after), **audience_of(request, chart.pool)}
    return show(request, chart, "print_standings", title=_("Standings"), **context)


@ratings_page
def print_ratings(request: Request, pool: Pool) -> HttpResponse:
    audience = audience_of(request, pool)
    board = Leaderboard(pool, audience["viewer"])
    places = [(place, rating_html(place)) for place in board.places(board.rows())]
    context = {"pool": pool, "title": _("Rating list"), "day": board.day, "places": places}
    return render(request, "tournaments/print_ratings.html", context | audience)


@chart_page
def trf(request: Request, chart: Format) -> HttpResponse:
    if chart.is_competition and not chart.has_trf:
        raise Http404
    audience = audience_of(request, chart.pool)
    viewer = audience["viewer"] if audience["names"] == "real" else Viewer()
    expect_ratings(chart.pool, viewer)
    with documented_form():
        text = export_trf(chart, viewer)
    name = f"{slugify(str(chart.tournament)) or 'tournament'}.trf"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)
