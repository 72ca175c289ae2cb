from collections.abc import Sequence
from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from players.viewer import Viewer
from pools.access import Request

# Before the names of the fields of a form that waits for its sender to sign in again.
HELD = "held-"


def landing_page(user: User) -> str:
    """A member starts on their own page. Whoever runs a pool starts among the pools."""
    viewer = Viewer(user)
    runs_a_pool = viewer.is_admin or viewer.organized_pools
    if not (runs_a_pool or viewer.player) and user.parent_links.exists():
        return reverse("children")
    return reverse("me" if viewer.player and not runs_a_pool else "home")


def on_the_laptop_alone(request: Request, held: Sequence[tuple[str, str]] = ()) -> HttpResponse:
    context = {"title": _("Use a code, not a password"), "held": held}
    status = 200 if request.method == "GET" and request.path == reverse("sign_in") else 403
    return render(request, "clubrating/accounts/on_the_laptop.html", context, status=status)


def sign_in_to_send(request: Request, held: list[tuple[str, str]]) -> HttpResponse:
    if request.is_overheard:
        return on_the_laptop_alone(request, held)
    context = {
        "form": AuthenticationForm(request),
        "action": f"{reverse('sign_in')}?{urlencode({'next': request.get_full_path()})}",
        "held": [(HELD + name, value) for name, value in held],
    }
    return render(request, "clubrating/accounts/sign_in.html", context, status=403)


class SignInView(LoginView):
    template_name = "clubrating/accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, held=self._held())

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        if not (held := self._held()):
            return response
        vars(self.request)["viewer"] = Viewer(self.request.user)
        context = {
            "title": _("You are signed in again"),
            "advice": _("What you entered is kept, and is not saved yet."),
            "action": response["Location"],
            "held": [(name.removeprefix(HELD), value) for name, value in held],
            "submit": _("Send it now"),
        }
        return render(self.request, "held.html", context)

    def _held(self) -> list[tuple[str, str]]:
        sent = self.request.POST.lists()
        return [(name, value) for name, values in sent for value in values if name.startswith(HELD)]

    def get_success_url(self) -> str:
        # The header's link names whatever page it is on, and the home page is no destination.
        wanted = self.get_redirect_url()
        if wanted and wanted != reverse("home"):
            return wanted
        assert isinstance(self.request.user, User)
        return landing_page(self.request.user)
