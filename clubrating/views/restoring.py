"""Restoring in the browser: by an admin, from the set-up link, and by the link that undoes it.

A restore opens its own transaction and empties the table that `sending` keeps, so these views
lock for themselves, and know a form that comes twice by the link that it has already made.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.models import User
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from clubrating.backups import folder, holdings
from clubrating.backups.archive import BackupError
from clubrating.backups.forms import BackupUploadForm, OwnPasswordForm
from clubrating.backups.restoring import restore
from clubrating.models import LastRestore, Link
from players.viewer import Viewer
from pools import sending
from pools.access import Request, View, admin_page
from pools.sending import locks_for_itself

Purpose = Link.Purpose


class AuthorityEnded(Exception):
    """While the restore waited for the lock: most likely by the first click of two."""


def restores_once(view: View) -> View:
    @wraps(view)
    def unless_done(request: Request, **kwargs: Any) -> HttpResponseBase:
        if done := _first_outcome(request):
            return done
        try:
            return view(request, **kwargs)
        except AuthorityEnded:
            return _first_outcome(request) or _spent(request)

    return locks_for_itself(never_cache(sensitive_post_parameters()(unless_done)))


@locks_for_itself
@admin_page
def upload_backup(request: Request) -> HttpResponse:
    return _upload(request, reverse("backups"), "restore_backup")


@restores_once
@admin_page
def restore_backup(request: Request, name: str) -> HttpResponse:
    def is_still_admin() -> bool:
        signed_in = request.session.exists(request.session.session_key or "")
        admins = User.objects.filter(is_superuser=True, is_active=True)
        return signed_in and admins.filter(username=request.user.get_username()).exists()

    backup, form = _stored(name), OwnPasswordForm(request)
    if form.is_valid() and _restore(request, backup, is_still_admin, Purpose.UNDO):
        return redirect("welcome", _token(request))
    context = {"title": _("Restore a backup"), "form": form, "cancel": reverse("backups")}
    return _show(request, backup, context)


@locks_for_itself
@never_cache
def first_upload(request: Request, token: str) -> HttpResponse:
    if not _opens(token, Purpose.SET_UP):
        return _spent(request)
    return _upload(request, reverse("welcome", args=[token]), "first_restore", token)


@restores_once
def first_restore(request: Request, token: str, name: str) -> HttpResponse:
    if not _opens(token, Purpose.SET_UP):
        return _spent(request)
    backup = _stored(name)
    if request.method == "POST" and _restore(
        request, backup, lambda: _opens(token, Purpose.SET_UP), Purpose.TAKE_OVER
    ):
        return redirect("welcome", _token(request))
    context = {"title": _("Start from a backup"), "cancel": reverse("welcome", args=[token])}
    return _show(request, backup, context | {"is_first": True})


@restores_once
def undo_restore(request: Request, token: str) -> HttpResponse:
    if not _opens(token, Purpose.UNDO):
        return _spent(request)
    backup = _stored(LastRestore.objects.get().replaced)
    if request.method == "POST" and _restore(request, backup, lambda: _opens(token, Purpose.UNDO)):
        messages.success(request, _("The restore is undone. Sign in as you did before it."))
        return redirect("sign_in")
    context = {"title": _("Undo the restore"), "cancel": reverse("welcome", args=[token])}
    return _show(request, backup, context | {"is_undo": True})


def _upload(request: Request, cancel: str, next_view: str, *args: str) -> HttpResponse:
    form = BackupUploadForm(*([request.POST, request.FILES] if request.method == "POST" else []))
    if form.is_valid():
        return redirect(next_view, *args, form.cleaned_data["file"].stem)
    context = {"title": _("Upload a backup"), "form": form, "cancel": cancel}
    return render(request, "clubrating/restoring/upload.html", context)


def _show(request: Request, backup: folder.Stored, context: dict[str, Any]) -> HttpResponse:
    try:
        with backup.path.open("rb") as file:
            held = holdings.of_backup(file)
    except BackupError as error:
        context["fault"] = str(error)
    else:
        now = holdings.of_club()
        context |= {"held": held, "columns": [held, now] if now.pools or now.admins else [held]}
    return render(request, "clubrating/restoring/backup.html", context)


def _restore(
    request: Request, backup: folder.Stored, is_allowed: Callable[[], bool], link_to: str = ""
) -> bool:
    """The link is made in the restore's transaction, so no crash can leave the club without it."""

    @contextmanager
    def with_authority() -> Iterator[None]:
        if not is_allowed():
            raise AuthorityEnded
        yield
        if link_to:
            Link.issue(link_to, token=_token(request))

    try:
        restored = restore(backup.path, with_authority())
    except BackupError as error:
        messages.error(request, str(error))
        messages.info(request, _("Nothing was changed."))
        return False
    auth.logout(request)
    request.viewer = Viewer()
    for sentence in restored.said:
        messages.info(request, sentence)
    return True


def _token(request: Request) -> str:
    """The same for the same form, password included, and known to nobody who has not sent it."""
    ticket = request.POST.get(sending.TICKET) or request.META.setdefault(
        sending.TICKET, secrets.token_urlsafe()
    )
    sent = f"{ticket} {request.path} {sending.digest(request)}"
    return salted_hmac("restore", sent, algorithm="sha256").hexdigest()[:32]


def _first_outcome(request: Request) -> HttpResponse | None:
    if request.method == "POST" and Link.objects.with_token(token := _token(request)).exists():
        return redirect("welcome", token)
    return None


def _opens(token: str, purpose: str) -> bool:
    link = Link.objects.with_token(token).filter(purpose=purpose).first()
    return link is not None and link.still_applies()


def _stored(name: str) -> folder.Stored:
    if (backup := folder.named(name)) is None:
        raise Http404
    return backup


def _spent(request: Request) -> HttpResponse:
    return render(request, "clubrating/accounts/link_spent.html", status=410)
