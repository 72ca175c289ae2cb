from typing import Any

from django import template
from django.db.models import Exists

from pools.models import Pool

register = template.Library()


@register.simple_tag(takes_context=True)
def tabs_in_use(context: template.Context) -> Any:
    """An empty tab is only for organizers, who can fill it."""
    pool = context["pool"]
    tabs = {"has_competitions": pool.tournaments, "has_seasons": pool.seasons}
    if context["request"].viewer.organizes(pool.pk):
        return dict.fromkeys(tabs, True)
    filled = {name: Exists(rows.all()) for name, rows in tabs.items()}
    return Pool.objects.filter(pk=pool.pk).values(**filled).first()
