"""When the running site backs itself up."""

import logging
from datetime import timedelta

from django.utils import timezone

from pools.models import Pool

from . import database, folder
from .folder import Occasion

logger = logging.getLogger(__name__)

# Changes that never go quiet are backed up all the same.
LONGEST_WAIT = timedelta(hours=1)


class Watch:
    """Two servers may make one each, which thinning puts right."""

    def __init__(self) -> None:
        # Unknown at first: the last run may have been cut off, and commands may have run since.
        self.saved: object = None
        self.seen: object = None
        self.saved_at = timezone.now()

    def back_up_if_due(self) -> None:
        mark, now = database.change_mark(), timezone.now()
        quiet, self.seen = mark == self.seen, mark
        days = {b.made.date() for b in folder.stored() if b.occasion in folder.ROUTINE}
        if now.date() not in days:
            back_up(Occasion.DAILY)
        elif mark != self.saved and (quiet or now - self.saved_at > LONGEST_WAIT):
            back_up(Occasion.CHANGES)
        else:
            return
        self.saved, self.saved_at = mark, now


def back_up(occasion: Occasion) -> None:
    if Pool.objects.exists():
        logger.info("Saved a backup as %s", folder.take(occasion))
        folder.thin_out()
