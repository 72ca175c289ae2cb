"""Long lists of games, a year to a page. Numbered pages would all change with each new game."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from games.history import History
from games.tables.games import GamesTable
from games.tables.history import HistoryTable
from pools.access import Request, pool_page
from pools.models import Pool
from pools.snapshot import remembered
from pools.tables import PoolTable


@pool_page
def games_of_year(request: Request, pool: Pool) -> HttpResponse:
    games = pool.games.not_void().filter(played_on__year=request.GET["year"])
    table = GamesTable(games.prefetch_related("white", "black", "event"), request, pool)
    return _show(request, table, {"pool": pool})


@pool_page
def history_of_year(request: Request, pool: Pool, player_id: int) -> HttpResponse:
    player = get_object_or_404(pool.members().select_related("player"), player=player_id).player
    history = remembered("history", (pool, player), lambda: History(pool, player))
    entries = history.entries if pool.shows_ratings_to(request.viewer) else history.all_games
    entries = [entry for entry in entries if str(entry.day.year) == request.GET["year"]]
    return _show(request, HistoryTable(entries, request, pool), {"pool": pool, "player": player})


def _show(request: Request, table: PoolTable, context: dict[str, object]) -> HttpResponse:
    table.rows_per_page = max(len(table.rows), 1)
    context |= {"table": table.paged(), "year": int(request.GET["year"])}
    return render(request, "publishing/static_copy/year.html", context)


YEAR_VIEWS = {"games": games_of_year, "player": history_of_year}
