"""Organizers pair a round, change it by hand, and take it back."""

from contextlib import suppress

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from pools.access import Request
from pools.languages import lowered
from pools.refusals import refusal_as_message
from pools.sending import locks_for_itself, once
from pools.snapshot import snapshot
from tournaments import by_hand, lifecycle
from tournaments.board_rows import board_rows
from tournaments.format import Format, changing, chart_of
from tournaments.forms.pairing import ByHandForm, RoundDateForm
from tournaments.words import FAULTS

from .pages import announce, ask, find_round, go_to, organizers_chart_page, saved, show


@locks_for_itself
@organizers_chart_page
def pair(request: Request, chart: Format) -> HttpResponseBase:
    if chart.pairing_form is None:
        return redirect(
            f"{reverse('club_night', args=[chart.pool.slug])}?for={chart.tournament.pk}"
        )
    if request.method != "POST":
        return _pair(request, chart)
    tournament, proposal = chart.tournament, None
    with snapshot(), suppress(ValidationError):
        form = chart.pairing_form(request.POST, chart_of(tournament))
        proposal = form.propose() if form.is_valid() else None

    def under_the_lock() -> HttpResponse:
        with changing(tournament) as current:
            return _pair(request, current, proposal)

    return once(request, under_the_lock)


def _pair(request: Request, chart: Format, proposal: object = None) -> HttpResponse:
    form = chart.pairing_form(request.POST or None, chart)
    if form.is_out_of_date() or not chart.has_rounds_to_pair:
        if form.is_bound:
            messages.error(request, _("Nothing more was paired: that page was out of date."))
        return redirect(chart.tournament)
    if saved(form, lambda: form.save(proposal)):
        announce(request, form.announced)
        if form.needs_a_look:
            return go_to(chart, "change_round", form.cleaned_data["number"])
        return go_to(chart, "pairings")
    if form.has_a_page:
        title, intro = chart.pairing_title, getattr(form, "intro", "")
        return show(
            request, chart, form.template, form=form, title=title, intro=intro, submit=title
        )
    for refusal in form.non_field_errors():
        messages.error(request, refusal)
    return redirect(chart.tournament)


@organizers_chart_page
def change_round(request: Request, chart: Format, number: int) -> HttpResponse:
    round_ = find_round(chart, number)
    if round_ != chart.current_round or chart.any_order:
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
        resting=chart.resting_in(number),
        warnings=_broken_rules(request, chart),
    )


def _broken_rules(request: Request, chart: Format) -> list[str]:
    warnings = []
    for breach in chart.breaches():
        names = [request.viewer.label(chart.by_number[number].player) for number in breach.players]
        warnings.append(FAULTS[breach.fault] % {"first": names[0], "last": names[-1]})
    return warnings


@organizers_chart_page
def date_round(request: Request, chart: Format, number: int) -> HttpResponse:
    round_ = find_round(chart, number)
    form = RoundDateForm(request.POST or None, initial={"day": round_.day})
    if saved(
        form, lambda: lifecycle.move_round(chart.tournament, number, form.cleaned_data["day"])
    ):
        return redirect(round_)
    intro = _("Results entered for the round's old date move with it.")
    return show(request, chart, "form", form=form, title=str(round_), intro=intro, submit=_("Save"))


@organizers_chart_page
def take_back(request: Request, chart: Format, number: int) -> HttpResponse:
    with refusal_as_message(request):
        lifecycle.check_take_back(chart, number)
        if request.method != "POST":
            what = _("the schedule") if chart.any_order else find_round(chart, number)
            intro = _(
                "The pairings are removed, so that you can change who is playing and pair again."
            )
            return ask(request, chart, _("Take back %s") % lowered(what), intro, _("Take back"))
        lifecycle.take_back(chart.tournament, number)
        messages.success(request, _("Taken back."))
    return redirect(chart.tournament)
