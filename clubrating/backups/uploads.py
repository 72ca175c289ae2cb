"""Taking in a backup from a browser. The `restore` command has no limits."""

import gzip
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from games.reading.limits import MEGABYTE

from . import archive, folder, holdings
from .archive import BackupError

MAX_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
# A line is read whole into memory, and each costs time, however short it is.
MAX_LINE_BYTES = 50 * MEGABYTE
MAX_LINES = 100_000


def too_large() -> str:
    return _(
        "The file is over the limit for an upload: %(size)d MB, and %(unpacked)d MB unpacked. "
        "The restore command takes a backup of any size."
    ) % {"size": MAX_BYTES // MEGABYTE, "unpacked": MAX_UNPACKED_BYTES // MEGABYTE}


def keep_upload(file: IO[bytes], size: int) -> Path:
    if size > MAX_BYTES or _unpacks_to_too_much(file):
        raise BackupError(too_large())
    holdings.of_backup(file)
    path = folder.new_path(folder.Occasion.UPLOAD)
    path.touch(mode=0o600)
    file.seek(0)
    with path.open("wb") as copy:
        shutil.copyfileobj(file, copy)
    folder.thin_out()
    return path


def _unpacks_to_too_much(file: IO[bytes]) -> bool:
    # `archive.check` has the words for a file that cannot be read.
    with suppress(*archive.MALFORMED), gzip.GzipFile(fileobj=file, mode="rb") as packed:
        for number in count(1):
            if not (size := len(packed.readline(MAX_LINE_BYTES + 1))):
                break
            if size > MAX_LINE_BYTES or number > MAX_LINES or packed.tell() > MAX_UNPACKED_BYTES:
                return True
    return False
