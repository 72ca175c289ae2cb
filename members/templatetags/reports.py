from django import template

from members.access import reporting_pools
from players.viewer import Viewer
from pools.models import Pool

register = template.Library()


@register.simple_tag
def reports_to_settle(pool: Pool) -> int:
    """How many cases in the queue need an organizer."""
    return pool.reports.needing_an_organizer().count()


@register.filter
def reports_in(viewer: Viewer, pool: Pool) -> bool:
    """Whether they can report their own results there."""
    if not pool.members_report or viewer.player is None:
        return False
    return reporting_pools(viewer.player).contains(pool)
