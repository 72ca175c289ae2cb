"""Whether the club's data can be stored, and which errors say that it cannot."""

import errno
import os
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connection

from pools.models import Club

DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO)
POSTGRESQL_IS_READ_ONLY = "25006"


def check_writable() -> None:
    """Changes nothing, and waits for no writer."""
    if not os.access(settings.DATA_DIR, os.W_OK):
        raise OperationalError("The data folder is gone or read-only")
    if connection.vendor == "postgresql":
        Club.objects.filter(pk=0).update(name="")
    elif not connection.is_writable():  # type: ignore[attr-defined]
        raise OperationalError("The database is read-only")


def is_storage_fault(error: Exception) -> bool:
    if isinstance(error, OSError):
        ours = Path(str(error.filename)).is_relative_to(settings.DATA_DIR)
        return ours or error.errno in DISK_FAULTS
    read_only = getattr(error.__cause__, "sqlstate", None) == POSTGRESQL_IS_READ_ONLY
    return read_only or isinstance(error, OperationalError)
