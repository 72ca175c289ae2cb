"""A parent's side: the slip's link, and the page that it leads to."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from members.child import Child
from members.parent_links import held_by
from members.tokens import digest
from pools.access import Request, from_one_moment

# It holds the secrets of the slips that this device has opened, the latest last.
COOKIE = "slips"
MOST_ON_A_DEVICE = 12
# The longest that browsers allow. Each visit starts it again.
REMEMBERED_FOR = timedelta(days=400)


def tokens_of(request: Request) -> list[str]:
    return request.COOKIES.get(COOKIE, "").split(".")[-MOST_ON_A_DEVICE:]


@never_cache
@from_one_moment
def follow(request: Request, token: str) -> HttpResponse:
    """It leads on at once, so that no page has the secret in its address."""
    if held_by([token]).exists():
        others = (each for each in _working(tokens_of(request)) if each != token)
        response = _remember(redirect("children"), [*others, token])
    else:
        response = render(request, "members/slip_ended.html", {"bare": True}, status=410)
    response["Referrer-Policy"] = "no-referrer"
    return response


@never_cache
@from_one_moment
def children(request: Request) -> HttpResponse:
    tokens, account = tokens_of(request), request.viewer.user
    links = {(link.player_id, link.pool_id): link for link in held_by(tokens, account)}
    scanned, working = held_by(tokens), _working(tokens)
    context = {
        "title": _("My children"),
        "children": [Child(link) for link in links.values()],
        "one_has_ended": any(tokens) and working != tokens,
        "can_keep": (scanned.exclude(accounts=account) if account else scanned).exists(),
    }
    response = render(request, "members/children.html", context)
    response["X-Robots-Tag"] = "noindex"
    return _remember(response, working) if any(tokens) else response


@require_POST
def forget(request: Request) -> HttpResponse:
    messages.success(request, _("This device has forgotten its slips. They still work."))
    response = redirect("children")
    response.delete_cookie(COOKIE)
    return response


def _working(tokens: list[str]) -> list[str]:
    digests = set(held_by(tokens).values_list("digest", flat=True))
    return [token for token in tokens if digest(token) in digests]


def _remember(response: HttpResponse, tokens: list[str]) -> HttpResponse:
    value = ".".join(filter(None, tokens[-MOST_ON_A_DEVICE:]))
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, value, REMEMBERED_FOR, secure=secure, httponly=True, samesite="Lax")
    return response
