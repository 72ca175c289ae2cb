"""The TV. Its names are a visitor's whoever asks, unless it holds the room's pass."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from players.viewer import RoomViewer, Viewer
from pools.access import Request, pool_page
from pools.editions import followed
from pools.models import Pool
from pools.sharing import is_local, passwords_travel, public_address, qr_code
from tournaments import arrivals
from tournaments.format import Format
from tournaments.room import slides

from .pages import chart_page


@followed
@pool_page
def public_tv(request: Request, pool: Pool) -> HttpResponse:
    return _show(request, pool, slides.of_the_night(pool, Viewer(), []))


@followed
@chart_page
def projector(request: Request, chart: Format) -> HttpResponse:
    shown = slides.of_a_tournament(chart, Viewer())
    return _show(request, chart.pool, shown, chart.tournament.get_absolute_url())


def rooms_tv(request: Request, pool: Pool) -> HttpResponse:
    shown = slides.of_the_night(pool, RoomViewer(pool.pk), arrivals.here(pool))
    return _show(request, pool, shown)


def _show(request: Request, pool: Pool, shown: list[slides.Slide], path: str = "") -> HttpResponse:
    address = public_address(request, path or reverse("tonight", args=[pool.slug]))
    # A phone must be able to open it, and find more there than pseudonyms.
    is_readable = not is_local(address) and (pool.public or passwords_travel())
    is_of_use = is_readable and not pool.private_newcomers
    qr = qr_code(address, _("The address of these pairings")) if is_of_use else ""
    context = {"pool": pool, "title": _("TV"), "slides": shown, "qr": qr}
    return render(request, "tournaments/room/tv.html", context)
