"""The night on a phone: every board, and for a member, checking in and their own game."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from members.access import own_player
from players.models import Player
from pools.access import Request, pool_page, with_pool
from pools.editions import followed
from pools.models import Pool
from tournaments import arrivals
from tournaments.models import BoardQuerySet
from tournaments.room import door
from tournaments.room.night import sections, tonights_boards


@followed
@pool_page
def tonight(request: Request, pool: Pool) -> HttpResponse:
    me = own_player(request.viewer, pool)
    own = (
        _own_boards(pool, me).select_related("white__player", "black__player").last()
        if me
        else None
    )
    context = {
        "pool": pool,
        "title": _("Tonight"),
        "is_live": True,
        # Most members' phones get them from the template's cache.
        "sections": SimpleLazyObject(lambda: sections(pool)),
        "here": arrivals.here(pool),
        "me": me,
        "own": own,
        "is_reported": own and pool.reports.open().filter(board=own.pk).exists(),
        "is_open": door.is_open(pool),
    }
    return render(request, "members/tonight.html", context)


@login_required
@with_pool
@require_POST
def check_in(request: Request, pool: Pool) -> HttpResponse:
    if (player := own_player(request.viewer, pool)) is None:
        raise PermissionDenied(_("This page is for the pool's players."))
    if not door.is_open(pool):
        messages.error(request, _("Check-in is closed. Tell an organizer."))
    elif "left" not in request.POST:
        door.check_in(pool, player)
        messages.success(request, _("You are checked in."))
    elif _own_boards(pool, player).exists():
        messages.error(request, _("Your game has no result yet. Give it, or tell an organizer."))
    else:
        door.check_out(pool, player)
        messages.success(request, _("You are checked out."))
    return redirect("tonight", pool.slug)


def _own_boards(pool: Pool, player: Player) -> BoardQuerySet:
    return tonights_boards(pool).open().of(player).filter(postponed=False)
