"""The backups that the site makes by itself, in the data folder."""

import gzip
import json
import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError, models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from pools.versions import applied_migrations

from .archive import BackupError
from .saving import UNFINISHED, save_backup


class Occasion(models.TextChoices):
    DAILY = "daily", _("daily")
    CHANGES = "after-changes", _("after changes")
    STOP = "on-stopping", _("when the site stopped")
    UPGRADE = "before-upgrade", _("before an upgrade")
    RESTORE = "before-restore", _("before a restore")
    AFRESH = "afresh", _("when the earlier ones were deleted")
    UPLOAD = "uploaded", _("uploaded")


ROUTINE = (Occasion.DAILY, Occasion.CHANGES, Occasion.STOP, Occasion.AFRESH)

# Counted among the days, weeks and months that have a backup, so that a laptop which has been
# in a cupboard all summer does not throw its backups away when it is opened.
DAYS, WEEKS, MONTHS = 7, 5, 12
# Or a backup of tonight's blunder would at once replace the one from just before it.
LATEST = 10
# The site makes one on each day that it runs.
OVERDUE = timedelta(days=2)
# An upload waits only to be looked at and restored.
UPLOADS, UPLOADS_KEPT_FOR = 3, timedelta(days=1)

# A file, since it is about this computer: a restore must not bring another's.
LAST_COPY = "last_copy"

STAMP = "%Y-%m-%d-%H%M%S-%f"
NAME = re.compile(rf"([0-9-]+)-({'|'.join(Occasion.values)})\.backup")


@dataclass(frozen=True)
class Stored:
    path: Path
    made: datetime
    occasion: Occasion
    size: int


def location() -> Path:
    return settings.DATA_DIR / "backups"


def stored() -> list[Stored]:
    """Newest first. Files with other names are someone's own, and are left alone."""
    found = []
    for path in location().glob("*.backup"):
        if name := NAME.fullmatch(path.name):
            # Another server may be thinning them out.
            with suppress(FileNotFoundError, ValueError):
                made = datetime.strptime(name[1], STAMP).replace(tzinfo=UTC)
                found.append(Stored(path, made, Occasion(name[2]), path.stat().st_size))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def named(name: str) -> Stored | None:
    return next((backup for backup in stored() if backup.path.stem == name), None)


def own() -> list[Stored]:
    """Those that are known to be of this club."""
    return [backup for backup in stored() if backup.occasion != Occasion.UPLOAD]


def new_path(occasion: Occasion) -> Path:
    location().mkdir(mode=0o700, exist_ok=True)
    return location() / f"{timezone.now():{STAMP}}-{occasion.value}.backup"


def take(occasion: Occasion) -> Path:
    save_backup(path := new_path(occasion))
    return path


def last_copy() -> datetime | None:
    """When the newest backup that has been downloaded was made."""
    with suppress(OSError, ValueError):
        return datetime.fromisoformat((settings.DATA_DIR / LAST_COPY).read_text())
    return None


def note_copy(made: datetime) -> None:
    # A full disk is the very time to take a copy.
    with suppress(OSError):
        (settings.DATA_DIR / LAST_COPY).write_text(max(made, last_copy() or made).isoformat())


def safeguard(occasion: Occasion) -> Path | None:
    """Back up the database, if it has any tables, before something that must not go on without."""
    if not applied_migrations():
        return None
    try:
        return take(occasion)
    except (DatabaseError, OSError) as error:
        cause = _("Cannot first save a backup in %(folder)s: %(error)s")
        raise BackupError(cause % {"folder": location(), "error": error}) from error


def start_afresh() -> None:
    """The earlier ones go only once a new one is on the disk."""
    earlier = stored()
    safeguard(Occasion.AFRESH)
    for backup in earlier:
        try:
            backup.path.unlink(missing_ok=True)
        except OSError as error:
            cause = _("Cannot delete %(file)s: %(error)s")
            raise BackupError(cause % {"file": backup.path.name, "error": error}) from error


def thin_out() -> None:
    backups = stored()
    for backup in set(backups) - set(_worth_keeping(backups)):
        # Windows cannot delete a file that is being downloaded; tomorrow will do.
        with suppress(OSError):
            backup.path.unlink()
    yesterday = (timezone.now() - timedelta(days=1)).timestamp()
    for draft in location().glob(f"*{UNFINISHED}"):
        with suppress(OSError):
            if draft.stat().st_mtime < yesterday:
                draft.unlink()


def _worth_keeping(backups: list[Stored]) -> Iterator[Stored]:
    for kinds in ROUTINE, [Occasion.UPGRADE], [Occasion.RESTORE]:
        yield from [backup for backup in backups if backup.occasion in kinds][:LATEST]
    uploads = [backup for backup in backups if backup.occasion == Occasion.UPLOAD][:UPLOADS]
    yield from (backup for backup in uploads if timezone.now() - backup.made < UPLOADS_KEPT_FOR)
    routine = [backup for backup in backups if backup.occasion in ROUTINE]
    for period, count in ("%Y-%m-%d", DAYS), ("%G-%V", WEEKS), ("%Y-%m", MONTHS):
        last_of = {f"{backup.made:{period}}": backup for backup in reversed(routine)}
        yield from list(last_of.values())[-count:]


def backups_holding(names: Collection[str], **kwargs: Any) -> list[str]:
    """Their file names."""
    wanted = [json.dumps(name).encode() for name in names]
    return [backup.path.name for backup in stored() if _holds(backup.path, wanted)]


def _holds(path: Path, wanted: list[bytes]) -> bool:
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as lines:
        return any(name in line for line in lines for name in wanted)
    # What cannot be read cannot be vouched for.
    return True
