from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from pools import secret_files
from pools.access import Request, admin_page

from . import freshness, publisher
from .forms import WebSpaceForm
from .jobs import PublishingJob
from .models import Publication


@login_required
def publish(request: Request) -> HttpResponse:
    """Any organizer may publish, since it sends only what a visitor sees."""
    _expect_organizer(request)
    action = request.POST.get("action")
    if action in ("upload", "zip"):
        _start(makes_zip=action == "zip")
        return redirect("publish")
    publication = Publication.current()
    context = {
        "title": _("Publish"),
        "publication": publication,
        "job": _latest_job(),
        "has_password": bool(publisher.password_for(publication)),
        "lag": freshness.lag(),
    }
    return render(request, "publishing/static_copy/publish.html", context)


@never_cache
@login_required
def published_zip(request: Request) -> HttpResponse:
    _expect_organizer(request)
    job, publication = _latest_job(), Publication.current()
    if not (job and job.zip):
        messages.warning(request, _("There is no zip of the club as it is now. Make a new one."))
        return redirect("publish")
    if not publication.host:
        publisher.note_published(job.record)
    headers = {"Content-Disposition": 'attachment; filename="ratings.zip"'}
    return HttpResponse(job.zip, "application/zip", headers=headers)


@admin_page
def web_space(request: Request) -> HttpResponse:
    action = request.POST.get("action")
    form = WebSpaceForm(request.POST if action == "save" else None)
    if action and PublishingJob.is_busy():
        raise ValidationError(_("Publishing is under way. Try again when it has finished."))
    if form.is_valid():
        form.save()
        messages.success(request, _("Settings saved."))
    elif action == "trust":
        _trust(request.POST.get("host_key", ""))
        return redirect("publish")
    elif action == "resume":
        Publication.objects.update(paused=False)
        messages.success(request, _("Publishing is no longer paused."))
    elif action == "forget":
        if freshness.lag() == "private" and "will_mend" not in request.POST:
            raise ValidationError(
                _("The published site still shows a name or ratings that have become private.")
            )
        Publication.objects.all().delete()
        secret_files.forget(publisher.SECRET)
        messages.success(
            request, _("The web space is forgotten. What was published is still there.")
        )
    else:
        context = {"title": _("Web space"), "form": form, "is_set_up": Publication.objects.exists()}
        context["lag"] = freshness.lag()
        return render(request, "publishing/static_copy/web_space.html", context)
    PublishingJob.latest = None
    return redirect("publish")


def _expect_organizer(request: Request) -> None:
    if not (request.viewer.is_admin or request.viewer.organized_pools):
        raise PermissionDenied(_("This page is for the club's organizers."))


def _latest_job() -> PublishingJob | None:
    """A zip lapses once the club has changed, since it may hold a name that is now private."""
    job = PublishingJob.latest
    if not (job and job.zip) or job.is_running:
        return job
    if job.record["made_from"] != freshness.made_from() or Publication.current().paused:
        PublishingJob.latest = None
    return PublishingJob.latest


def _start(makes_zip: bool) -> None:
    transaction.on_commit(partial(PublishingJob.start, makes_zip))


def _trust(host_key: str) -> None:
    """Only a first key. A changed one takes forgetting the web space, and its password with it."""
    job = PublishingJob.latest
    if Publication.current().host_key or not (job and job.host_key and job.host_key == host_key):
        raise ValidationError(_("That is not the key that the server showed. Publish again."))
    Publication.change(host_key=host_key)
    _start(makes_zip=False)
