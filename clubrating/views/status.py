"""Whether all is well with the site, and what to do where it is not."""

import shutil
from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.core import checks
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from clubrating.backups import folder
from clubrating.cli import VERSION
from clubrating.storage import check_writable
from games import ledger
from games.reading.limits import MEGABYTE
from pools.access import Request, admin_page
from pools.models import Pool
from pools.sending import locks_for_itself

COPY_OVERDUE = timedelta(days=30)
LITTLE_SPACE = 500 * MEGABYTE


@locks_for_itself
@admin_page
def status(request: Request) -> HttpResponse:
    now, backup, copied = timezone.now(), next(iter(folder.own()), None), folder.last_copy()
    context: dict[str, object] = {
        "title": _("Status"),
        "version": VERSION,
        "database": connection.display_name,
        "backup": backup,
        "backup_overdue": now - backup.made > folder.OVERDUE if backup else Pool.objects.exists(),
        "copied": copied,
        "copy_overdue": not copied or now - copied > COPY_OVERDUE,
        "faults": list(_failed_checks()),
    }
    if request.method == "POST":
        # Each takes the lock for one pool at a time, so that entry goes on in between.
        rebuild = "rebuild" in request.POST
        count_wrong = ledger.rebuild if rebuild else ledger.verify
        wrong = [pool.name for pool in Pool.objects.all() if count_wrong(pool)]
        context |= {"checked": True, "rebuilt": rebuild, "wrong": wrong}
    return render(request, "clubrating/status.html", context)


def _failed_checks() -> Iterator[tuple[str, str]]:
    """Each fault, and what to do about it."""
    # Those for deployment are about HTTPS, which a laptop does without.
    for failed in checks.run_checks(include_deployment_checks=settings.HTTPS):
        if failed.is_serious(checks.WARNING) and not failed.is_silenced():
            yield failed.msg, failed.hint or _("Show this to whoever installed the site.")
    try:
        check_writable()
    except OperationalError:
        yield (
            _("The club's data cannot be written."),
            _("Download a backup now. Then check the data folder's disk and permissions."),
        )
    else:
        if shutil.disk_usage(settings.DATA_DIR).free < LITTLE_SPACE:
            yield (
                _("The disk is nearly full."),
                _("Make room on it, or results and backups will soon fail to save."),
            )
