from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html

from players.templatetags.names import viewer_of
from pools.templatetags.figures import score
from tournaments import words
from tournaments.arbiter.crosstable import Cell, Outcome
from tournaments.arbiter.tiebreaks import TieBreak
from tournaments.format import Format
from tournaments.models import Entry

register = template.Library()


@register.simple_tag(takes_context=True)
def event_url(context: template.Context, name: str, *args: int) -> str:
    """The address of one of this tournament's pages."""
    return reverse(name, args=[context["pool"].slug, context["tournament"].pk, *args])


@register.simple_tag(takes_context=True)
def entry_link(context: template.Context, entry: Entry) -> str:
    name = viewer_of(context).label(entry.player)
    return format_html('<a class="name" href="{}">{}</a>', entry.get_absolute_url(), name)


@register.simple_tag(takes_context=True)
def chip(context: template.Context, url_name: str, label: str) -> str:
    current = ' aria-current="page"' if context.get("section") == url_name else ""
    return format_html(f'<a href="{{}}"{current}>{{}}</a>', event_url(context, url_name), label)


@register.filter
def tie_break_words(tie_break: TieBreak) -> words.TieBreakWords:
    return words.TIE_BREAKS[tie_break]


@register.filter
def unplayed(outcome: str) -> Any:
    return words.UNPLAYED.get(outcome, "")


@register.filter
def figure(value: float | None) -> str:
    return "–" if value is None else f"{value:g}"


@register.filter
def in_column(value: float | None, tie_break: TieBreak) -> str:
    """With all the decimals that this tie-break can have, so that the figures line up."""
    decimals = {TieBreak.BUCHHOLZ: 1, TieBreak.BUCHHOLZ_CUT1: 1, TieBreak.SONNEBORN_BERGER: 2}
    return "–" if value is None else f"{value:.{decimals.get(tie_break, 0)}f}"


@register.filter
def worth(cell: Cell, chart: Format) -> float:
    return chart.crosstable.worth(cell)


@register.filter
def mark(cell: Cell, chart: Format) -> str:
    """A cell's result as a crosstable writes it."""
    marks = {Outcome.FORFEIT_WIN: "+", Outcome.FORFEIT_LOSS: "−", Outcome.PENDING: "…"}
    return marks.get(cell.outcome) or score(worth(cell, chart))


@register.filter
def rest_in_words(outcome: str, chart: Format) -> Any:
    return chart.rest_in_words(outcome)


@register.filter
def own_template(name: str, chart: Format) -> list[str]:
    return chart.template(name)
