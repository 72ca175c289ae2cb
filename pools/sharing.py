"""Addresses that leave the site: in a chat, on a wall, on another website."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from .models import Pool

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0", "::")


def published_address(pool: Pool) -> str:
    """Where the static copy has a pool. The app that publishes it puts its own answer here."""
    return ""


def address_for_home(request: HttpRequest, pool: Pool) -> str:
    """For a link to this page that is read at home, where a laptop's address leads nowhere."""
    has_its_own = settings.PUBLIC_URL or hasattr(request, "static_copy")
    return (not has_its_own and published_address(pool)) or public_address(request, request.path)


def public_address(request: HttpRequest, path: str) -> str:
    if static_copy := getattr(request, "static_copy", None):
        return static_copy.public(path)
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    address = request.build_absolute_uri(path)
    return settings.NETWORK_URL + path if settings.NETWORK_URL and is_local(address) else address


def passwords_travel() -> bool:
    """Whether anyone can sign in from another device. See clubrating/hall.py."""
    return bool(settings.PUBLIC_URL)


def is_local(address: str) -> bool:
    """On a phone, it would lead to the phone."""
    return urlsplit(address).hostname in THIS_COMPUTER


def qr_code(address: str, description: str) -> str:
    """Always dark on light, which is what cameras expect."""
    if is_local(address):
        return render_to_string("parts/no_phones.html")
    code = segno.make(address, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=description))
