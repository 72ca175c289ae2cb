"""Who may report in a pool."""

from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _

from players.models import Player
from players.viewer import Viewer
from pools.access import Request, View, with_pool
from pools.models import Pool


def reporting_pools(player: Player) -> QuerySet[Pool]:
    return Pool.objects.filter(
        members_report=True, archived=False, memberships__player=player, memberships__archived=False
    )


def own_player(viewer: Viewer, pool: Pool) -> Player | None:
    """Theirs, if they play in this pool."""
    plays = viewer.player and pool.members().filter(player=viewer.player, archived=False).exists()
    return viewer.player if plays else None


def member_page(view: View) -> View:
    """For a pool's players, where it takes their reports. The view is given the player too."""

    @wraps(view)
    def checked(request: Request, pool: Pool, **kwargs: Any) -> HttpResponseBase:
        player = request.viewer.player
        if pool.archived or not pool.members_report:
            raise PermissionDenied(_("In this pool, only the organizers enter results."))
        if player is None or not reporting_pools(player).contains(pool):
            raise PermissionDenied(_("This page is for the pool's players."))
        return view(request, pool, player, **kwargs)

    return login_required(with_pool(checked))
