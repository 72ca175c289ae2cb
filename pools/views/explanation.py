from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers

from pools.access import Request, pool_page
from pools.models import Pool
from pools.simulation_form import SeasonForm
from pools.simulation_page import Season


@vary_on_headers("HX-Request")
@pool_page
def how_ratings_work(request: Request, pool: Pool) -> HttpResponse:
    context = {"pool": pool, "season": Season(SeasonForm(request.GET.dict(), pool))}
    if request.htmx and not request.htmx.history_restore_request:
        return render(request, "pools/season.html", context)
    context |= {
        "sections": pool.system.explain(pool.draws),
        "rule_changes": pool.rules.exclude(starts_on=None),
    }
    return render(request, "pools/explanation.html", context)
