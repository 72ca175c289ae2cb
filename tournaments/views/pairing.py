"""Organizers pair a round, change it by hand, and take it back."""

from contextlib import suppress

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from pools.access import Request, organizer_page
from pools.sending import locks_for_itself, once
from pools.snapshot import snapshot
from tournaments import by_hand, club_night, lifecycle, round_robin, swiss
from tournaments.arbiter.dutch import NoLegalPairing
from tournaments.board_rows import board_rows, without_a_board
from tournaments.forms.play import (
    ByHandForm,
    NextRoundForm,
    RoundDateForm,
    ScheduleForm,
    SwissRoundForm,
)
from tournaments.wallchart import Wallchart, changing
from tournaments.words import FAULTS

from .pages import find_round, go_to, refusal_as_message, saved, show, with_chart
from .setup import announce


@locks_for_itself
@organizer_page
@with_chart
def pair(request: Request, chart: Wallchart) -> HttpResponseBase:
    if request.method != "POST":
        return _pair(request, chart)
    tournament, proposal = chart.tournament, None
    if tournament.is_swiss:
        with snapshot(), suppress(ValidationError):
            form = SwissRoundForm(request.POST, chart := Wallchart(tournament))
            if form.is_valid():
                data = form.cleaned_data
                proposal = swiss.propose(chart, data["number"], data["method"], data["absent"])

    def under_the_lock() -> HttpResponse:
        with changing(tournament) as current:
            return _pair(request, current, proposal)

    return once(request, under_the_lock)


def _pair(
    request: Request, chart: Wallchart, proposal: swiss.Proposal | None = None
) -> HttpResponse:
    if not chart.has_rounds_to_pair:
        if request.method == "POST":
            messages.error(request, _("Nothing more was paired: that page was out of date."))
        return redirect(chart.tournament)
    if chart.tournament.is_night:
        return _pair_night(request, chart)
    if chart.tournament.is_swiss:
        return _pair_swiss(request, chart, proposal)
    form = ScheduleForm(request.POST or None, initial={"number": 1})
    if saved(
        form, lambda: round_robin.make_schedule(chart.tournament, form.cleaned_data["draw_lots"])
    ):
        return go_to(chart, "pairings")
    intro = _(
        "Every game is paired at once, by the Berger tables. They can be played in any order."
    )
    title = _("Make the schedule")
    return show(request, chart, "form", form=form, title=title, intro=intro, submit=title)


def _pair_night(request: Request, chart: Wallchart) -> HttpResponse:
    form = NextRoundForm(request.POST)
    with refusal_as_message(request):
        if "waiting" in request.POST:
            boards = club_night.pair_waiting(chart.tournament, request.POST["waiting"] == "rematch")
            announce(request, boards)
            if not boards:
                raise ValidationError(_("Nobody was paired: those waiting have changed."))
        elif form.is_valid():
            club_night.pair_next_game(chart.tournament, form.cleaned_data["number"])
    return redirect(chart.tournament)


def _pair_swiss(
    request: Request, chart: Wallchart, proposal: swiss.Proposal | None
) -> HttpResponse:
    number, today = chart.rounds_paired + 1, timezone.localdate()
    previous = chart.current_round.day if chart.current_round else chart.tournament.starts_on
    initial = {"number": number, "day": max(today, previous) if chart.rounds else previous}
    form = SwissRoundForm(request.POST or None, chart, initial=initial)
    is_impossible = False
    try:
        if saved(
            form, lambda: swiss.pair_round(chart.tournament, **form.cleaned_data, proposal=proposal)
        ):
            if form.cleaned_data["method"] == swiss.Method.DUTCH:
                return go_to(chart, "pairings")
            return go_to(chart, "change_round", number)
    except NoLegalPairing:
        is_impossible = True
    if form.is_bound and form.data.get("number") != str(number):
        messages.error(request, _("Nothing more was paired: that page was out of date."))
        return go_to(chart, "pairings")
    return show(
        request,
        chart,
        "pair_swiss",
        form=form,
        title=_("Pair round %d") % number,
        absent=form.cleaned_data.get("absent", []) if form.is_bound else [],
        excused=chart.byes_in(number),
        is_impossible=is_impossible,
    )


@organizer_page
@with_chart
def change_round(request: Request, chart: Wallchart, number: int) -> HttpResponse:
    round_ = find_round(chart, number)
    if round_ != chart.current_round or chart.tournament.is_round_robin:
        messages.error(request, _("Only the latest round can be changed by hand."))
        return redirect(round_)
    form = ByHandForm(request.POST or None, chart)

    def change() -> None:
        one, other = form.cleaned_data["one"], form.cleaned_data["other"]
        match request.POST.get("action"):
            case "swap":
                by_hand.swap(round_, one, other)
            case "pair":
                by_hand.pair(round_, one, other)
            case "bye":
                by_hand.give_bye(round_, one)
            case "unpair":
                by_hand.unpair(round_, one)
            case _:
                raise BadRequest

    if saved(form, change):
        return go_to(chart, "change_round", number)
    return show(
        request,
        chart,
        "change_round",
        form=form,
        title=_("Change by hand"),
        round=round_,
        rows=board_rows(chart, chart.boards_in(number)),
        resting=without_a_board(chart, number),
        warnings=_broken_rules(request, chart) if chart.tournament.is_swiss else [],
    )


def _broken_rules(request: Request, chart: Wallchart) -> list[str]:
    warnings = []
    for breach in swiss.breaches_in(chart, chart.rounds_paired):
        names = [request.viewer.label(chart.by_number[number].player) for number in breach.players]
        warnings.append(FAULTS[breach.fault] % {"first": names[0], "last": names[-1]})
    return warnings


@organizer_page
@with_chart
def date_round(request: Request, chart: Wallchart, number: int) -> HttpResponse:
    round_ = find_round(chart, number)
    form = RoundDateForm(request.POST or None, initial={"day": round_.day})
    if saved(
        form, lambda: lifecycle.move_round(chart.tournament, number, form.cleaned_data["day"])
    ):
        return redirect(round_)
    intro = _("Results entered for the round's old date move with it.")
    return show(request, chart, "form", form=form, title=str(round_), intro=intro, submit=_("Save"))


@organizer_page
@with_chart
def take_back(request: Request, chart: Wallchart, number: int) -> HttpResponse:
    try:
        lifecycle.check_take_back(chart, number)
        if request.method == "POST":
            lifecycle.take_back(chart.tournament, number)
            messages.success(request, _("Taken back."))
            return redirect(chart.tournament)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
        return redirect(chart.tournament)
    what = _("the schedule") if chart.tournament.is_round_robin else find_round(chart, number)
    title = _("Take back %s") % str(what).lower()
    intro = _("The pairings are removed, so that you can change who is playing and pair again.")
    return show(
        request, chart, "form", title=title, intro=intro, submit=_("Take back"), danger=True
    )
