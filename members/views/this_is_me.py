from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from members.this_is_me import COOKIE, REMEMBERED_FOR
from pools.access import Request, with_pool
from pools.models import Pool


@never_cache
@with_pool
def this_is_me(request: Request, pool: Pool, player_id: int) -> HttpResponse:
    """A page of its own, so that reading a player's page sets no cookie for the form."""
    player = get_object_or_404(pool.members(), player=player_id).player
    if request.method != "POST":
        return render(request, "members/this_is_me.html", {"pool": pool, "player": player})
    response = redirect(pool)
    response.set_cookie(
        COOKIE,
        str(player.pk),
        max_age=REMEMBERED_FOR,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_POST
def forget_me(request: Request) -> HttpResponse:
    response = redirect("home")
    response.delete_cookie(COOKIE, samesite="Lax")
    return response
