"""Who may open what. A pool's views take the pool itself, from one of these decorators."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from players.models import Player
from players.viewer import Viewer

from .models import Club, Pool
from .snapshot import snapshot

View = Callable[..., HttpResponseBase]


class Request(HttpRequest):
    """A request as the middleware leaves it."""

    club: Club
    viewer: Viewer
    htmx: HtmxDetails
    # It has crossed a network as plain HTTP, so no password and no session counts.
    is_overheard: bool
    # Sets `user` and `viewer` again.
    identify: Callable[[], None]
    # On a page that is `followed`: what any reader's copy depends on, and this reader's.
    club_edition: object
    edition: str


def from_one_moment(view: View) -> View:
    """For a page that is only read. Otherwise a game saved between two of its queries could give
    it ranks from before and ratings from after."""

    @wraps(view)
    def from_a_snapshot(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with snapshot():
            return view(request, *args, **kwargs)

    # A form sent to it would hold the write lock for as long as the page took.
    return require_safe(from_a_snapshot)


def with_pool(view: View) -> View:
    """To those who may not read it, a members-only pool does not exist."""

    @wraps(view)
    def found(request: Request, slug: str, **kwargs: Any) -> HttpResponseBase:
        pool = get_object_or_404(Pool.objects.visible_to(request.viewer), slug=slug)
        return view(request, pool, **kwargs)

    return found


def pool_page(view: View) -> View:
    """For whoever may read the pool."""
    return from_one_moment(with_pool(view))


def expect_ratings(pool: Pool, viewer: Viewer) -> None:
    if not pool.shows_ratings_to(viewer):
        raise PermissionDenied(_("This pool shows its ratings to organizers only."))


def ratings_page(view: View) -> View:
    """`pool_page`, for one that has nothing to show without ratings."""

    @wraps(view)
    def checked(request: Request, pool: Pool, **kwargs: Any) -> HttpResponseBase:
        expect_ratings(pool, request.viewer)
        return view(request, pool, **kwargs)

    return pool_page(checked)


def organizer_page(view: View) -> View:
    """For the pool's organizers and admins. An archived pool takes no changes."""

    @wraps(view)
    def checked(request: Request, pool: Pool, **kwargs: Any) -> HttpResponseBase:
        if not request.viewer.organizes(pool.pk):
            raise PermissionDenied(_("This page is for the pool's organizers."))
        if pool.archived and request.method == "POST":
            raise PermissionDenied(_("This pool is archived. An admin can reopen it."))
        return view(request, pool, **kwargs)

    return login_required(with_pool(checked))


def admin_page(view: View) -> View:
    @wraps(view)
    def checked(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.viewer.is_admin:
            raise PermissionDenied(_("This page is for the club's admins."))
        return view(request, *args, **kwargs)

    return login_required(checked)


def may_change_person(viewer: Viewer, player: Player) -> bool:
    """To rename, merge, anonymize or invite someone takes authority over all their pools."""
    pools = player.memberships.values_list("pool", flat=True)
    return viewer.is_admin or (bool(pools) and all(map(viewer.organizes, pools)))
