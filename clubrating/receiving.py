"""What happens to every form that is sent, before and after its view."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from pools import sending
from pools.access import Request, View

from .views.errors import refused
from .views.sign_in import sign_in_to_send

# They change nothing of the club's, and checking a password is too slow to hold the lock for.
SIGNING_IN_AND_OUT = ("sign_in", "sign_out", "admin:login", "admin:logout")
# Anyone may send these, and they change only a cookie.
ON_THE_DEVICE = ("this_is_me", "forget_me")


def receive(request: Request, view: View, args: tuple, kwargs: dict) -> HttpResponseBase:
    def act() -> HttpResponseBase:
        return view(request, *args, **kwargs)

    try:
        match = request.resolver_match
        if match and match.view_name in SIGNING_IN_AND_OUT + ON_THE_DEVICE:
            return act()
        if getattr(view, "locks_for_itself", False):
            return sending.first_outcome(request) or act()
        return sending.once(request, lambda: sending.ask_if_revised(request) or act())
    except ValidationError as refusal:
        return refused(request, refusal)


def keep_through_sign_in(request: Request, response: HttpResponse) -> HttpResponse:
    """Left alone, a redirect to sign in drops a form, and htmx puts that page inside another."""
    ways_in = (f"{reverse(name)}?" for name in ("sign_in", "admin:login"))
    if response.status_code != 302 or not response["Location"].startswith(tuple(ways_in)):
        return response
    if request.method != "POST":
        return HttpResponseClientRedirect(response["Location"]) if request.htmx else response
    if request.htmx:
        # static/js/sending.js then sends it as an ordinary form.
        return HttpResponse(status=401)
    if not (held := sending.held_fields(request)):
        messages.warning(request, _("Your sign-in had ended, so nothing was saved."))
        return response
    return sign_in_to_send(request, held)
