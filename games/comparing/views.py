from django.http import HttpResponse
from django.shortcuts import render

from games.views.rules import as_typed
from pools.access import Request, pool_page
from pools.models import Pool

from .charts import calibration_chart
from .sample import Sample

# What anyone may ask for, and what an organizer may. The command has no limit.
MOST_GAMES = 5000
MOST_GAMES_ON_REQUEST = 50_000


@pool_page
def compare_rules(request: Request, pool: Pool) -> HttpResponse:
    may_ask = request.viewer.organizes(pool.pk)
    asked = may_ask and "more" in request.GET
    sample = Sample.of(pool, MOST_GAMES_ON_REQUEST if asked else MOST_GAMES)
    comparison = sample.cached_comparison()
    context = {"pool": pool, "sample": sample, "comparison": comparison}
    if comparison:
        context["chart"] = calibration_chart(comparison)
        context["more_games"] = MOST_GAMES_ON_REQUEST if may_ask and not asked else None
        best = comparison.best
        if request.viewer.is_admin and not pool.archived and best.system and best.gap:
            context["adoption"] = as_typed(pool, best.system)
    return render(request, "games/compare_rules.html", context)
