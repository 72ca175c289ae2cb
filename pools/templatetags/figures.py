"""How ratings, changes and a system's own words appear on a page."""

from django import template
from django.template.defaultfilters import stringfilter
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from pools.dates import short_date
from pools.facts import worded
from pools.numbers import local
from pools.systems.words import Words

register = template.Library()
register.filter("day", short_date)
register.filter(worded)
register.filter("local", stringfilter(local))


@register.filter
def words(text: Words | str | None) -> str:
    return text.render(gettext, ngettext, local) if isinstance(text, Words) else local(text or "")


@register.filter
def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "±0"


@register.filter
def change(points: int | None) -> str:
    """A gain or a loss, told by its sign as well as its colour."""
    if not isinstance(points, int):
        return ""
    kind = "gain" if points > 0 else "loss" if points < 0 else "level"
    return format_html('<span class="{}">{}</span>', kind, signed(points))


@register.filter
def score(points: float) -> str:
    """3.5 as 3½."""
    if points * 2 % 1 or points < 0:
        return local(f"{points:g}").replace("-", "−")
    whole, half = divmod(round(points * 2), 2)
    return f"{whole or ''}½" if half else str(whole)


@register.filter
def block_kind(block: object) -> str:
    return type(block).__name__.lower()
