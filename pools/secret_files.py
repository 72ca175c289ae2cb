"""Tokens and passwords for other services. As files, they are in no database and no backup."""

import os
import tempfile
from pathlib import Path

from django.conf import settings


def read(name: str) -> str:
    """Empty if none is kept."""
    try:
        return _path(name).read_text("utf-8").strip()
    except FileNotFoundError:
        return ""


def keep(name: str, secret: str) -> None:
    path = _path(name)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    # A temporary file is its owner's alone, and renaming it cannot leave half a secret.
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(secret.encode())
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def forget(name: str) -> None:
    _path(name).unlink(missing_ok=True)


def _path(name: str) -> Path:
    return settings.DATA_DIR / "secrets" / name
