from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from players.viewer import Viewer
from pools.access import Request, expect_ratings, organizer_page, pool_page
from pools.languages import documented_form
from pools.models import Pool
from pools.numbers import grouped

from .contents import Contents
from .files import DOWNLOADS, WORKBOOK
from .workbook import has_formulas


@pool_page
def downloads(request: Request, pool: Pool) -> HttpResponse:
    return _page(request, pool)


@pool_page
def download(request: Request, pool: Pool, name: str) -> HttpResponseBase:
    """A file that can be passed on, so the visitor's view whoever asks."""
    return _send(request, Contents(pool, Viewer()), name)


@require_safe
@organizer_page
def confidential_download(request: Request, pool: Pool, name: str) -> HttpResponseBase:
    return _send(request, Contents(pool, request.viewer), name)


def _send(request: Request, contents: Contents, name: str) -> HttpResponseBase:
    pool = contents.pool
    if name not in DOWNLOADS:
        raise Http404
    offered = DOWNLOADS[name]
    if offered.needs_ratings:
        expect_ratings(pool, contents.viewer)
    if most := offered.limit_passed(contents.item_count, request.viewer.organizes(pool.pk)):
        problem = _("That file is made here for pools of up to %(most)s games.")
        return _page(request, pool, problem % {"most": grouped(most)}, status=403)
    with documented_form():
        response = offered.make(contents)
    stem, _dot, ending = name.partition(".")
    mark = "-real-names" if contents.confidential else ""
    filename = f"{pool.slug}-{stem}-{timezone.localdate()}{mark}.{ending}"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response["X-Robots-Tag"] = "noindex"
    return response


def _page(request: Request, pool: Pool, problem: str = "", status: int = 200) -> HttpResponse:
    organizer = request.viewer.organizes(pool.pk)
    items = Contents(pool, Viewer()).item_count
    context = {
        "pool": pool,
        "title": _("Downloads"),
        "problem": problem,
        "organizer": organizer,
        "has_games": bool(items),
        "has_formulas": has_formulas(pool),
        "workbook_limit": DOWNLOADS[WORKBOOK].limit_passed(items, organizer),
        "games_limit": DOWNLOADS["games.csv"].limit_passed(items, organizer),
    }
    return render(request, "publishing/downloads.html", context, status=status)
