from typing import Any

from django import template

register = template.Library()


@register.inclusion_tag("seasons/warnings.html", takes_context=True)
def season_warnings(context: template.Context) -> dict[str, Any]:
    """Tells a pool's organizers, on any of its pages, of awards that a correction would change."""
    pool, request = context["pool"], context["request"]
    if pool.archived or not request.viewer.organizes(pool.pk):
        return {}
    # A season's own page says more.
    seasons = pool.seasons.filter(in_question=True)
    return {"seasons": [season for season in seasons if season.get_absolute_url() != request.path]}
