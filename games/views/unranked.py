"""A pool's front page, for those from whom it hides its ratings."""

from django.http import HttpResponse
from django.shortcuts import render

from games.forms.filters import SearchForm
from games.overview import latest_results
from games.tables.players import PlayersTable
from pools.access import Request
from pools.models import Pool

LATEST_RESULTS = 10


def players_by_name(request: Request, pool: Pool) -> HttpResponse:
    form, viewer = SearchForm(request.GET), request.viewer
    rows = pool.standings.select_related("player").alias(name_order=viewer.sort_key("player__"))
    if form.search:
        rows = rows.filter(player__in=viewer.search(form.search))
    else:
        rows = rows.exclude(player__in=pool.memberships.filter(archived=True).values("player"))
    context = {
        "pool": pool,
        "form": form,
        "table": PlayersTable(rows, request, pool, order_by="player").paged(),
        "results": latest_results([pool], LATEST_RESULTS),
    }
    return render(request, "games/players_by_name.html", context)
