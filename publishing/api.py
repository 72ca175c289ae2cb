"""Read-only JSON, a page at a time. docs/website.md describes every field."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import EmptyPage, Page, Paginator
from django.http import Http404, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from games.changes import with_changes
from games.history import History
from games.leaderboard import Leaderboard
from players.models import Player
from players.viewer import Viewer
from pools.access import Request, View, expect_ratings, pool_page
from pools.dates import plausible
from pools.languages import documented_form
from pools.models import Pool
from pools.sharing import public_address

from .dated import ISO_DATE, AsOfForm, latest_games
from .shapes import Json, Shapes

PER_PAGE, MOST_PER_PAGE = 50, 200


class Query(AsOfForm):
    page = forms.IntegerField(required=False, min_value=1)
    per_page = forms.IntegerField(required=False, min_value=1, max_value=MOST_PER_PAGE)

    @classmethod
    def read(cls, request: Request) -> dict[str, Any]:
        form = cls(request.GET)
        if not form.is_valid():
            raise ValidationError([f"{name}: {errors[0]}" for name, errors in form.errors.items()])
        return form.cleaned_data


class LeaderboardQuery(Query):
    unranked = forms.NullBooleanField(widget=forms.TextInput)


class GamesQuery(Query):
    since = forms.DateField(required=False, input_formats=ISO_DATE, validators=[plausible])
    until = forms.DateField(required=False, input_formats=ISO_DATE, validators=[plausible])
    player = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


def json_page(view: Callable[..., Json]) -> View:
    """For whoever may read the pool; faults are JSON too."""

    @pool_page
    def answered(request: Request, pool: Pool, **kwargs: Any) -> JsonResponse:
        return JsonResponse(view(request, pool, **kwargs))

    @wraps(view)
    def with_faults(request: Request, slug: str, **kwargs: Any) -> HttpResponseBase:
        try:
            with documented_form():
                response = answered(request, slug, **kwargs)
        except ValidationError as error:
            with documented_form():
                response = JsonResponse({"error": " ".join(error.messages)}, status=400)
        except PermissionDenied as error:
            response = JsonResponse({"error": str(error)}, status=403)
        except (Http404, EmptyPage):
            response = JsonResponse({"error": "There is no such pool, player or page."}, status=404)
        # Another site's script may read what any visitor can, and nothing that takes signing in.
        if request.viewer.user is None:
            response["Access-Control-Allow-Origin"] = "*"
        return response

    # Exempt so that a POST is told that it is not allowed, not that its form has expired.
    return csrf_exempt(require_safe(with_faults))


@json_page
def leaderboard(request: Request, pool: Pool) -> Json:
    expect_ratings(pool, Viewer())
    query, shapes = LeaderboardQuery.read(request), Shapes(request, pool)
    board = Leaderboard(pool, Viewer(), query["as_of"])
    page = page_of(board.rows(ranked=not query["unranked"]), query)
    results = shapes.places(board, board.places(page))
    return {"pool": shapes.pool(), "as_of": board.day, **paged(request, page, results)}


@json_page
def games(request: Request, pool: Pool) -> Json:
    query, shapes = GamesQuery.read(request), Shapes(request, pool)
    found = latest_games(pool, query["as_of"])
    if query["since"]:
        found = found.filter(played_on__gte=query["since"])
    if query["until"]:
        found = found.filter(played_on__lte=query["until"])
    if query["player"]:
        found = found.of(_member(pool, query["player"]))
    page = page_of(found, query)
    results = [shapes.game(line) for line in with_changes(page, query["as_of"])]
    return {"pool": shapes.pool(), **paged(request, page, results)}


@json_page
def player(request: Request, pool: Pool, player_id: int) -> Json:
    expect_ratings(pool, Viewer())
    query, shapes = Query.read(request), Shapes(request, pool)
    person, board = _member(pool, player_id), Leaderboard(pool, Viewer(), query["as_of"])
    page = page_of(History(pool, person, query["as_of"]).entries[::-1], query)
    return {
        "pool": shapes.pool(),
        "as_of": board.day,
        **shapes.places(board, [board.place_of(person)])[0],
        **paged(request, page, [shapes.history_line(entry) for entry in page]),
    }


def _member(pool: Pool, player_id: int) -> Player:
    return get_object_or_404(pool.standings.select_related("player"), player=player_id).player


def page_of(rows: Any, query: dict[str, Any]) -> Page:
    return Paginator(rows, query["per_page"] or PER_PAGE).page(query["page"] or 1)


def paged(request: Request, page: Page, results: list[Json]) -> Json:
    def address(number: int) -> str:
        query = request.GET.copy()
        query["page"] = str(number)
        return public_address(request, f"{request.path}?{query.urlencode()}")

    return {
        "count": page.paginator.count,
        "page": page.number,
        "pages": page.paginator.num_pages,
        "next": address(page.number + 1) if page.has_next() else None,
        "previous": address(page.number - 1) if page.has_previous() else None,
        "results": results,
    }
