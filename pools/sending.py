"""A form acts once, however often it is sent. The middleware brings every form through here."""

from collections.abc import Callable
from datetime import timedelta
from html import unescape
from typing import Any
from uuid import uuid4

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import strip_tags
from django.utils.safestring import SafeData
from django.utils.translation import gettext as _

from players.lock import writing

from .access import Request, View
from .editing import SHOWN
from .models import Sending

# Tells one opening of a form from another. It stays the same through errors and previews.
TICKET = "ticket"
PLUMBING = ("csrfmiddlewaretoken", TICKET)
KEPT_FOR = timedelta(days=30)


def locks_for_itself(view: View) -> View:
    """For a view with long work to do before it writes. It then calls `once` for the write."""
    vars(view)["locks_for_itself"] = True
    return view


def once(request: Request, act: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """Act under the write lock, wholly or not at all, unless this very form has acted already."""
    try:
        with writing():
            # Their role may have ended while they waited for the lock.
            request.identify()
            if again := first_outcome(request):
                return again
            session = request.session.session_key
            response = act()
            _remember(request, response, signed_in=request.session.session_key != session)
            return response
    except Exception:
        # Or the next page would say that it was saved.
        new_messages(request).clear()
        raise


def first_outcome(request: Request) -> HttpResponseBase | None:
    first = _earlier(request)
    if first is None or first.digest != digest(request):
        return None
    if request.user != first.user:
        if not first.user.is_active or first.session_hash != first.user.get_session_auth_hash():
            return None
        # A double click drops the first answer, with its cookie. The second has the password too.
        sign_in(request, first.user)
    for level, text in first.messages:
        messages.add_message(request, level, text)
    messages.info(request, _("That was sent more than once, and counted once."))
    return HttpResponseRedirect(first.address)


def ask_if_revised(request: Request) -> HttpResponseBase | None:
    """A form that has acted, and comes again with other answers, may be meant as a correction."""
    first = _earlier(request)
    # One that edits something finds out for itself what has changed.
    if first is None or first.user != request.user or SHOWN in request.POST:
        return None
    if not (held := held_fields(request)):
        return None
    context = {
        "title": _("This form has been saved once already"),
        "advice": _(
            "You have changed it since. Nothing more is saved yet: sending it adds to what you "
            "sent before, and does not replace it."
        ),
        # Of two tickets, the last is read.
        "held": [*held, (TICKET, uuid4().hex)],
        "submit": _("Send this as well"),
        "earlier": first.address,
    }
    return render(request, "held.html", context)


def held_fields(request: HttpRequest) -> list[tuple[str, str]]:
    """What was sent, for a page that offers to send it again. No page holds a password or file."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    sent = request.POST.lists()
    return [(name, value) for name, values in sent for value in values if name != PLUMBING[0]]


def digest(request: Request, *ignored: str) -> str:
    """Of what was typed, whether the button pressed was Preview or Save."""
    left_out = {*PLUMBING, "confirm", *ignored}
    typed = sorted(field for field in request.POST.lists() if field[0] not in left_out)
    files = [(file.name, file.size) for file in map(request.FILES.get, request.FILES) if file]
    return _keyed(typed, files)


def sign_in(request: Request, user: Any) -> None:
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")


def _earlier(request: Request) -> Sending | None:
    return Sending.objects.select_related("user").filter(key=_key(request)).first()


def _remember(request: Request, response: HttpResponseBase, signed_in: bool) -> None:
    """A form that has acted leads to another page. One that was refused may be tried again."""
    said = [(message.level, _as_text(message.message)) for message in new_messages(request)]
    user, refused = request.user, any(level == messages.ERROR for level, _text in said)
    if response.status_code != 302 or refused or not (user.is_authenticated and _key(request)):
        return
    Sending.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    outcome = {
        "digest": digest(request),
        "user": user,
        "session_hash": user.get_session_auth_hash() if signed_in else "",
        "address": response["Location"],
        "messages": said,
    }
    Sending.objects.update_or_create(outcome, key=_key(request))


def _as_text(message: str) -> str:
    """The Django admin's messages have links in them."""
    return unescape(strip_tags(message)) if isinstance(message, SafeData) else str(message)


def _key(request: Request) -> str:
    ticket = request.POST.get(TICKET)
    return _keyed(ticket, request.path) if ticket else ""


def _keyed(*parts: object) -> str:
    """With the site's key, since the parts may hold a password or a one-time link."""
    return salted_hmac("sending", ascii(parts), algorithm="sha256").hexdigest()


def new_messages(request: Request) -> list[Any]:
    return vars(messages.get_messages(request))["_queued_messages"]
