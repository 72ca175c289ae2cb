"""Where a one-time link leads. Opening one uses nothing up, as chat apps do it unasked."""

from django.contrib import messages
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from clubrating.accounts import accept, make_admin
from clubrating.demo import create_demo
from clubrating.forms import AccountForm, ClubForm, StartForm
from clubrating.models import Link
from games import changelog
from pools.access import Request
from pools.models import Club, Pool
from pools.sending import sign_in

from .sign_in import landing_page

USED = "used_link"


@never_cache
@sensitive_post_parameters()
def welcome(request: Request, token: str) -> HttpResponse:
    link = Link.objects.with_token(token).first()
    user, seen = request.viewer.user, salted_hmac("welcome", token).hexdigest()
    if link is None and user and request.session.get(USED) == seen:
        # They have pressed Back.
        return redirect(landing_page(user))
    if link and link.purpose == Link.Purpose.UNDO:
        context = {"link": link, "token": token, "address": request.build_absolute_uri()}
        return render(request, "clubrating/restoring/restored.html", context)
    response = _open(request, link)
    if response.status_code == 302:
        request.session[USED] = seen
    return response


def _open(request: Request, link: Link | None) -> HttpResponse:
    if link is None or not link.still_applies():
        return render(request, "clubrating/accounts/link_spent.html", status=410)
    if link.purpose == Link.Purpose.SET_UP:
        return _set_up(request, link)
    if link.purpose == Link.Purpose.RESET:
        return _reset(request, link)
    return _join(request, link)


def _set_up(request: Request, link: Link) -> HttpResponse:
    data = request.POST or None
    club = ClubForm(data, instance=Club.current(), initial={"name": "", "language": get_language()})
    club.fields["time_zone"].widget.attrs["data-guess-zone"] = data is None
    account, start = AccountForm(data), StartForm(data)
    del account.fields["username"].widget.attrs["autofocus"]
    if Pool.objects.filter(is_demo=True).exists():
        del start.fields["demo"]
    if Pool.objects.filter(is_demo=False).exists():
        start.initial["pool"] = ""
    if not all([club.is_valid(), account.is_valid(), start.is_valid()]):
        context = {"club_form": club, "account": account, "start": start}
        return render(request, "clubrating/accounts/set_up.html", context)

    link.delete()
    sign_in(request, admin := make_admin(account.save()))
    with timezone.override(club.save().time_zone), club.instance.speaking():
        if start.cleaned_data.get("demo"):
            create_demo()
    messages.success(request, _("Your club is ready."))
    if name := start.cleaned_data["pool"]:
        with changelog.acting_as(admin):
            pool = start.create(name)
        if not start.cleaned_data.get("demo"):
            return redirect(pool)
    return redirect("home")


def _reset(request: Request, link: Link) -> HttpResponse:
    assert link.user is not None
    form = SetPasswordForm(link.user, request.POST or None)
    if form.is_valid():
        link.delete()
        sign_in(request, form.save())
        messages.success(request, _("Your password is changed."))
        return redirect(landing_page(link.user))
    context = {
        "form": form,
        "title": _("A new password for %s") % link.user.username,
        "submit": _("Save and sign in"),
    }
    return render(request, "form.html", context)


def _join(request: Request, link: Link) -> HttpResponse:
    user = request.viewer.user
    form = None if user else AccountForm(request.POST or None)
    has_a_record = link.player is not None and request.viewer.player is not None
    if request.method == "POST" and not has_a_record and (form is None or form.is_valid()):
        if form:
            user = form.save()
            sign_in(request, user)
        assert user is not None
        accept(link, user)
        messages.success(request, _("Welcome to %s.") % request.club.name)
        return redirect("me" if link.purpose == Link.Purpose.CLAIM else link.pool or "home")
    context = {"form": form, "link": link, "has_a_record": has_a_record}
    if link.purpose == Link.Purpose.TAKE_OVER:
        if form:
            # Most people have an account already, and should sign in.
            del form.fields["username"].widget.attrs["autofocus"]
        return render(request, "clubrating/restoring/take_over.html", context)
    return render(request, "clubrating/accounts/join.html", context)
