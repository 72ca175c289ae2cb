"""One backup a day, for as long as the site runs."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.utils import timezone

from pools.models import Pool

from . import folder

logger = logging.getLogger(__name__)

# Looking often, rather than sleeping for a day, suits a laptop that is itself put to sleep.
SECONDS_BETWEEN_LOOKS = 600


def back_up_if_due() -> None:
    """Two servers that look at the same moment make one each, and thinning keeps the later."""
    try:
        days = {b.made.date() for b in folder.stored() if b.occasion == folder.Occasion.DAILY}
        if timezone.now().date() not in days and Pool.objects.exists():
            logger.info("Saved the daily backup as %s", folder.take(folder.Occasion.DAILY))
            folder.thin_out()
    except Exception:
        logger.exception("The daily backup failed, and will be tried again shortly")


@contextmanager
def daily_backups() -> Iterator[None]:
    stopped = threading.Event()

    def keep_looking() -> None:
        while not stopped.is_set():
            back_up_if_due()
            connection.close()
            stopped.wait(SECONDS_BETWEEN_LOOKS)

    threading.Thread(target=keep_looking, name="daily backups", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
