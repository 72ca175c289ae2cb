from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_cache_control

from pools.access import Request, View, from_one_moment
from pools.models import Club

from . import pictures
from .colours import accents

MANIFEST_ICONS = (192, 512)


def kept_by_browsers(view: Callable[..., HttpResponse]) -> View:
    """For as long as a static file, if the address names the look that the club has now."""

    @wraps(view)
    def kept(request: Request, **kwargs: int) -> HttpResponse:
        club = Club.current()
        response = view(request, club, **kwargs)
        is_current = request.GET.get("v") == club.look
        patch_cache_control(response, max_age=settings.WHITENOISE_MAX_AGE if is_current else 0)
        return response

    return from_one_moment(kept)


@kept_by_browsers
def logo(request: Request, club: Club) -> HttpResponse:
    picture = club.logo if club.logo_digest else pictures.icon(club, pictures.SIDE)
    return HttpResponse(picture, content_type="image/png")


@kept_by_browsers
def icon(request: Request, club: Club, side: int) -> HttpResponse:
    return HttpResponse(pictures.icon(club, side), content_type="image/png")


@kept_by_browsers
def colours(request: Request, club: Club) -> HttpResponse:
    context = {"light": accents(club.colour, dark=False), "dark": accents(club.colour, dark=True)}
    return render(request, "clubrating/colours.css", context, content_type="text/css")


@from_one_moment
def manifest(request: Request) -> HttpResponse:
    club = request.club
    icons = [
        {
            "src": f"{reverse(f'icon_{side}')}?v={club.look}",
            "sizes": f"{side}x{side}",
            "type": "image/png",
        }
        for side in MANIFEST_ICONS
    ]
    described = {
        "name": club.name,
        "start_url": reverse("home"),
        # It keeps the Back button, which the pages rely on.
        "display": "minimal-ui",
        "theme_color": accents(club.colour, dark=False)["accent"],
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
