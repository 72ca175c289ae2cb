"""Making a one-time link, showing it, and listing and withdrawing those that are open."""

import secrets

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubrating.models import Link
from players.viewer import Viewer
from pools.access import Request
from pools.sharing import passwords_travel, public_address, qr_code


def make_link(request: Request, purpose: str, **about: Model) -> HttpResponse:
    """It has a page of its own, so that a second click shows the same link and makes no spare."""
    seed = secrets.token_urlsafe(12)
    Link.issue(purpose, request.viewer.user, _token(request, seed), **about)
    return redirect("new_link", seed)


@never_cache
@login_required
def new_link(request: Request, seed: str) -> HttpResponse:
    token = _token(request, seed)
    link = Link.objects.with_token(token).first()
    if link is None:
        return render(request, "clubrating/accounts/link_spent.html", status=410)
    title, path = _title(link, request.viewer), reverse("welcome", args=[token])
    context = {"title": title, "link": link, "address": request.build_absolute_uri(path)}
    if passwords_travel():
        address = public_address(request, path)
        context |= {"address": address, "qr": qr_code(address, title)}
    return render(request, "clubrating/accounts/link.html", context)


@login_required
def open_links(request: Request) -> HttpResponse:
    viewer = request.viewer
    if not (viewer.is_admin or viewer.organized_pools):
        raise PermissionDenied(_("This page is for the club's organizers and admins."))
    links = _within_authority(viewer).select_related("pool", "player", "user", "made_by")
    if request.method == "POST":
        if chosen := [link for link in links if str(link.pk) == request.POST.get("withdraw")]:
            chosen[0].delete()
            messages.success(request, _("Withdrawn. The link no longer works."))
        else:
            messages.error(request, _("That link had been used or withdrawn already."))
        return redirect("open_links")
    listed = [
        (link, _title(link, viewer)) for link in links.order_by("-pk") if link.still_applies()
    ]
    return render(
        request, "clubrating/accounts/links.html", {"title": _("Open links"), "links": listed}
    )


def _within_authority(viewer: Viewer) -> QuerySet[Link]:
    theirs = Q(player__memberships__pool__in=viewer.organized_pools)
    return Link.objects.open().filter(Q() if viewer.is_admin else theirs).distinct()


def _token(request: Request, seed: str) -> str:
    """Only the account that made it can get from the page's address to the link."""
    return salted_hmac("link", f"{seed} {request.user.pk}", algorithm="sha256").hexdigest()[:32]


def _title(link: Link, viewer: Viewer) -> str:
    if link.purpose == Link.Purpose.UNDO:
        return _("A link that undoes the last restore")
    if link.user:
        return _("A link for %s to choose a new password") % link.user
    if link.player:
        return _("An invitation for %s") % viewer.label(link.player)
    if link.pool:
        return _("An invitation to organize %s") % link.pool
    return _("An invitation to be an admin")
