from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import changelog
from pools.access import Request, organizer_page, pool_page
from pools.models import Pool
from pools.refusals import refusal_as_message
from pools.systems.words import say

from . import closing
from .awards import contests
from .figures import campaigns
from .forms import SeasonForm
from .models import Award, Season
from .table import SeasonTable


@pool_page
def seasons(request: Request, pool: Pool) -> HttpResponse:
    awards = Award.objects.select_related("player")
    if not pool.shows_ratings_to(request.viewer):
        awards = awards.filter(kind__in=Award.WITHOUT_RATINGS)
    every = list(pool.seasons.prefetch_related(Prefetch("awards", awards)))
    context = {
        "pool": pool,
        "title": _("Seasons"),
        "open": [season for season in every if not season.closed_on],
        "hall_of_fame": [
            (season, list(closing.by_award(season.awards.all()).values()))
            for season in every
            if season.closed_on
        ],
    }
    return render(request, "seasons/seasons.html", context)


@pool_page
def season(request: Request, pool: Pool, season_id: int) -> HttpResponse:
    season = get_object_or_404(pool.seasons, pk=season_id)
    played = campaigns(season)
    now = contests(season, played)
    if not pool.shows_ratings_to(request.viewer):
        now = [contest for contest in now if contest.key[0] in Award.WITHOUT_RATINGS]
    context = {
        "pool": pool,
        "title": season.name,
        "season": season,
        "eve": season.starts_on - timedelta(days=1),
        "table": SeasonTable(played, request, pool).paged(),
        "awards": [
            (contest, contest.winners, True) for contest in now if played or contest.winners
        ],
    }
    if season.closed_on:
        given, found = closing.given_awards(season), closing.differences(season, now)
        changed = {difference.title for difference in found}
        # Today's runners-up would make no sense beside a winner whom today's games do not give.
        context["awards"] = [
            (contest, given.get(contest.key, []), contest.title not in changed)
            for contest in now
            if played or given
        ]
        context |= {"differences": found, "digest": closing.digest(found)}
        context["in_question"] = closing.is_in_question(season, found)
    elif season.can_close and request.viewer.organizes(pool.pk):
        context |= {
            "outlook": closing.outlook(season, now),
            "reports": closing.waiting_reports(season),
            "unplayed": closing.unplayed_boards(season),
        }
    return render(request, "seasons/season.html", context)


@organizer_page
def edit(request: Request, pool: Pool, season_id: int | None = None) -> HttpResponse:
    is_new = season_id is None
    season = Season(pool=pool) if is_new else get_object_or_404(pool.seasons, pk=season_id)
    form = SeasonForm(request.POST or None, season)
    if form.is_valid():
        form.save()
        if is_new:
            changelog.record(pool, say("Added the season “{name}”", name=season.name))
        elif form.has_changed():
            changelog.record(pool, say("Changed the season “{name}”", name=season.name))
        return redirect(season)
    context = {
        "pool": pool,
        "season": season,
        "form": form,
        "title": _("New season") if is_new else _("Edit this season"),
    }
    return render(request, "seasons/edit.html", context)


@organizer_page
@require_POST
def close(request: Request, pool: Pool, season_id: int) -> HttpResponse:
    season = get_object_or_404(pool.seasons, pk=season_id)
    done = _("The season is closed, and its awards are in the hall of fame.")
    seen = request.POST.get("seen", "")
    return _carry_out(request, season, lambda season: closing.close_season(season, seen), done)


@organizer_page
@require_POST
def let_stand(request: Request, pool: Pool, season_id: int) -> HttpResponse:
    season = get_object_or_404(pool.seasons, pk=season_id)
    seen = request.POST.get("seen", "")
    done = _("The awards stand as they were given.")
    return _carry_out(request, season, lambda season: closing.let_awards_stand(season, seen), done)


@organizer_page
def reopen(request: Request, pool: Pool, season_id: int) -> HttpResponse:
    season = get_object_or_404(pool.seasons, pk=season_id)
    if request.method == "POST":
        return _carry_out(request, season, closing.reopen_season, _("The season is open again."))
    intro = _(
        "Its awards leave the hall of fame and follow the games again. Closing it once more "
        "gives them by the results as they are then."
    )
    return _ask(request, season, _("Reopen %s") % season.name, intro, _("Reopen the season"))


@organizer_page
def delete(request: Request, pool: Pool, season_id: int) -> HttpResponse:
    season = get_object_or_404(pool.seasons, pk=season_id)
    if request.method != "POST":
        intro = _("Its games and ratings stay as they are.")
        return _ask(request, season, _("Delete %s") % season.name, intro, _("Delete the season"))
    if season.closed_on:
        messages.error(request, _("A closed season must be reopened before it is deleted."))
    else:
        season.delete()
        changelog.record(pool, say("Deleted the season “{name}”", name=season.name))
    return redirect("seasons", pool.slug)


def _carry_out(
    request: Request, season: Season, action: Callable[[Season], None], done: str
) -> HttpResponse:
    with refusal_as_message(request):
        action(season)
        messages.success(request, done)
    return redirect(season)


def _ask(request: Request, season: Season, title: str, intro: str, submit: str) -> HttpResponse:
    context = {
        "pool": season.pool,
        "title": title,
        "intro": intro,
        "submit": submit,
        "danger": True,
        "cancel": season.get_absolute_url(),
    }
    return render(request, "pools/form.html", context)
