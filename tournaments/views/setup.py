"""Organizers set up a tournament, and say who is in it."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from pools.access import Request, organizer_page
from pools.models import Pool
from pools.refusals import refusal_as_message, refusal_on
from pools.roster import Roster
from tournaments import entries, groups, lifecycle
from tournaments.format import Format, chart_of
from tournaments.forms.entries import EntryForm, PlayersForm
from tournaments.forms.groups import GroupsForm, NextSeasonForm
from tournaments.forms.settings import TournamentForm
from tournaments.models import FORMATS, Entry, Tournament

from .pages import announce, ask, find_entry, go_to, organizers_chart_page, saved, show


@organizer_page
def new_tournament(request: Request, pool: Pool) -> HttpResponse:
    form = TournamentForm(
        request.POST or None, Tournament(pool=pool), request.GET.get("kind", next(iter(FORMATS)))
    )
    if form.is_valid():
        tournament = lifecycle.create(Tournament(pool=pool, **form.cleaned_data))
        return redirect("choose_players", pool.slug, tournament.pk)
    context = {"pool": pool, "form": form, "title": _("New competition")}
    return render(request, "tournaments/settings.html", context)


@organizers_chart_page
def settings(request: Request, chart: Format) -> HttpResponse:
    tournament = chart.tournament
    if not chart.is_competition:
        return redirect(tournament)
    form = TournamentForm(request.POST or None, tournament, request.GET.get("kind", ""))
    if saved(form, lambda: lifecycle.change_settings(tournament, **form.cleaned_data)):
        messages.success(request, _("Settings saved."))
        return redirect(tournament)
    return show(request, chart, "settings", form=form, title=_("Settings"))


@organizers_chart_page
def finish(request: Request, chart: Format, finished: bool) -> HttpResponse:
    if request.method == "POST":
        lifecycle.finish(chart.tournament, finished)
    elif finished and not chart.tournament.finished:
        intro = _(
            "Its table is final, and it leaves Club night and the front page. You can reopen it."
        )
        title = _("Finish")
        return show(request, chart, "form", title=title, intro=intro, submit=title)
    return redirect(chart.tournament)


@organizers_chart_page
def edit_groups(request: Request, chart: Format) -> HttpResponse:
    if not chart.has_groups:
        return redirect(chart.tournament)
    form = GroupsForm(request.POST or None, chart.tournament)
    if saved(
        form, lambda: groups.arrange(chart.tournament, form.cleaned_data["names"], form.moves())
    ):
        messages.success(request, _("Groups saved."))
        return go_to(chart, "groups")
    return show(request, chart, "groups", form=form, title=_("Groups"))


@organizers_chart_page
def next_season(request: Request, chart: Format) -> HttpResponse:
    if not chart.has_groups:
        return redirect(chart.tournament)
    form = NextSeasonForm(request.POST or None, chart.tournament)
    if form.is_valid():
        with refusal_on(form):
            return redirect(groups.start_next_season(chart.tournament, **form.cleaned_data))
    intro = _("This one ends. The next has its settings and players, in the order of its table.")
    if any(chart_of(group).open_boards for group in chart.tournament.groups()):
        intro += " " + _("Some results are still to come, and that order is without them.")
    title = _("Start next season")
    return show(request, chart, "form", form=form, title=title, intro=intro, submit=title)


@organizers_chart_page
def delete(request: Request, chart: Format) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            lifecycle.delete(chart.tournament)
            messages.success(request, _("Deleted. Its games are still in the pool."))
        return redirect("tournaments", chart.pool.slug)
    intro = _(
        "Its entries, pairings and standings go for good. The games that were played stay in the "
        "pool, and stay rated."
    )
    return ask(request, chart, _("Delete"), intro, _("Delete"))


@organizers_chart_page
def choose_players(request: Request, chart: Format) -> HttpResponse:
    tournament = chart.tournament
    entered = [entry.player for entry in chart.active]
    form = PlayersForm(request.POST or None, Roster(chart.pool, request.viewer), entered)

    def save() -> None:
        announce(request, entries.change_players(tournament, form.added(), form.removed()))

    if saved(form, save):
        return after_choosing(request, tournament)
    return show(request, chart, "choose_players", form=form, format=chart)


@organizers_chart_page
def edit_entry(request: Request, chart: Format, entry_id: int) -> HttpResponse:
    entry = find_entry(chart, entry_id)
    if not chart.is_competition:
        return go_to(chart, "choose_players")
    if action := request.POST.get("action"):
        with refusal_as_message(request):
            _act_on(chart, entry, action)
        return go_to(chart, "entries")
    form = EntryForm(request.POST or None, chart, entry)

    def save() -> None:
        if "rating" in form.changed_data:
            entries.set_rating(entry, form.cleaned_data["rating"])
        if "number" in form.changed_data:
            entries.set_number(entry, form.cleaned_data["number"])
        entries.set_byes(entry, form.changed_byes())
        if other := form.cleaned_data.get("apart"):
            entries.keep_apart(entry, other)

    if saved(form, save):
        messages.success(request, _("Saved."))
        return go_to(chart, "entries")
    pairs = [{pair.first, pair.second} for pair in chart.kept_apart]
    return show(
        request,
        chart,
        "edit_entry",
        form=form,
        entry=entry,
        title=request.viewer.label(entry.player),
        apart=[other for other in chart.entries if {entry, other} in pairs],
        submit=_("Save"),
        cancel=reverse("entries", args=[chart.pool.slug, chart.tournament.pk]),
    )


def _act_on(chart: Format, entry: Entry, action: str) -> None:
    partners = {f"meet-{other.pk}": other for other in chart.entries}
    if action == "withdraw":
        entries.withdraw(chart.tournament, [entry.player])
    elif action == "return":
        entries.enter(chart.tournament, [entry.player])
    elif action in partners:
        entries.let_meet(entry, partners[action])
    else:
        raise Http404


def after_choosing(request: Request, tournament: Tournament) -> HttpResponse:
    if "more" in request.POST:
        address = reverse("choose_players", args=[tournament.pool.slug, tournament.pk])
        return redirect(f"{address}#stranger")
    return redirect(tournament)
