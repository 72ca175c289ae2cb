"""The way to the set-up link for an operator who has chosen a secret, and reads no log."""

from django import forms
from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from clubrating.models import Link
from pools.access import Request


class SetUpSecretForm(forms.Form):
    # So named, it is never written back into a page.
    password = forms.CharField(
        label=_("Set-up secret"),
        help_text=_("What you chose as CLUBRATING_SETUP_SECRET when you started the site."),
        widget=forms.PasswordInput({"autofocus": True, "autocomplete": "off"}),
    )

    def clean_password(self) -> None:
        if not constant_time_compare(self.cleaned_data["password"], settings.SETUP_SECRET):
            raise ValidationError(_("That is not the set-up secret."))


@never_cache
@sensitive_post_parameters()
def ask(request: Request) -> HttpResponse:
    if not settings.SETUP_SECRET or User.objects.filter(is_superuser=True).exists():
        return redirect("home")
    form = SetUpSecretForm(request.POST or None)
    if form.is_valid():
        # The same each time, so that a second click does not end the first one's link.
        token = salted_hmac("set-up", settings.SETUP_SECRET, algorithm="sha256").hexdigest()[:32]
        return redirect(Link.issue(Link.Purpose.SET_UP, token=token).path)
    context = {"form": form, "title": _("Set up your club"), "submit": _("Continue")}
    return render(request, "form.html", context)
