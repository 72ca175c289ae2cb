"""Which of the site's own backups hold a name."""

import gzip
import json
import zlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from . import folder


def backups_holding(names: Collection[str], **kwargs: Any) -> list[str]:
    """Their file names."""
    wanted = [json.dumps(name).encode() for name in names]
    return [backup.path.name for backup in folder.stored() if _holds(backup.path, wanted)]


def _holds(path: Path, wanted: list[bytes]) -> bool:
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as lines:
        return any(name in line for line in lines for name in wanted)
    # What cannot be read cannot be vouched for.
    return True
