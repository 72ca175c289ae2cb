from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render

from games.forms.filters import SearchForm
from games.models import LogEntry
from games.tables.log import LogTable
from pools.access import Request, organizer_page
from pools.models import Pool


class LogFilter(SearchForm):
    game = forms.IntegerField(
        required=False, widget=forms.HiddenInput, min_value=1, max_value=2**62
    )


@organizer_page
def change_log(request: Request, pool: Pool) -> HttpResponse:
    form = LogFilter(request.GET)
    about_members = Q(pool=None, player__in=pool.memberships.values("player"))
    entries = LogEntry.objects.filter(Q(pool=pool) | about_members)
    if game := form.values.get("game"):
        entries = entries.filter(game=game)
    if form.search:
        found = request.viewer.search(form.search)
        entries = entries.filter(
            Q(player__in=found) | Q(game__white__in=found) | Q(game__black__in=found)
        )
    entries = entries.select_related("user", "player", "game__white", "game__black")
    context = {"pool": pool, "form": form, "table": LogTable(entries, request, pool).paged()}
    return render(request, "games/log.html", context)
