from typing import Any

from django import template

from games.scoring import outcome_of
from members.this_is_me import my_id, week_of
from pools.models import Pool

register = template.Library()


@register.inclusion_tag("members/week.html", takes_context=True)
def my_week(context: template.Context, only: Pool | None = None) -> dict[str, Any]:
    request = context["request"]
    player_id = my_id(request)
    week = week_of(player_id, request.viewer, only) if player_id else None
    if week is None:
        return {}
    shown = {"request": request, "week": week, "only": only}
    if line := week.last_game:
        is_white = line.game.white == week.player
        shown["outcome"] = outcome_of(line.game.result, is_white)
        shown["opponent"] = line.game.black if is_white else line.game.white
        if line.game.pool.shows_ratings_to(request.viewer):
            shown["side"] = line.white if is_white else line.black
    return shown
