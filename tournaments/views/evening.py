"""Club night: which competitions it counts for, who is here, and then all of its boards."""

from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import Player
from pools.access import Request, organizer_page
from pools.editions import followed
from pools.models import Pool
from pools.refusals import refusal_on
from pools.roster import Roster, enrol
from tournaments import arrivals, entries
from tournaments.duty import on_duty
from tournaments.evening import Evening, pair_evening
from tournaments.format import chart_of
from tournaments.formats import club_night
from tournaments.forms.entries import PlayersForm
from tournaments.forms.evening import EveningForm
from tournaments.models import Tournament
from tournaments.room import door
from tournaments.room.night import latecomers, on_offer, sections

from .pages import saved
from .setup import after_choosing

FRIENDLY = "friendly"


@organizer_page
def tonight(request: Request, pool: Pool) -> HttpResponseBase:
    offered, wanted = list(on_offer(pool)), set(request.GET.getlist("for"))
    # One group stands for all of its competition.
    families = {each.family or each.pk for each in offered if str(each.pk) in wanted}
    if chosen := [each for each in offered if (each.family or each.pk) in families]:
        return _who_is_here(request, pool, chosen, FRIENDLY in wanted)
    if request.method == "POST" and wanted - {FRIENDLY}:
        messages.error(request, _("Nothing more was paired: that page was out of date."))
        return redirect("club_night", pool.slug)
    if offered and FRIENDLY not in wanted and request.method != "POST":
        return _overview(request, pool, offered)
    return _friendly(request, pool)


@followed
def _overview(request: Request, pool: Pool, offered: list[Tournament]) -> HttpResponse:
    firsts = {each.family or each.pk: each for each in reversed(offered)}
    paired, here = sections(pool), arrivals.here(pool)
    joinable = [str(each.chart.tournament.pk) for each in paired if each.chart.takes_all_comers]
    if not (joinable and all(each.chart.is_competition for each in paired)):
        joinable.append(FRIENDLY)
    context = {
        "pool": pool,
        "title": _("Club night"),
        "runs_it": not pool.archived,
        "sections": paired,
        "is_live": True,
        "here": here,
        "latecomers": latecomers(pool, here, paired),
        "latecomers_join": joinable,
        "is_over": paired and not any(row.board.is_open for each in paired for row in each.rows),
        "offered": sorted(firsts.values(), key=lambda each: each.pk),
    }
    return render(request, "tournaments/evening.html", context)


@followed
def _who_is_here(
    request: Request, pool: Pool, chosen: list[Tournament], friendly: bool
) -> HttpResponse:
    charts, roster = list(map(chart_of, chosen)), Roster(pool, request.viewer)
    form, is_live = EveningForm(request.POST or None, roster, charts), door.is_open(pool)
    if form.is_valid() and "more" in request.POST:
        data = request.POST.copy()
        if stranger := form.cleaned_data["stranger"]:
            data.appendlist("ticked", str(enrol(pool, stranger).pk))
        data["stranger"] = ""
        (form := EveningForm(data, roster, charts)).is_valid()
    elif form.is_valid():
        told = form.cleaned_data
        rounds = {tournament: told[f"round-{tournament.pk}"] for tournament in chosen}
        choices = told["boards"], friendly, told["further_round"]
        evening = Evening(told["day"], form.chosen(), rounds, form.why_away, *choices)
        with refusal_on(form):
            pair_evening(pool, evening)
            arrivals.note(pool, evening.day, [], form.removed())
            # With the door open, they need the page that names latecomers.
            is_simple = len(chosen) == 1 and not (friendly or is_live)
            if is_simple or evening.day != timezone.localdate():
                return redirect("pairings", pool.slug, chosen[0].pk)
            return redirect("club_night", pool.slug)
    today = timezone.localdate()
    open_to_all = next((each for each in chosen if each.format.takes_all_comers), None)
    busy = on_duty(pool, [today], but=open_to_all or chosen[0])[today]
    context = {
        "pool": pool,
        "form": form,
        "format": club_night.ClubNight,
        "chosen": chosen,
        "open_to_all": None if friendly else open_to_all,
        "is_live": is_live,
        "busy": Player.objects.filter(pk__in=busy),
    }
    return render(request, "tournaments/who_is_here.html", context)


def _friendly(request: Request, pool: Pool) -> HttpResponse:
    """A night that counts for no competition. It begins when someone is ticked as here."""
    today = timezone.localdate()
    if request.method != "POST" and (night := club_night.night_of(pool, today)):
        return redirect(night)
    busy = on_duty(pool, [today])[today]
    free = [player for player in arrivals.here(pool) if player.pk not in busy]
    form = PlayersForm(request.POST or None, Roster(pool, request.viewer), free)
    if saved(
        form, lambda: entries.change_players(club_night.open_night(pool, today), form.chosen())
    ):
        return after_choosing(request, club_night.open_night(pool, today))
    context = {"pool": pool, "form": form, "format": club_night.ClubNight}
    return render(request, "tournaments/choose_players.html", context)
