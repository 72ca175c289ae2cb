from collections.abc import Sequence
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from players.models import Player
from players.templatetags.names import viewer_of
from pools.templatetags.figures import score
from tournaments import words
from tournaments.arbiter.crosstable import Cell, Colour, Outcome
from tournaments.format import Format
from tournaments.forms.evening import EveningForm
from tournaments.models import Bye, Entry, MatchBoard
from tournaments.room import taps
from tournaments.table import TableColumn, TableLine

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
def guest_name(context: template.Context, board: MatchBoard) -> str:
    if board.guest and viewer_of(context).knows(board.guest):
        return board.guest.name
    return _("%s player") % board.match.opponent


@register.simple_tag(takes_context=True)
def chip(context: template.Context, url_name: str, label: str) -> str:
    current = ' aria-current="page"' if context.get("section") == url_name else ""
    return format_html(f'<a href="{{}}"{current}>{{}}</a>', event_url(context, url_name), label)


@register.filter
def unplayed(outcome: str) -> Any:
    return words.UNPLAYED.get(outcome, "")


@register.filter
def colour_letter(colour: str) -> str:
    if colour == Colour.WHITE:
        return pgettext("White's letter in a crosstable", "w")
    return pgettext("Black's letter in a crosstable", "b")


@register.filter
def shown_in(line: TableLine, column: TableColumn) -> str:
    return column.shown(line.values.get(column.key))


@register.simple_tag(takes_context=True)
def figures(
    context: template.Context, line: TableLine, columns: Sequence[TableColumn], on_phones: int = 99
) -> str:
    """A line's cells. Each figure that has terms leads to them."""
    card, cells = line.entry.get_absolute_url(), []
    card += f"?round={after}" if (after := context.get("after")) else ""
    for at, column in enumerate(columns):
        figure = shown_in(line, column)
        if column.meaning and figure != "–":
            figure = format_html('<a class="term" href="{}#{}">{}</a>', card, column.key, figure)
        style = "points" if column.key == "points" else "wide" if at >= on_phones else ""
        cells.append((style, figure))
    return format_html_join("", '<td class="number {}">{}</td>', cells)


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


@register.filter
def bye_in_words(bye: Bye, chart: Format) -> Any:
    return chart.bye_choices.get(bye.reason or bye.outcome) or bye.get_outcome_display()


@register.simple_tag(takes_context=True)
def reason_for(context: template.Context, player: Player, form: EveningForm) -> str:
    chosen = form.why_away[player.pk]
    reasons = {"": _("No reason given"), **form.reasons}
    options = ((key, " selected" * (key == chosen), name) for key, name in reasons.items())
    return format_html(
        '<select name="why-{}" aria-label="{}">{}</select>',
        player.pk,
        _("Why %s is away") % viewer_of(context).label(player),
        format_html_join("", '<option value="{}"{}>{}</option>', options),
    )


register.filter(taps.seal)
