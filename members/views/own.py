"""A member's own page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from members.own_page import OwnPage
from pools.access import Request, from_one_moment


@login_required
@from_one_moment
def me(request: Request) -> HttpResponse:
    player = request.viewer.player
    own = OwnPage(player, request.viewer) if player else None
    return render(request, "members/me.html", {"title": _("My ratings"), "me": player, "own": own})


@login_required
@require_POST
def dismiss_note(request: Request, note_id: int) -> HttpResponse:
    if player := request.viewer.player:
        player.correction_notes.filter(pk=note_id).delete()
    return redirect("me")
