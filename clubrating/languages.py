"""Which language a request is answered in."""

from contextlib import suppress

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_supported_language_variant
from django.utils.translation.trans_real import parse_accept_lang_header
from django.views.decorators.http import require_safe

from pools.access import Request

A_YEAR = 365 * 24 * 3600
# What is made for a wall, the room or another site, whoever asks for it.
IN_THE_CLUBS = frozenset(
    [
        "print_pairings",
        "print_result_sheet",
        "print_schedule",
        "print_crosstable",
        "print_standings",
        "print_ratings",
        "print_match",
        "certificates",
        "parent_slips",
        "tv",
        "projector",
        "room",
        "tap_door",
        "tap_board",
        "embed",
        "embed_standings",
        "feed",
        "manifest",
    ]
)


def language_of(request: Request) -> str:
    """Their own choice, then their browser's, then the club's."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    for code in (request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME), *dict(accepted)):
        with suppress(LookupError):
            return get_supported_language_variant(code or "")
    return request.club.language


def fixed_language(request: Request) -> str:
    """Of a page that does not follow its reader. The Django admin has the database's own words."""
    page = request.resolver_match
    if page and page.namespace == "admin":
        return settings.LANGUAGE_CODE
    return request.club.language if page and page.view_name in IN_THE_CLUBS else ""


@require_safe
def choose_language(request: Request, code: str) -> HttpResponse:
    """A link, as a form would give every visitor a cookie. It changes nothing of the club's."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    back = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, {request.get_host()})
    response = redirect(back if is_ours and "//" in back else "home")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, A_YEAR, samesite="Lax")
    return response
