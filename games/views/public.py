"""The pages that anyone who can see a pool may read."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import SimpleLazyObject

from games import link_previews
from games.climb import climb_of
from games.forms.filters import GamesFilter, HistoryFilter, LeaderboardFilter
from games.guests import latest_rating
from games.history import History, Record
from games.history_chart import rating_chart
from games.leaderboard import Leaderboard
from games.overview import standings_of
from games.receipts import receipt
from games.searching import entries_naming, games_naming
from games.sentences import sentence
from games.tables.games import GamesTable
from games.tables.history import HistoryTable
from games.tables.leaderboard import LeaderboardTable, rating_html
from players.models import Player
from pools.access import Request, pool_page
from pools.models import Pool

from .unranked import players_by_name

MOST_MET = 6


@pool_page
def leaderboard(request: Request, pool: Pool) -> HttpResponse:
    if not pool.shows_ratings_to(request.viewer):
        return players_by_name(request, pool)
    form = LeaderboardFilter(request.GET)
    board = Leaderboard(pool, request.viewer, form.values.get("as_of"))
    ranked = bool(form.search) or not form.values.get("unranked")
    table = LeaderboardTable(request, board, ranked, form.search)
    context = {"pool": pool, "form": form, "board": board, "ranked": ranked, "table": table.paged()}
    context["summary"] = link_previews.of_leaderboard(board, table.places.values())
    return render(request, "games/leaderboard.html", context)


@pool_page
def games(request: Request, pool: Pool) -> HttpResponse:
    form = GamesFilter(request.GET)
    found = pool.games.all() if request.viewer.organizes(pool.pk) else pool.games.not_void()
    if form.search:
        found = games_naming(pool, found, form.search, request.viewer)
    if day := form.values.get("date"):
        found = found.filter(played_on=day)
    event = None
    if event_id := form.values.get("event"):
        event = get_object_or_404(pool.events, pk=event_id)
        found = found.filter(event=event)
    table = GamesTable(found.prefetch_related("white", "black", "event"), request, pool)
    context = {"pool": pool, "form": form, "event": event, "table": table.paged()}
    return render(request, "games/games.html", context)


@pool_page
def game(request: Request, pool: Pool, game_id: int) -> HttpResponse:
    game = get_object_or_404(pool.games.select_related("white", "black", "event"), pk=game_id)
    worked = receipt(game, request.viewer) if pool.shows_ratings_to(request.viewer) else None
    told = sentence(game, request.viewer, worked)
    context = {"pool": pool, "game": game, "receipt": worked, "sentence": told}
    return render(request, "games/game.html", context | link_previews.of_game(game, worked))


@pool_page
def player(request: Request, pool: Pool, player_id: int) -> HttpResponse:
    viewer = request.viewer
    standings = standings_of(player_id, viewer)
    here = next((standing for standing in standings if standing.pool == pool), None)
    if here is None:
        return _guest(request, pool, get_object_or_404(pool.guests(), pk=player_id))
    # The same pool, with its rules already fetched.
    pool = here.pool
    history = History(pool, here.player)
    climb = climb_of(here.player, pool, viewer)
    place, rated = climb.place, pool.shows_ratings_to(viewer)

    form = HistoryFilter(request.GET)
    entries = everything = history.entries if rated else history.all_games
    if form.search:
        entries = entries_naming(entries, form.search, here.player, viewer)
    elif opponent := form.values.get("opponent"):
        entries = [entry for entry in entries if entry.opponent and entry.opponent.pk == opponent]
    last_stored = history.entries[-1].change.after if history.entries else None
    context = {
        "pool": pool,
        "player": here.player,
        "place": place,
        "climb": climb,
        "rating": rating_html(place),
        "lost_to_idleness": last_stored - place.rating if last_stored and place.rating else 0,
        "earlier_games": place.state.games - history.record.games,
        "standings": standings,
        "history": history,
        "has_draws": pool.draws or history.record.draws > 0,
        "most_met": history.head_to_head[:MOST_MET],
        "chart": rating_chart(pool, history.entries, viewer) if rated else None,
        "form": form,
        "filtered": entries is not everything,
        "filtered_record": Record.of(entry for entry in entries if entry.counted),
        # The published copy shows a long history on other pages.
        "table": SimpleLazyObject(lambda: HistoryTable(entries, request, pool).paged()),
    }
    return render(request, "games/player.html", context | link_previews.of_player(pool, place))


def _guest(request: Request, pool: Pool, guest: Player) -> HttpResponse:
    theirs = pool.games.not_void().filter(guest=guest).prefetch_related("white", "black", "event")
    context = {"pool": pool, "player": guest, "rating": latest_rating(pool, guest)}
    table = GamesTable(theirs, request, pool).paged()
    return render(request, "games/guest.html", context | {"table": table})


def person(request: Request, player_id: int) -> HttpResponse:
    """A player's address outside any pool leads to the one where they last played."""
    standings = standings_of(player_id, request.viewer)
    if not standings:
        raise Http404
    return redirect("player", standings[0].pool.slug, player_id)
