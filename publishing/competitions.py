"""A competition's table, as a file and as JSON."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from players.viewer import Viewer
from pools.access import Request
from pools.languages import documented_form
from pools.models import Pool
from tournaments.format import Format, chart_of
from tournaments.views.pages import chart_page, find_stage

from .api import Query, json_page, page_of, paged
from .downloads.csv_files import csv_text
from .downloads.files import CSV
from .downloads.tables import DataTable
from .shapes import Json, Shapes


def standings_table(chart: Format, viewer: Viewer, after: int | None = None) -> DataTable:
    table = chart.table(after)
    further = chart.further_columns(table, after)
    # One that began before the pool hid its ratings was numbered by them.
    numbered = chart.pool.shows_ratings_to(viewer)
    rows = [
        [
            line.entry.number if numbered else None,
            viewer.name(line.entry.player),
            line.points,
            *values,
        ]
        for line, *values in zip(table.lines, *further.values(), strict=True)
    ]
    return DataTable(["number", "name", "points", *further], rows)


@chart_page
def download(request: Request, chart: Format) -> HttpResponse:
    with documented_form():
        text = csv_text(standings_table(chart, Viewer(), find_stage(request, chart)), marked=True)
    name = f"{slugify(str(chart.tournament)) or 'standings'}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(text, CSV, headers=headers)


@json_page
def competitions(request: Request, pool: Pool) -> Json:
    shapes, running = Shapes(request, pool), set(pool.tournaments.running())
    page = page_of(pool.tournaments.competitions(), Query.read(request))
    results = [shapes.competition(each, finished=each not in running) for each in page]
    return {"pool": shapes.pool(), **paged(request, page, results)}


@json_page
def competition(request: Request, pool: Pool, tournament_id: int) -> Json:
    query, shapes = Query.read(request), Shapes(request, pool)
    chart = chart_of(get_object_or_404(pool.tournaments, pk=tournament_id))
    after = find_stage(request, chart) or chart.stage_on(query["as_of"])
    table = chart.table(after)
    page = page_of([] if after == 0 else table.lines, query)
    return {
        "pool": shapes.pool(),
        "competition": shapes.competition(chart.tournament, chart.is_finished),
        "round": len(chart.stages) if after is None else after,
        **paged(request, page, [shapes.table_line(table, line) for line in page]),
    }
