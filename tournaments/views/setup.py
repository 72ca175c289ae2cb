"""Organizers set up a tournament or a club night, and say who is in it."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from pools.access import Request, organizer_page
from pools.models import Pool
from pools.refusals import refusal_as_message
from pools.roster import Roster
from tournaments import entries, lifecycle
from tournaments.format import Format
from tournaments.formats import club_night
from tournaments.forms.entries import EntryForm, PlayersForm
from tournaments.forms.settings import TournamentForm
from tournaments.models import Entry, Tournament

from .pages import announce, ask, find_entry, go_to, organizers_chart_page, saved, show


@organizer_page
def new_tournament(request: Request, pool: Pool) -> HttpResponse:
    form = TournamentForm(request.POST or None, Tournament(pool=pool), request.GET.get("kind", ""))
    if form.is_valid():
        tournament = lifecycle.create(Tournament(pool=pool, **form.cleaned_data))
        return redirect("choose_players", pool.slug, tournament.pk)
    context = {"pool": pool, "form": form, "title": _("New tournament")}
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
    return show(request, chart, "settings", form=form, title=_("Tournament settings"))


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


@organizer_page
def tonight(request: Request, pool: Pool) -> HttpResponse:
    """Tonight's club night, which begins when someone is ticked as here."""
    today = timezone.localdate()
    if request.method != "POST" and (night := club_night.night_of(pool, today)):
        return redirect(night)
    form = PlayersForm(request.POST or None, Roster(pool, request.viewer), [])

    def begin() -> None:
        entries.change_players(club_night.open_night(pool, today), form.added())

    if saved(form, begin):
        return _after_choosing(request, club_night.open_night(pool, today))
    context = {"pool": pool, "form": form, "format": club_night.ClubNight}
    return render(request, "tournaments/choose_players.html", context)


@organizers_chart_page
def choose_players(request: Request, chart: Format) -> HttpResponse:
    tournament = chart.tournament
    entered = [entry.player for entry in chart.active]
    form = PlayersForm(request.POST or None, Roster(chart.pool, request.viewer), entered)

    def save() -> None:
        announce(request, entries.change_players(tournament, form.added(), form.removed()))

    if saved(form, save):
        return _after_choosing(request, tournament)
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


def _after_choosing(request: Request, tournament: Tournament) -> HttpResponse:
    if "more" in request.POST:
        address = reverse("choose_players", args=[tournament.pool.slug, tournament.pk])
        return redirect(f"{address}#stranger")
    return redirect(tournament)
