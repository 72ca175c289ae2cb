"""One tie of a cup: its games, and naming its winner when they leave it level."""

from typing import Any, cast

from django import forms
from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from pools.access import Request
from pools.editing import EditForm
from tournaments.arbiter.cup import Tie
from tournaments.board_rows import board_rows
from tournaments.format import Format
from tournaments.formats import cup

from .pages import chart_page, go_to, organizers_chart_page, saved, show


class DecisionForm(EditForm, forms.Form):
    winner = forms.ChoiceField(label=_("Who goes on"), widget=forms.RadioSelect, required=False)
    how = forms.ChoiceField(
        label=_("Decided"),
        widget=forms.RadioSelect,
        choices=[("lot", _("By lot")), ("award", _("Some other way, such as Black on a draw"))],
    )

    def __init__(self, data: Any, chart: cup.Cup, tie: Tie) -> None:
        decision, self.tie = chart.decisions.get(tie.slot), tie
        how = "award" if decision and not decision.by_lot else "lot"
        super().__init__(data, initial={"winner": decision and decision.winner_id, "how": how})
        self.pair = {str(e.pk): e for e in (chart.by_number[number] for number in tie.players)}
        names = [(pk, str(entry.player)) for pk, entry in self.pair.items()]
        self.fields["winner"].choices = [*names, ("", _("Leave it to the games"))]  # type: ignore[attr-defined]

    def also_shown(self) -> object:
        return self.tie.seats, self.tie.games


@chart_page
def tie(request: Request, chart: Format, number: int, place: int) -> HttpResponse:
    chart, found = _find(chart, number, place)
    return show(
        request,
        chart,
        "tie",
        title=_title(chart, found),
        tie=chart.sheet.shown(found),
        rows=board_rows(chart, chart.boards_at(found.slot)),
    )


@organizers_chart_page
def decide_tie(request: Request, chart: Format, number: int, place: int) -> HttpResponse:
    chart, found = _find(chart, number, place)
    form = DecisionForm(request.POST or None, chart, found)

    def save() -> None:
        winner, how = form.pair.get(form.cleaned_data["winner"]), form.cleaned_data["how"]
        cup.decide(chart.tournament, found.slot, winner, by_lot=how == "lot")

    if saved(form, save):
        return go_to(chart, "tie", number, place)
    return show(
        request,
        chart,
        "form",
        form=form,
        title=_title(chart, found),
        intro=_("For a tie that its games have not decided. No rating changes."),
        submit=_("Save"),
        cancel=reverse("tie", args=[chart.pool.slug, chart.tournament.pk, number, place]),
    )


def _find(chart: Format, number: int, place: int) -> tuple[cup.Cup, Tie]:
    knockout = cast(cup.Cup, chart)
    if not chart.has_bracket or (number, place) not in knockout.bracket.ties:
        raise Http404
    return knockout, knockout.bracket.ties[number, place]


def _title(chart: cup.Cup, tie: Tie) -> str:
    round_ = chart.rounds[tie.round]
    if (tie.round, 2) not in chart.bracket.ties:
        return str(round_)
    return _("%(round)s, tie %(number)d") % {"round": round_, "number": tie.number}
