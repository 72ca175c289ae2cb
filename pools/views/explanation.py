from django.http import HttpResponse
from django.shortcuts import render

from pools.access import Request, pool_page
from pools.models import Pool


@pool_page
def how_ratings_work(request: Request, pool: Pool) -> HttpResponse:
    context = {
        "pool": pool,
        "sections": pool.system.explain(),
        "rule_changes": pool.rules.exclude(starts_on=None),
    }
    return render(request, "pools/explanation.html", context)
