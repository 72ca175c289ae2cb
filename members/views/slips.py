"""An organizer prints and revokes parents' slips."""

import secrets

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Max, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from members import parent_links
from members.tokens import digest
from players.models import Player
from pools.access import Request, organizer_page, with_pool
from pools.models import Pool
from pools.sharing import public_address, qr_code

ALL = "all"


@organizer_page
def parents(request: Request, pool: Pool) -> HttpResponse:
    made = dict(pool.parent_links.values_list("player").annotate(Max("made_on")))
    # Someone who has left stays listed while there is a slip to revoke.
    listed = pool.members().filter(Q(archived=False) | Q(player__in=made))
    children = list(Player.objects.filter(memberships__in=listed))
    lacking = [child for child in children if child.pk not in made]
    if request.method == "POST":
        wanted = request.POST.get("make")
        chosen = lacking if wanted == ALL else [c for c in children if str(c.pk) == wanted]
        if not chosen:
            messages.error(request, _("No slip was made: this list has changed."))
            return redirect("parents", pool.slug)
        seed = secrets.token_urlsafe(12)
        parent_links.issue(pool, {child: _token(request, seed, child) for child in chosen})
        return redirect("parent_slips", pool.slug, seed)
    context = {
        "pool": pool,
        "title": _("Parents"),
        "rows": [(child, made.get(child.pk)) for child in children],
        "lacking": len(lacking),
        "has_slips": bool(made),
    }
    return render(request, "members/parents.html", context)


@login_required
@with_pool
@require_POST
def revoke(request: Request, pool: Pool) -> HttpResponse:
    """Not an `organizer_page`, as it must work in an archived pool too."""
    if not request.viewer.organizes(pool.pk):
        raise PermissionDenied(_("This page is for the pool's organizers."))
    wanted = request.POST.get("revoke")
    followed = Player.objects.filter(parent_links__pool=pool).distinct()
    if chosen := [child for child in followed if wanted in (ALL, str(child.pk))]:
        parent_links.revoke(pool, chosen)
        done = ngettext("%d slip no longer works.", "%d slips no longer work.", len(chosen))
        whose = _("The slip for %s no longer works.") % request.viewer.label(chosen[0])
        messages.success(request, done % len(chosen) if wanted == ALL else whose)
    else:
        messages.error(request, _("That had been revoked already."))
    return redirect("parents", pool.slug)


@never_cache
@require_safe
@organizer_page
def slips(request: Request, pool: Pool, seed: str) -> HttpResponse:
    """A page of their own, so that a second click shows the same slips and ends none."""
    found = []
    for link in pool.parent_links.select_related("player").order_by("player__search_key"):
        token = _token(request, seed, link.player)
        if digest(token) == link.digest:
            address = public_address(request, reverse("follow_child", args=[token]))
            found.append((link.player, address, qr_code(address, _("A parent's link"))))
    if not found:
        return render(request, "members/slip_ended.html", status=410)
    context = {"pool": pool, "title": _("Parents' slips"), "slips": found}
    return render(request, "members/slips.html", context)


def _token(request: Request, seed: str, child: Player) -> str:
    """Only the account that made the slips can get from their page's address to the secrets."""
    made_of = f"{seed} {request.user.pk} {child.pk}"
    return salted_hmac("parent", made_of, algorithm="sha256").hexdigest()[:32]
