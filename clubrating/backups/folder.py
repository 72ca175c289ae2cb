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


ROUTINE = (Occasion.DAILY, Occasion.CHANGES, Occasion.STOP)

# Counted among the days, weeks and months that have a backup, so that a laptop which has been
# in a cupboard all summer does not throw its backups away when it is opened.
DAYS, WEEKS, MONTHS = 7, 5, 12
# Or a backup of tonight's blunder would at once replace the one from just before it.
LATEST = 10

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


def take(occasion: Occasion) -> Path:
    location().mkdir(mode=0o700, exist_ok=True)
    path = location() / f"{timezone.now():{STAMP}}-{occasion.value}.backup"
    save_backup(path)
    return path


def safeguard(occasion: Occasion) -> Path | None:
    """Back up the database, if it has any tables, before something that must not go on without."""
    if not applied_migrations():
        return None
    try:
        return take(occasion)
    except (DatabaseError, OSError) as error:
        raise BackupError(f"Cannot first save a backup in {location()}: {error}") from error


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
