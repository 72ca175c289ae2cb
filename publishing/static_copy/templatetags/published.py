from django import template

from players.viewer import Viewer
from publishing.static_copy import freshness

register = template.Library()


@register.simple_tag
def published_lag(viewer: Viewer) -> str:
    return freshness.lag() if viewer.is_admin or viewer.organized_pools else ""
