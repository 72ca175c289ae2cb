import tempfile
from typing import IO

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from clubrating.models import Link
from players.lock import writing
from pools.access import Request, admin_page
from pools.sending import locks_for_itself

from . import folder
from .archive import BackupError
from .forms import OwnPasswordForm
from .saving import write_backup


@locks_for_itself
@admin_page
@never_cache
def backups(request: Request) -> HttpResponseBase:
    if request.method == "POST":
        # Written out first: a slow download must not hold a snapshot open, and a failure must
        # give an error page rather than half a file.
        file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 - the response closes it
        write_backup(file)
        file.seek(0)
        folder.note_copy(timezone.now())
        return _download(file, f"clubrating-{timezone.localtime():%Y-%m-%d-%H%M}.backup")
    own = folder.own()
    context = {
        "stored": folder.stored(),
        "overdue": own and timezone.now() - own[0].made > folder.OVERDUE,
        "location": folder.location(),
        "kept": {"days": folder.DAYS, "weeks": folder.WEEKS, "months": folder.MONTHS},
        "latest": folder.LATEST,
    }
    return render(request, "clubrating/backups.html", context)


@admin_page
@never_cache
def stored_backup(request: Request, name: str) -> HttpResponseBase:
    if (backup := folder.named(name)) is None or backup.occasion == folder.Occasion.UPLOAD:
        raise Http404
    folder.note_copy(backup.made)
    return _download(backup.path.open("rb"), f"clubrating-{backup.path.name}")


@locks_for_itself
@admin_page
@sensitive_post_parameters()
def delete_backups(request: Request) -> HttpResponse:
    if (form := OwnPasswordForm(request)).is_valid():
        try:
            folder.start_afresh()
        except BackupError as error:
            form.add_error(None, str(error))
        else:
            with writing():
                Link.objects.filter(purpose=Link.Purpose.UNDO).delete()
            messages.success(request, _("The earlier backups are deleted. Download the new one."))
            return redirect("backups")
    context = {
        "title": _("Delete the earlier backups"),
        "intro": _(
            "They still hold the names of those who were anonymized since. The site makes a new"
            " backup, then deletes all its others. After that, neither a restore nor its undo can"
            " go back to before now, except from a file that you have downloaded."
        ),
        "submit": _("Delete the earlier backups"),
        "cancel": reverse("backups"),
    }
    return render(request, "form.html", context | {"form": form, "danger": True})


def _download(file: IO[bytes], name: str) -> FileResponse:
    return FileResponse(
        file, as_attachment=True, filename=name, content_type="application/octet-stream"
    )
