"""Error pages in the club's look. They must not depend on what may have just failed."""

from contextlib import suppress

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    SuspiciousOperation,
    ValidationError,
)
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from pools.access import Request
from pools.editing import SHOWN
from pools.models import Club
from pools.sending import TICKET, first_outcome, held_fields

from .sign_in import sign_in_to_send


def _error(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    context: dict[str, object] = {"title": title, "advice": advice, "status": status}
    # A storage fault can come before the check that the form is ours.
    if request.method == "POST" and (status == 503 or hasattr(request, "csrf_processing_done")):
        with suppress(SuspiciousOperation):
            context["typed"] = _typed(request)
    if status < 500 and hasattr(request, "viewer"):
        return HttpResponse(
            render_to_string("clubrating/error.html", context, request), status=status
        )
    # Without the request, and so without its session and account, which live in the database.
    club = Club()
    with suppress(DatabaseError):
        club = getattr(request, "club", None) or Club.current()
    page = render_to_string(
        "clubrating/error.html", {**context, "request": {"club": club}, "bare": True}
    )
    return HttpResponse(page, status=status)


def _typed(request: HttpRequest) -> list[str]:
    """So that it can be typed again elsewhere."""
    unseen = (TICKET, SHOWN, "confirm", "seen", "version")
    return [
        value
        for name, value in held_fields(request)
        if value and name not in unseen and not name.endswith("_FORMS")
    ]


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = _("To serve the site at this address, set CLUBRATING_URL to it and start again.")
        return _error(request, 400, _("This is not the site's address"), advice)
    if isinstance(exception, RequestDataTooBig):
        advice = _(
            "Nothing was saved. To import this much, save it as a file, go back, and choose the "
            "file instead of pasting."
        )
        return _error(request, 413, _("That is too much to paste"), advice)
    advice = _("Something in the address or the form was too large or not readable.")
    return _error(request, 400, _("That request made no sense to us"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, _("Not open to you"), str(exception))


def refused(request: HttpRequest, refusal: ValidationError) -> HttpResponse:
    return _error(request, 409, _("Nothing was saved"), " ".join(refusal.messages))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.method == "POST":
        advice = _("What this form is about has been merged or deleted since you opened it.")
        return _error(request, 404, _("Nothing was saved"), advice)
    advice = _("The address may be mistyped, or the page may be for members who have signed in.")
    return _error(request, 404, _("No such page"), advice)


def stale_form(request: Request, reason: str = "") -> HttpResponseBase:
    """Signing in, in another tab too, makes every open form's CSRF token void."""
    if request.path == reverse("sign_in" if request.viewer.user else "sign_out"):
        return redirect("home")
    if request.viewer.user and (again := first_outcome(request)):
        return again
    site = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    if request.headers.get("Origin") == site and (held := held_fields(request)):
        if request.viewer.user is None:
            return sign_in_to_send(request, held)
        context = {
            "title": _("Send that once more"),
            "advice": _(
                "Your sign-in has changed since you opened the page. What you entered is kept, "
                "and is not saved yet."
            ),
            "held": held,
            "submit": _("Send it now"),
        }
        return render(request, "held.html", context, status=403)
    advice = _(
        "Nothing was saved. Go back, reload the page and send it again. The site needs cookies "
        "to know that a form came from you."
    )
    return _error(request, 403, _("That form has expired"), advice)


def too_busy(request: HttpRequest) -> HttpResponse:
    advice = _("Others asked for large files or long calculations first. Try again in a minute.")
    response = _error(request, 429, _("The site is busy"), advice)
    response["Retry-After"] = 60
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    advice = _("Go back and try again. If it keeps happening, the server's log has the details.")
    return _error(request, 500, _("Something went wrong on our side"), advice)


def storage_trouble(request: HttpRequest, error: Exception) -> HttpResponse:
    # SQLite and PostgreSQL put it differently.
    if any(sign in str(error) for sign in ("disk is full", "No space left")):
        title = _("The server's disk is full")
        advice = _(
            "This change was not saved; everything from before is safe. Ask whoever runs the "
            "site to free some space, then reload this page to send it again."
        )
    else:
        title = _("The club's records cannot be reached")
        advice = _(
            "The database is busy, missing or cannot be written to. Wait a moment, then reload "
            "this page. If it keeps happening, ask whoever runs the site to check its log."
        )
    return _error(request, 503, title, advice)
