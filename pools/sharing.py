"""Addresses that leave the site: in a chat, on a wall, on another website."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import mark_safe


def public_address(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def qr_code(address: str, description: str) -> str:
    """Always dark on light, which is what cameras expect."""
    code = segno.make(address, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=description))
