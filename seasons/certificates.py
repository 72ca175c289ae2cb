"""A closed season's awards, one to a sheet."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from players.viewer import Viewer
from pools.access import Request, organizer_page
from pools.models import Pool


@require_safe
@organizer_page
def certificates(request: Request, pool: Pool, season_id: int) -> HttpResponse:
    """They leave the club, so private names and hidden ratings' awards must be asked for."""
    season = get_object_or_404(pool.seasons, pk=season_id)
    real_names = request.GET.get("names") == "real"
    viewer = request.viewer if real_names else Viewer()
    given = list(season.awards.select_related("player"))
    guarded = [award for award in given if pool.hide_ratings and award.goes_by_rating]
    asked = request.GET.get("awards") == "all"
    sheets = [
        {
            "award": award,
            "name": viewer.name(award.player) if viewer.knows(award.player) else "",
            "has_figure": award not in guarded,
        }
        for award in given
        if asked or award not in guarded
    ]
    context = {
        "pool": pool,
        "title": _("Certificates"),
        "season": season,
        "real_names": real_names,
        "sheets": sheets,
        "has_blanks": not all(sheet["name"] for sheet in sheets),
        "left_out": len(given) - len(sheets),
    }
    return render(request, "seasons/certificates.html", context)
