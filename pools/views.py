"""A pool's own pages: making it, its settings, and how its ratings work."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.vary import vary_on_headers

from pools.access import Request, admin_page, organizer_page, ratings_page, with_pool
from pools.forms import NewPoolForm, PoolForm
from pools.models import Pool
from pools.roster import Roster
from pools.simulation_form import ImaginarySeasonForm
from pools.simulation_page import ImaginarySeason


@admin_page
def new_pool(request: Request) -> HttpResponse:
    form = NewPoolForm(request.POST or None)
    if form.is_valid():
        return redirect(form.create(form.instance.name, form.instance.description))
    return render(request, "pools/new_pool.html", {"form": form, "title": _("New pool")})


@admin_page
@with_pool
def pool_settings(request: Request, pool: Pool) -> HttpResponse:
    # A copy, or a refused name or address would show in the page's own heading and links.
    form = PoolForm(request.POST or None, instance=Pool.objects.get(pk=pool.pk))
    if form.is_valid():
        messages.success(request, _("Settings saved."))
        return redirect(form.save())
    context = {"pool": pool, "form": form, "title": _("Pool settings"), "submit": _("Save")}
    return render(request, "pools/form.html", context)


@organizer_page
def player_suggestions(request: Request, pool: Pool) -> JsonResponse:
    return JsonResponse({"players": Roster(pool, request.viewer).suggestions()})


@vary_on_headers("HX-Request")
@ratings_page
def how_ratings_work(request: Request, pool: Pool) -> HttpResponse:
    context = {
        "pool": pool,
        "season": ImaginarySeason(ImaginarySeasonForm(request.GET.dict(), pool)),
    }
    if request.htmx and not request.htmx.history_restore_request:
        return render(request, "pools/season.html", context)
    context |= {
        "sections": pool.system.explain(pool.draws),
        "rule_changes": pool.rules.exclude(starts_on=None),
    }
    return render(request, "pools/explanation.html", context)
